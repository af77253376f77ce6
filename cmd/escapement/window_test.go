package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// showMenu builds a title, opens its window, and quits once the menu is there.
func showMenu(b *testing.B, title string) {
	if os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		b.Skip("needs a display: try xvfb-run -a")
	}
	writeText(b, filepath.Join(title, "menu.script"), "await Menu\nquit\n")
	execute(b, title, nil, "make", "run", "ARGS=--data-dir bin/data --script menu.script")
}

// Every title is in a new folder, so it compiles its snapshot afresh, as a user's does.
func BenchmarkNewToWindow(b *testing.B) {
	start := func() {
		title := b.TempDir()
		succeed(b, "new", title)
		showMenu(b, title)
	}
	start() // warms the build cache with the dependencies
	for b.Loop() {
		start()
	}
}

func BenchmarkEditToWindow(b *testing.B) {
	title := b.TempDir()
	succeed(b, "new", title)
	showMenu(b, title)
	file := filepath.Join(title, "internal", "rules", "rules.go")
	rules := readText(b, file)
	for i := 1; b.Loop(); i++ {
		edited := strings.Replace(rules, "speed := 90", fmt.Sprint("speed := ", 90+i), 1)
		if edited == rules {
			b.Fatal("the template has no speed to edit")
		}
		writeText(b, file, edited)
		showMenu(b, title)
	}
}
