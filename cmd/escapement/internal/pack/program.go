package pack

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/escapement/escapement/cmd/escapement/internal/command"
)

func (j *job) addProgram(ctx context.Context) error {
	name, linker := j.title.name, "-s -w "+j.librarySearch()
	if j.target.windows() {
		name, linker = name+".exe", "-s -w -H windowsgui -extldflags "+joinQuoted(joinQuoted(filepath.Join(j.tempDir, iconObject)))
	}
	// SDL2 is named in flags that are part of Go's cache key. pkg-config's answer is
	// not, so it is silenced: it would mix this SDL2 up with the system's.
	env := append(j.target.env(), "PKG_CONFIG=true",
		"CGO_CFLAGS="+joinQuoted("-I"+j.sdl.include, "-I"+filepath.Join(j.sdl.include, "SDL2"))+" "+cmp.Or(os.Getenv("CGO_CFLAGS"), "-O2"),
		"CGO_LDFLAGS="+joinQuoted("-L"+j.sdl.lib, "-lSDL2")+" "+os.Getenv("CGO_LDFLAGS"))
	built := filepath.Join(j.tempDir, "program")
	if err := j.withProgress(func() error {
		_, err := command.Output(ctx, j.title.dir, env, "go", "build", "-trimpath", "-ldflags", linker, "-o", built, ".")
		return err
	}); err != nil {
		return err
	}
	data, err := os.ReadFile(built)
	if err != nil {
		return err
	}
	needs, err := readRequirements(data, j.target)
	if err != nil {
		return err
	}
	if len(needs.libraries) > 0 {
		j.warn("players will need %s, which the archive does not have", strings.Join(needs.libraries, ", "))
	}
	if glibc := max(needs.glibc, j.sdl.glibc); glibc > 0 {
		j.logf("it runs on glibc 2.%d or later", glibc)
	}
	j.entries = append(j.entries, entry{name: name, data: data, executable: true})
	return nil
}

// librarySearch returns the linker's flags for where a Linux program looks for SDL2.
// conda-forge's knows no refresh rate, touch screen, input method or second monitor,
// so the player's own comes first. One that the author named is always used.
func (j *job) librarySearch() string {
	if j.SDL != "" {
		return "-r $ORIGIN"
	}
	// The loader passes over a library for another CPU.
	const folders = "/usr/lib/x86_64-linux-gnu:/usr/lib/aarch64-linux-gnu:/usr/lib64:/usr/lib:$ORIGIN"
	// If the player's is old, package desktop starts again with the shipped one. For that the
	// program must load though functions are missing, and LD_LIBRARY_PATH must come first.
	return "-r " + folders + " -extldflags -Wl,-z,lazy,--enable-new-dtags"
}

// withProgress shows signs of life while build runs. Nearly all of a cold build is one
// package, the SDL2 bindings, so there is no better measure than time.
func (j *job) withProgress(build func() error) error {
	done := make(chan error)
	go func() { done <- build() }()
	for start, pulse := time.Now(), time.Tick(20*time.Second); ; {
		select {
		case err := <-done:
			return err
		case <-pulse:
			j.logf("still compiling after %v", time.Since(start).Round(time.Second))
		}
	}
}

// joinQuoted joins words as the go command splits them: by spaces, with quotes of
// either kind and no escapes.
func joinQuoted(words ...string) string {
	for i, word := range words {
		switch {
		case !strings.ContainsAny(word, " \t\r\n"):
		case strings.Contains(word, `"`):
			words[i] = "'" + word + "'"
		default:
			words[i] = `"` + word + `"`
		}
	}
	return strings.Join(words, " ")
}
