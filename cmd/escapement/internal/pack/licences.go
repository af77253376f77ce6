package pack

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/escapement/escapement/internal/assetfile"
)

var licenceName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|copyright|notice|ofl)([-_]\w+)?(\.(txt|md|rst|mit|bsd|apache))?$`)

// licenceTexts holds each licence by the name of what it covers.
type licenceTexts map[string][]byte

// addLicences gathers the licences of everything in the archive into one file.
func (j *job) addLicences(context.Context) error {
	all := licenceTexts{}
	if !j.target.web() {
		all["SDL2"] = j.sdl.licence
	}
	// Debian moves the licence out of GOROOT.
	j.addFirstLicence(all, "Go", filepath.Join(j.title.goroot, "LICENSE"), "/usr/share/doc/golang-*-go/copyright", "/usr/share/licenses/go*/LICENSE")
	if j.target.windows() {
		j.addFirstLicence(all, "the mingw-w64 runtime", "/usr/share/doc/mingw-w64-common/copyright", "/usr/share/licenses/mingw*-crt/COPYING*")
	}

	licensed := map[string]bool{}
	for _, p := range j.title.packages {
		if p.Module != nil {
			licensed[p.Module.Path] = all.addPackage(p) || p.Module.Main || licensed[p.Module.Path]
		}
	}
	for _, module := range slices.Sorted(maps.Keys(licensed)) {
		if !licensed[module] {
			j.warn("%s has no licence file: make sure that you may ship it", module)
		}
	}
	if j.title.assets != "" {
		all.addAssets(j.title.assets)
	}

	text := fmt.Appendf(nil, "%s includes the following works, under these terms.\n", j.title.name)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		text = fmt.Appendf(text, "\n\n%s\n%s\n\n%s\n", name, strings.Repeat("=", 78), bytes.Trim(all[name], "\r\n"))
	}
	j.logf("%d licences", len(all))
	j.entries = append(j.entries, entry{name: "LICENSES.txt", data: text})
	return nil
}

// addFirstLicence adds the first file that matches one of the patterns in places, since systems keep it in different ones.
func (j *job) addFirstLicence(all licenceTexts, name string, places ...string) {
	for _, place := range places {
		matches, _ := filepath.Glob(place)
		for _, file := range append(matches, place) {
			if all.add(name, file) {
				return
			}
		}
	}
	j.warn("the licence of %s was not found: add it to the archive", name)
}

func (n licenceTexts) add(name, file string) bool {
	text, err := os.ReadFile(file)
	if err == nil {
		n[name] = text
	}
	return err == nil
}

// addPackage looks in each folder from a package's up to its module's, since copied code may have a licence of its own.
func (n licenceTexts) addPackage(p goPackage) (found bool) {
	if strings.HasPrefix(p.ImportPath, "golang.org/x/image/font/gofont/") {
		n.add("The Go fonts", filepath.Join(p.Dir, "..", "ttfs", "README"))
	}
	for dir, name := p.Dir, p.ImportPath; ; dir, name = filepath.Dir(dir), path.Dir(name) {
		files, _ := os.ReadDir(dir) // the compiler has just read it
		for _, file := range files {
			if licenceName.MatchString(file.Name()) && n.add(path.Join(name, file.Name()), filepath.Join(dir, file.Name())) {
				found = true
			}
		}
		if len(name) <= len(p.Module.Path) {
			return found
		}
	}
}

// addAssets adds the licence files among the assets, such as one that came with a font.
func (n licenceTexts) addAssets(folder string) {
	files, _ := assetfile.List(os.DirFS(folder), ".") // the check has just listed them
	for _, file := range files {
		if licenceName.MatchString(path.Base(file)) {
			n.add(path.Join("assets", file), filepath.Join(folder, file))
		}
	}
}
