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

// needs are what a program or a library expects of the player's machine.
type needs struct {
	libraries []string // beyond those that every machine has, and SDL2
	glibc     int      // the x of the oldest 2.x that will do
}

var partOfGlibc = regexp.MustCompile(`^(lib(c|m|dl|pthread|rt|resolv)\.so|ld-linux)`)

func readNeeds(binary []byte, t target) (needs, error) {
	if t.windows() {
		return windowsNeeds(binary)
	}
	file, err := elf.NewFile(bytes.NewReader(binary))
	if err != nil {
		return needs{}, errors.New("it is not built for Linux")
	}
	var n needs
	if n.libraries, err = file.ImportedLibraries(); err != nil {
		return needs{}, err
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

// windowsNeeds tells mingw's libraries from those of Windows by their "lib".
func windowsNeeds(binary []byte) (needs, error) {
	file, err := pe.NewFile(bytes.NewReader(binary))
	if err != nil || file.Machine != pe.IMAGE_FILE_MACHINE_AMD64 {
		return needs{}, errors.New("it is not built for 64-bit Windows")
	}
	symbols, err := file.ImportedSymbols()
	var n needs
	for _, symbol := range symbols {
		if _, library, _ := strings.Cut(symbol, ":"); strings.HasPrefix(library, "lib") && !slices.Contains(n.libraries, library) {
			n.libraries = append(n.libraries, library)
		}
	}
	return n, err
}
