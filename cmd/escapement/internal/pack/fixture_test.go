package pack

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// A fixture is a title that calls a stand-in for SDL2, in folders with awkward names.
type fixture struct {
	*testing.T
	dir string
}

const versionHeader = "/*\n  The stand-in's terms.\n*/\n#define SDL_MINOR_VERSION 30\n#define SDL_PATCHLEVEL 1\nint SDL_Answer(void);\n"

func newFixture(t *testing.T) fixture {
	if runtime.GOOS != "linux" {
		t.Skip("the archives are built and run on Linux")
	}
	s := fixture{t, filepath.Join(t.TempDir(), "Zoë's games")}
	var icon bytes.Buffer
	s.must(png.Encode(&icon, image.NewPaletted(image.Rect(0, 0, 32, 16), color.Palette{color.RGBA{255, 0, 0, 255}})))
	for name, text := range map[string]string{
		"title/go.mod": "module games.test/firefly/v2\ngo 1.26\nrequire (\nbound.test v0.0.0\nbare.test v0.0.0\n)\nreplace bound.test => ../bound\nreplace bare.test => ../bare\n",
		"title/main.go": `package main
			import (_ "embed"; _ "bare.test"; "bound.test/sdl"; "os")
			//go:embed verdict.txt
			var verdict string
			//go:embed assets/icon.png
			var icon string
			func main() {
				if len(os.Args) > 1 && os.Args[1] == "--check-assets" && verdict != "" { println(verdict); os.Exit(1) }
				println(sdl.Answer(), icon[1:4])
			}`,
		"title/verdict.txt":              "", // what --check-assets fails with
		"title/assets/icon.png":          icon.String(),
		"title/assets/stray.png":         icon.String(),
		"title/assets/fonts/OFL.txt":     "The font's terms.",
		"bare/go.mod":                    "module bare.test\n",
		"bare/bare.go":                   "package bare",
		"bound/go.mod":                   "module bound.test\n",
		"bound/LICENSE":                  "The binding's terms.",
		"bound/sdl/COPYING.txt":          "The borrowed code's terms.",
		"bound/unused/LICENSE":           "Terms of what is not linked.",
		"bound/sdl/sdl.go":               "package sdl\n//#cgo linux pkg-config: sdl2\n//#include <SDL_version.h>\nimport \"C\"\nfunc Answer() int { return int(C.SDL_Answer()) }",
		"sdl/include/SDL2/SDL_version.h": versionHeader,
		"sdl/answer.c":                   "int SDL_Answer(void) { return 42; }",
	} {
		s.save(name, text)
	}
	s.buildSDL()
	return s
}

func (s fixture) path(name string) string { return filepath.Join(s.dir, name) }

func (s fixture) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s fixture) save(name, text string) {
	s.Helper()
	s.must(os.MkdirAll(filepath.Dir(s.path(name)), 0o777))
	s.must(os.WriteFile(s.path(name), []byte(text), 0o777))
}

func (s fixture) read(name string) string {
	s.Helper()
	data, err := os.ReadFile(s.path(name))
	s.must(err)
	return string(data)
}

func (s fixture) run(name string, args ...string) string {
	s.Helper()
	cmd := exec.Command(name, args...)
	cmd.Dir = s.dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.Fatalf("%s: %v\n%s", name, err, out)
	}
	return string(out)
}

func (s fixture) buildSDL(flags ...string) {
	s.must(os.MkdirAll(s.path("sdl/lib"), 0o777))
	s.run("cc", append([]string{"-shared", "-fPIC", "-Wl,-soname,libSDL2-2.0.so.0", "-o", "sdl/lib/libSDL2-2.0.so.0", "sdl/answer.c"}, flags...)...)
	s.run("ln", "-sf", "libSDL2-2.0.so.0", "sdl/lib/libSDL2.so")
}

// pack packs the title for Linux with the stand-in, unless change says otherwise.
func (s fixture) pack(change func(*Options)) (archive, log string, err error) {
	var said strings.Builder
	o := Options{Dir: s.path("title"), OS: "linux", SDL: s.path("sdl"), Log: &said}
	if change != nil {
		change(&o)
	}
	archive, err = Run(s.Context(), o)
	return archive, said.String(), err
}

// onlyOnPath leaves these programs on PATH, and none of the user's caches but Go's.
func (s fixture) onlyOnPath(programs ...string) {
	s.must(os.MkdirAll(s.path("bin"), 0o777))
	for _, name := range programs {
		found, err := exec.LookPath(name)
		s.must(err)
		s.must(os.Symlink(found, s.path("bin/"+name)))
	}
	s.Setenv("GOCACHE", strings.TrimSpace(s.run("go", "env", "GOCACHE")))
	s.Setenv("XDG_CACHE_HOME", s.path("cache"))
	s.Setenv("PATH", s.path("bin"))
}

func (s fixture) contains(what, text string, wants ...string) {
	s.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			s.Errorf("%s lacks %q:\n%s", what, want, text)
		}
	}
}
