package pack

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// An sdl is the build of SDL2 that the program is compiled against and shipped with.
type sdl struct {
	include string // holds the folder SDL2
	lib     string // holds what the linker reads
	licence []byte
	glibc   int // as in requirements
}

func (j *job) checkSDLSource() error {
	switch {
	case j.SDL != "":
		return nil
	case j.target.windows():
		return errors.New("SDL2 for Windows is missing. Unpack SDL2-devel-2.30.10-mingw.tar.gz, from the SDL project's releases, and name its folder:\n\n    escapement pack --os windows --sdl SDL2-2.30.10")
	}
	return checkConda(j.target)
}

func (j *job) addSDL(ctx context.Context) error {
	folder, err := filepath.Abs(j.SDL)
	if j.SDL == "" {
		folder, err = j.condaSDL(ctx)
	}
	if err != nil {
		return err
	}
	found, library, err := findSDL(folder, j.target)
	if err != nil {
		return err
	}
	j.logf("%s", library)
	data, err := os.ReadFile(library)
	if err != nil {
		return err
	}
	needs, err := readRequirements(data, j.target)
	if err != nil {
		return fmt.Errorf("%s: %w", library, err)
	}
	if bytes.Contains(data, []byte("sdl2-compat")) { // which opens SDL3 at run time
		needs.libraries = append(needs.libraries, "SDL3")
	}
	if len(needs.libraries) > 0 {
		return fmt.Errorf("%s cannot be shipped, since it needs %s. Use a build that stands alone, as SDL's own releases and conda-forge's 2.30.10 do",
			library, strings.Join(needs.libraries, ", "))
	}
	found.glibc = needs.glibc
	j.sdl = found
	j.entries = append(j.entries, entry{name: j.target.library, data: data, executable: true})
	return nil
}

// findSDL looks in a folder that SDL2 was installed to, or in SDL's unpacked mingw release, which has one for each CPU.
func findSDL(folder string, t target) (found sdl, library string, err error) {
	patterns := []string{"lib/" + t.library, "lib64/" + t.library, "lib/*-linux-*/" + t.library}
	if t.windows() {
		patterns = []string{"bin/" + t.library}
		if _, err := os.Stat(filepath.Join(folder, "x86_64-w64-mingw32")); err == nil {
			folder = filepath.Join(folder, "x86_64-w64-mingw32")
		}
	}
	for _, pattern := range patterns {
		if matches, _ := fs.Glob(os.DirFS(folder), pattern); len(matches) > 0 {
			library = filepath.Join(folder, matches[0])
			break
		}
	}
	if library == "" {
		return sdl{}, "", fmt.Errorf("%s is not a folder of SDL2 for %s: it has no %s", folder, t.os, patterns[0])
	}
	found = sdl{include: filepath.Join(folder, "include"), lib: filepath.Dir(library)}
	if t.windows() {
		found.lib = filepath.Join(folder, "lib")
	}
	found.licence, err = readVersionHeader(filepath.Join(found.include, "SDL2", "SDL_version.h"))
	return found, library, err
}

var versionPart = regexp.MustCompile(`#define\s+SDL_(?:MINOR_VERSION|PATCHLEVEL)\s+(\d+)`)

// readVersionHeader refuses an SDL2 older than 2.0.18, which drawing needs. It returns the licence from the header's first
// comment, since not every build has a licence file.
func readVersionHeader(name string) (licence []byte, err error) {
	header, err := os.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("SDL2's headers are missing: %w", err)
	}
	parts := versionPart.FindAllSubmatch(header, 2)
	licence, _, commented := bytes.Cut(bytes.TrimPrefix(header, []byte("/*")), []byte("*/"))
	if len(parts) < 2 || !commented {
		return nil, fmt.Errorf("%s is not SDL2's header", name)
	}
	if patch, _ := strconv.Atoi(string(parts[1][1])); string(parts[0][1]) == "0" && patch < 18 {
		return nil, fmt.Errorf("%s is of SDL 2.0.%d, and drawing needs 2.0.18 or later", name, patch)
	}
	return licence, nil
}
