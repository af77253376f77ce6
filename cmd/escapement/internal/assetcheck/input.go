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

// An input is a file to check. The root of the game's assets is unknown, so fsys is the whole volume, which lets the file refer
// to others in parent folders.
type input struct {
	userPath     string // the path as the user would write it
	fsys         fs.FS
	name         string // in fsys
	pathInFolder string // its path inside the folder that was named, or "" if it was named itself
	err          error  // why it could not be listed

	dumpPath    string // where to write it, if it is an image
	dumpIsInput bool   // dumpPath is itself being checked, and must not be overwritten
}

// list returns the files at or below a path. volumes caches one file system a volume, so no folder is searched twice.
func list(userPath string, volumes map[string]fs.FS) []input {
	absolute, err := filepath.Abs(userPath)
	if err != nil {
		return []input{{userPath: userPath, name: userPath, err: err}}
	}
	root := filepath.VolumeName(absolute) + string(filepath.Separator)
	if volumes[root] == nil {
		volumes[root] = assetfile.NewFinder(os.DirFS(root))
	}
	named := input{
		userPath: userPath,
		fsys:     volumes[root],
		name:     path.Clean(filepath.ToSlash(strings.TrimPrefix(absolute, root))),
	}
	if info, err := os.Stat(userPath); err != nil || !info.IsDir() {
		return []input{named}
	}
	var inputs []input
	files, err := assetfile.List(os.DirFS(userPath), ".")
	for _, file := range files {
		inputs = append(inputs, input{userPath: filepath.Join(userPath, file), fsys: named.fsys, name: path.Join(named.name, file), pathInFolder: file})
	}
	if named.err = err; err != nil {
		inputs = append(inputs, named)
	}
	return inputs
}

// withoutRepeats keeps the first occurrence of each file. A file that was also named directly is never skipped.
func withoutRepeats(inputs []input) []input {
	var unique []input
	places := map[string]int{}
	for _, in := range inputs {
		if i, seen := places[in.name]; !seen {
			places[in.name] = len(unique)
			unique = append(unique, in)
		} else if in.pathInFolder == "" {
			unique[i].pathInFolder = ""
		}
	}
	return unique
}

// folders yields the file's parent folders, innermost first: each one's path in fsys, and as the user would write it.
func (in input) folders(yield func(name, userPath string) bool) {
	name, userPath := path.Dir(in.name), filepath.Dir(in.userPath)
	for name != path.Dir(name) && yield(name, userPath) {
		name, userPath = path.Dir(name), filepath.Join(userPath, "..")
	}
}

// withUserPaths turns the paths of fsys in a message into the user's.
func (in input) withUserPaths(message string) string {
	var pairs []string
	for name, userPath := range in.folders {
		pairs = append(pairs, name+"/", strings.TrimPrefix(filepath.ToSlash(userPath)+"/", "./"))
	}
	return strings.NewReplacer(pairs...).Replace(message)
}

func foldName(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// caseClashes warns of names that differ only in case, which Windows and macOS treat as the same file or folder.
func caseClashes(inputs []input) []string {
	var warnings []string
	first, seen := map[string]string{}, map[string]bool{}
	note := func(name, userPath string) {
		if seen[name] {
			return
		}
		seen[name] = true
		if other, clash := first[foldName(name)]; clash {
			warnings = append(warnings, fmt.Sprintf("%s and %s differ only in case: Windows and macOS cannot keep both", other, userPath))
		} else {
			first[foldName(name)] = userPath
		}
	}
	for _, in := range inputs {
		note(in.name, in.userPath)
		in.folders(func(name, userPath string) bool {
			note(name, userPath)
			return true
		})
	}
	slices.Sort(warnings)
	return warnings
}
