package pack

import (
	"bytes"
	"debug/elf"
	"debug/pe"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// requirements are what a program or a library expects of the player's machine.
type requirements struct {
	libraries []string // beyond those that every machine has, and SDL2
	glibc     int      // the x of the oldest 2.x that will do
}

var partOfGlibc = regexp.MustCompile(`^(lib(c|m|dl|pthread|rt|resolv)\.so|ld-linux)`)

func readRequirements(binary []byte, t target) (requirements, error) {
	if t.windows() {
		return windowsRequirements(binary)
	}
	file, err := elf.NewFile(bytes.NewReader(binary))
	if err != nil {
		return requirements{}, errors.New("it is not built for Linux")
	}
	var n requirements
	if n.libraries, err = file.ImportedLibraries(); err != nil {
		return requirements{}, err
	}
	n.libraries = slices.DeleteFunc(n.libraries, func(name string) bool { return name == t.library || partOfGlibc.MatchString(name) })
	symbols, _ := file.ImportedSymbols() // a static program has none
	for _, symbol := range symbols {
		var minor int
		if _, err := fmt.Sscanf(symbol.Version, "GLIBC_2.%d", &minor); err == nil {
			n.glibc = max(n.glibc, minor)
		}
	}
	return n, nil
}

// windowsRequirements lists the DLLs whose names start with "lib": those are mingw's, and not part of Windows.
func windowsRequirements(binary []byte) (requirements, error) {
	file, err := pe.NewFile(bytes.NewReader(binary))
	if err != nil || file.Machine != pe.IMAGE_FILE_MACHINE_AMD64 {
		return requirements{}, errors.New("it is not built for 64-bit Windows")
	}
	symbols, err := file.ImportedSymbols()
	var n requirements
	for _, symbol := range symbols {
		if _, library, _ := strings.Cut(symbol, ":"); strings.HasPrefix(library, "lib") && !slices.Contains(n.libraries, library) {
			n.libraries = append(n.libraries, library)
		}
	}
	return n, err
}
