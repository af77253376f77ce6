"""Draws frame times as SVG: one strip for each contestant, all on one scale."""

import statistics
from xml.sax.saxutils import escape

LEFT, WIDTH, STRIP, SPAN_MS = 120, 720, 70, 3


def frame_times(rows):
    """Takes {name: intervals in seconds}. Rows that do not aim at 60 fps are left out."""
    rows = {name: times for name, times in rows.items() if abs(statistics.mean(times) * 60 - 1) < 0.1}
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 10}" height="{STRIP * len(rows) + 34}" '
             'font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="white"/>',
             f'<text x="{LEFT}" y="16">Time between frames. Each strip is 16.67 ± {SPAN_MS} ms, and cuts off the rest.</text>']
    for row, (name, times) in enumerate(rows.items()):
        middle, half = 28 + STRIP * row + STRIP / 2, STRIP / 2 - 4
        offsets = (max(-1, min(1, (1000 * t - 1000 / 60) / SPAN_MS)) for t in times)
        points = " ".join(f"{LEFT + WIDTH * i / len(times):.1f},{middle - half * o:.1f}" for i, o in enumerate(offsets))
        parts += [f'<rect x="{LEFT}" y="{middle - half}" width="{WIDTH}" height="{2 * half}" fill="#f1f3f6"/>',
                  f'<text x="8" y="{middle + 4}">{escape(name)}</text>',
                  f'<polyline points="{points}" fill="none" stroke="#1f5fbf" stroke-width="0.7"/>']
    return "\n".join([*parts, "</svg>\n"])
