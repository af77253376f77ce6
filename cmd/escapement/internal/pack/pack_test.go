package pack

import (
	"archive/zip"
	"bytes"
	"debug/elf"
	"debug/pe"
	"fmt"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestFilesThatOnlyMapsReadAreMissedToo(t *testing.T) {
	s := newFixture(t)
	for _, name := range []string{"Hall.ldtkl", "left.tiled-project", "kept.tiled-project", "notes.txt"} {
		s.save("title/assets/"+name, "{}")
	}
	s.save("title/main.go", strings.Replace(s.read("title/main.go"), "var icon string", "var icon string\n//go:embed assets/kept.tiled-project\nvar project string", 1))
	_, log, err := s.pack(nil)
	s.must(err)
	s.contains("the log", log, "Hall.ldtkl is left out", "left.tiled-project is left out")
	if strings.Contains(log, "kept") || strings.Contains(log, "notes.txt") {
		t.Errorf("a file that is embedded, or that nothing reads, is missed:\n%s", log)
	}
}

func TestAssetsBesideGoModAreATitlesUnlessTheyAreAPackageThatItDoesNotLink(t *testing.T) {
	s := fixture{t, t.TempDir()}
	s.save("go.mod", "module games.test\ngo 1.26\n")
	s.save("assets/icon.png", "")
	s.save("cmd/game/main.go", "package main")
	want := func(folder string) {
		t.Helper()
		found, err := findTitle(t.Context(), s.path("cmd/game"), target{})
		if err != nil || found.assets != folder {
			t.Errorf("the assets are %q, want %q: %v", found.assets, folder, err)
		}
	}
	want(s.path("assets"))
	s.save("assets/assets.go", "package assets")
	want("")
	s.save("cmd/game/main.go", `package main; import _ "games.test/assets"`)
	want(s.path("assets"))
}

func TestALinuxArchiveRunsWhereverItIsUnpacked(t *testing.T) {
	s := newFixture(t)
	archive, log, err := s.pack(nil)
	s.must(err)
	if want := s.path("title/dist/firefly-linux-" + runtime.GOARCH + ".tar.gz"); archive != want {
		t.Errorf("wrote %s, want %s", archive, want)
	}
	s.contains("the log", log, "stray.png is left out", "bare.test has no licence file", "glibc 2.")
	if strings.Count(log, "warning") != 2 {
		t.Errorf("want two warnings:\n%s", log)
	}

	s.run("tar", "-xf", archive)
	s.must(os.RemoveAll(s.path("sdl")))
	s.must(os.RemoveAll(s.path("title")))
	if got := s.run(s.path("firefly/firefly")); got != "42 PNG\n" {
		t.Errorf("the program printed %q", got)
	}
	if strings.Contains(s.read("firefly/firefly"), "Zoë") {
		t.Error("the program holds a path of the machine that built it")
	}
	licences := s.read("firefly/LICENSES.txt")
	s.contains("the licences", licences, "stand-in's terms", "binding's terms", "borrowed code's terms", "font's terms", "The Go Authors")
	if strings.Contains(licences, "not linked") {
		t.Error("the licences include one of code that is not linked")
	}
	icon, err := png.Decode(strings.NewReader(s.read("firefly/icon.png")))
	s.must(err)
	if above, middle := icon.At(128, 63), icon.At(128, 64); above != (color.NRGBA{}) || middle != (color.NRGBA{255, 0, 0, 255}) {
		t.Errorf("a wide icon is %v above its top edge and %v below it", above, middle)
	}
}

func TestAWindowsArchiveHasAnIconAndNoConsole(t *testing.T) {
	const cc = "x86_64-w64-mingw32-gcc"
	if _, err := exec.LookPath(cc); err != nil {
		t.Skip(err)
	}
	s := newFixture(t)
	const prefix = "release/x86_64-w64-mingw32/" // as in SDL's own archive
	s.save(prefix+"include/SDL2/SDL_version.h", versionHeader)
	s.save(prefix+"bin/SDL2.dll", "")
	s.save(prefix+"lib/libSDL2.dll.a", "")
	s.run(cc, "-shared", "-o", prefix+"bin/SDL2.dll", "sdl/answer.c", "-Wl,--out-implib,"+prefix+"lib/libSDL2.dll.a")
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "with space"))
	s.must(os.Mkdir(os.TempDir(), 0o777))

	forWindows := func(o *Options) { o.OS, o.SDL = "windows", s.path("release") }
	s.save("title/verdict.txt", "prices.txt: no price")
	t.Setenv("PKG_CONFIG", "false")
	_, log, err := s.pack(forWindows)
	s.must(err)
	s.contains("the log", log, "warning: the level data is not checked", "does not build for this machine")

	// Now the stand-in is this machine's SDL2.
	t.Setenv("PKG_CONFIG", "true")
	t.Setenv("CGO_LDFLAGS", "-lSDL2")
	t.Setenv("CPATH", s.path("sdl/include/SDL2"))
	t.Setenv("LIBRARY_PATH", s.path("sdl/lib"))
	t.Setenv("LD_LIBRARY_PATH", s.path("sdl/lib"))
	_, _, err = s.pack(forWindows)
	s.contains("the error", fmt.Sprint(err), "prices.txt: no price")

	s.save("title/verdict.txt", "")
	archive, _, err := s.pack(forWindows)
	s.must(err)
	files, err := zip.OpenReader(archive)
	s.must(err)
	defer files.Close()
	if names, _ := fs.Glob(files, "*/*"); fmt.Sprint(names) != "[firefly/LICENSES.txt firefly/SDL2.dll firefly/firefly.exe]" {
		t.Errorf("the archive has %v", names)
	}
	data, err := fs.ReadFile(files, "firefly/firefly.exe")
	s.must(err)
	program, err := pe.NewFile(bytes.NewReader(data))
	s.must(err)
	if got := program.OptionalHeader.(*pe.OptionalHeader64).Subsystem; got != pe.IMAGE_SUBSYSTEM_WINDOWS_GUI {
		t.Errorf("subsystem %d opens a console", got)
	}
	resources, err := program.Section(".rsrc").Data()
	if pictures := bytes.Count(resources, []byte("\x89PNG")); err != nil || pictures != 5 {
		t.Errorf("the icon has %d sizes, want 5: %v", pictures, err)
	}
}

func TestAFailureSaysWhyAndKeepsTheLastArchive(t *testing.T) {
	for name, c := range map[string]struct {
		spoil func(fixture, *Options)
		want  []string
	}{
		"an unknown system": {func(_ fixture, o *Options) { o.OS = "amiga" }, []string{`"amiga"`, "linux, windows and web"}},
		"no title":          {func(s fixture, o *Options) { o.Dir = s.dir }, []string{"Zoë's games is not a title"}},
		"a library":         {func(s fixture, o *Options) { o.Dir = s.path("bare") }, []string{"not the main package"}},
		"a broken asset": {func(s fixture, _ *Options) { s.save("title/assets/moth.png", "") },
			[]string{"moth.png", "empty", "1 asset failed"}},
		"broken level data": {func(s fixture, _ *Options) { s.save("title/verdict.txt", "prices.txt: no price") },
			[]string{"firefly --check-assets failed:\nprices.txt: no price"}},
		"broken code": {func(s fixture, _ *Options) { s.save("title/more.go", "package main\nvar _ = glow") },
			[]string{"more.go:2", "undefined: glow"}},
		"no SDL2 in the folder": {func(s fixture, o *Options) { o.SDL = s.dir }, []string{"has no lib/libSDL2-2.0.so.0"}},
		"an old SDL2": {func(s fixture, _ *Options) {
			s.save("sdl/include/SDL2/SDL_version.h", strings.Replace(versionHeader, "30", "0", 1))
		}, []string{"SDL 2.0.1,", "2.0.18"}},
		"an SDL2 that needs more": {func(s fixture, _ *Options) { s.buildSDL("-Wl,--no-as-needed", "-lgcc_s") },
			[]string{"cannot be shipped", "libgcc_s.so.1"}},
		"no tools for Linux": {func(s fixture, o *Options) { s.onlyOnPath("go"); o.SDL = "" },
			[]string{"apt-get install gcc", "micromamba", "--sdl"}},
		"no tools for Windows": {func(s fixture, o *Options) { s.onlyOnPath("go"); o.OS, o.SDL = "windows", "" },
			[]string{"apt-get install gcc-mingw-w64", "mingw.tar.gz", "--sdl"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newFixture(t)
			last := "title/dist/firefly-linux-" + runtime.GOARCH + ".tar.gz"
			s.save(last, "yesterday's")
			_, log, err := s.pack(func(o *Options) { c.spoil(s, o) })
			if err == nil {
				t.Fatal("it was packed")
			}
			s.contains("the message", log+err.Error(), c.want...)
			if files, _ := os.ReadDir(s.path("title/dist")); len(files) != 1 || s.read(last) != "yesterday's" {
				t.Errorf("dist has changed: %v", files)
			}
		})
	}
}

func TestATitleTooOldToCheckItselfIsPackedWithANote(t *testing.T) {
	s := newFixture(t)
	s.save("title/main.go", `package main
		import ("flag"; _ "bound.test/sdl")
		func main() { flag.String("data-dir", "", ""); flag.Parse() }`)
	_, log, err := s.pack(nil)
	s.must(err)
	s.contains("the log", log, "not checked", "escapement update")
}

func TestSDLIsFetchedOnceAndABrokenDownloadIsNotKept(t *testing.T) {
	s := newFixture(t)
	s.onlyOnPath("go", "cc", "as", "ld", "cp", "true")
	t.Setenv("STAND_IN", s.path("sdl"))
	const fetch = "#!/bin/sh\nwhile [ \"$1\" != --prefix ]; do shift; done\ncp -R \"$STAND_IN\" \"$2\"\n"
	const offline = "echo the line dropped >&2; exit 1\n"
	for _, attempt := range []struct{ client, want string }{
		{fetch + offline, "the line dropped"},
		{fetch, "fetching SDL 2.30.10 from conda-forge with micromamba"},
		{"#!/bin/sh\n" + offline, "writing the archive"},
	} {
		s.save("bin/micromamba", attempt.client)
		_, log, err := s.pack(func(o *Options) { o.SDL = "" })
		s.contains("the message", fmt.Sprint(log, err), attempt.want)
	}
}

func TestThePlayersSDLComesBeforeTheFetchedOneButNotTheAuthors(t *testing.T) {
	s := newFixture(t)
	s.onlyOnPath("go", "cc", "as", "ld", "cp", "true", "tar", "gzip")
	s.save("bin/micromamba", "#!/bin/sh\nwhile [ \"$1\" != --prefix ]; do shift; done\ncp -R \"$STAND_IN\" \"$2\"\n")
	t.Setenv("STAND_IN", s.path("sdl"))
	for folder, want := range map[string]string{"": ":/usr/lib64:/usr/lib:$ORIGIN", s.path("sdl"): "[$ORIGIN"} {
		archive, _, err := s.pack(func(o *Options) { o.SDL = folder })
		s.must(err)
		s.run("tar", "-xf", archive)
		program, err := elf.NewFile(strings.NewReader(s.read("firefly/firefly")))
		s.must(err)
		search, _ := program.DynString(elf.DT_RUNPATH)
		oldStyle, _ := program.DynString(elf.DT_RPATH)
		s.contains("the search path", fmt.Sprint(search, oldStyle), want+"]")
	}
}

func TestATitleWithNoIconGetsItsInitial(t *testing.T) {
	icon, err := initialIcon("island")
	if err != nil {
		t.Fatal(err)
	}
	// The stem of an I runs through the centre.
	if centre, side := icon.At(128, 128), icon.At(64, 128); centre == side || side != icon.At(0, 0) {
		t.Errorf("the centre is %v, and beside it %v", centre, side)
	}
}
