package assetcheck

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/escapement/escapement/internal/assetfile"
)

// An input is a file to check. Nobody has said where a game's root will be, so it
// is read through the whole of its volume, and references may lead upwards.
type input struct {
	shown  string // the path as the user would write it
	fsys   fs.FS
	name   string // in fsys
	within string // its path inside the folder that was named, or "" if it was named itself
	err    error  // why it could not be listed

	dump     string // where to write it, if it is an image
	dumpRisk bool   // that is one of the inputs
}

// list returns the files that a path names. Paths on one volume share its entry of
// volumes, so that no folder is searched twice.
func list(shown string, volumes map[string]fs.FS) []input {
	absolute, err := filepath.Abs(shown)
	if err != nil {
		return []input{{shown: shown, name: shown, err: err}}
	}
	root := filepath.VolumeName(absolute) + string(filepath.Separator)
	if volumes[root] == nil {
		volumes[root] = assetfile.NewFinder(os.DirFS(root))
	}
	named := input{
		shown: shown,
		fsys:  volumes[root],
		name:  path.Clean(filepath.ToSlash(strings.TrimPrefix(absolute, root))),
	}
	if info, err := os.Stat(shown); err != nil || !info.IsDir() {
		return []input{named}
	}
	var inputs []input
	files, err := assetfile.List(os.DirFS(shown), ".")
	for _, file := range files {
		inputs = append(inputs, input{shown: filepath.Join(shown, file), fsys: named.fsys, name: path.Join(named.name, file), within: file})
	}
	if named.err = err; err != nil {
		inputs = append(inputs, named)
	}
	return inputs
}

// withoutRepeats keeps each file's first place. One that was also named itself is
// not to be passed over.
func withoutRepeats(inputs []input) []input {
	var unique []input
	places := map[string]int{}
	for _, in := range inputs {
		if i, seen := places[in.name]; !seen {
			places[in.name], unique = len(unique), append(unique, in)
		} else if in.within == "" {
			unique[i].within = ""
		}
	}
	return unique
}

// folders yields each folder around the file from the inside out, as fsys names
// it and as the user would.
func (in input) folders(yield func(name, shown string) bool) {
	name, shown := path.Dir(in.name), filepath.Dir(in.shown)
	for name != path.Dir(name) && yield(name, shown) {
		name, shown = path.Dir(name), filepath.Join(shown, "..")
	}
}

// reword turns the paths of fsys in a message into the user's.
func (in input) reword(message string) string {
	var pairs []string
	for name, shown := range in.folders {
		pairs = append(pairs, name+"/", strings.TrimPrefix(filepath.ToSlash(shown)+"/", "./"))
	}
	return strings.NewReplacer(pairs...).Replace(message)
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// caseClashes finds the files and folders that would be one on Windows or macOS.
func caseClashes(inputs []input) []string {
	var warnings []string
	first, seen := map[string]string{}, map[string]bool{}
	note := func(name, shown string) {
		if seen[name] {
			return
		}
		seen[name] = true
		if other, clash := first[fold(name)]; clash {
			warnings = append(warnings, fmt.Sprintf("%s and %s differ only in case: Windows and macOS cannot keep both", other, shown))
		} else {
			first[fold(name)] = shown
		}
	}
	for _, in := range inputs {
		note(in.name, in.shown)
		in.folders(func(name, shown string) bool {
			note(name, shown)
			return true
		})
	}
	slices.Sort(warnings)
	return warnings
}
