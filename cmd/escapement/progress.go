package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// A progressBar takes the last line of a terminal. It uses no escape codes, which
// older consoles of Windows would print.
type progressBar struct {
	out         io.Writer
	shown       bool
	done, total int
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (b *progressBar) line() string {
	const width = 30
	full := width * b.done / max(b.total, 1)
	return fmt.Sprintf("[%-*s] %d/%d", width, strings.Repeat("#", full), b.done, b.total)
}

func (b *progressBar) draw() {
	if b.shown {
		fmt.Fprint(b.out, b.line())
	}
}

// erase blanks the bar, so that other output can be printed on its line.
func (b *progressBar) erase() {
	if b.shown {
		fmt.Fprintf(b.out, "\r%*s\r", len(b.line()), "")
	}
}
