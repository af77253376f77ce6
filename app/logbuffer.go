package app

import (
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/escapement/escapement/store"
)

const keptLogLines = 200

// logBuffer is the log. Warnings go to standard error, and the last lines of every
// level are kept for logs/latest.log and for crash reports.
type logBuffer struct {
	stderr io.Writer

	mu    sync.Mutex
	lines []string
}

func newLogBuffer(stderr io.Writer) *logBuffer { return &logBuffer{stderr: stderr} }

func (j *logBuffer) logger() *slog.Logger {
	timeless := func(_ []string, attr slog.Attr) slog.Attr {
		if attr.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return attr
	}
	return slog.New(slog.NewMultiHandler(
		slog.NewTextHandler(j, nil),
		slog.NewTextHandler(j.stderr, &slog.HandlerOptions{Level: slog.LevelWarn, ReplaceAttr: timeless}),
	))
}

// Write keeps one line.
func (j *logBuffer) Write(line []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if len(j.lines) == keptLogLines {
		j.lines = slices.Delete(j.lines, 0, 1)
	}
	j.lines = append(j.lines, string(line))
	return len(line), nil
}

func (j *logBuffer) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return strings.Join(j.lines, "")
}

// save writes logs/latest.log. Errors are ignored, since the warnings have been on standard error already.
func (j *logBuffer) save(s *store.Store) {
	if dir, err := s.Folder(store.Logs); err == nil {
		_ = os.WriteFile(filepath.Join(dir, "latest.log"), []byte(j.String()), 0o644)
	}
}
