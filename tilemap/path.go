package tilemap

import (
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// resolve returns where ref leads from the named file, and whether that is inside the file system.
func resolve(file, ref string) (name string, inside bool) {
	ref = strings.ReplaceAll(ref, `\`, "/")
	name = path.Join(path.Dir(file), ref)
	return name, fs.ValidPath(name) && !path.IsAbs(ref) && !strings.Contains(ref, ":")
}

// locate returns the file that e refers to. When the reference names a place
// on its author's computer, a file of that name beside e's own stands in.
func (r *reader) locate(e *element, ref string) string {
	name, inside := resolve(e.file, ref)
	if inside {
		return r.spelling(name)
	}
	beside := r.spelling(path.Join(path.Dir(e.file), path.Base(name)))
	if info, err := fs.Stat(r.fsys, beside); err != nil || info.IsDir() {
		r.fail(e, "%s lies outside the game's files: move it in, and point Tiled at it again", ref)
	}
	return beside
}

// spelling returns name as the file system spells it. Maps are made on disks
// that ignore letter case and how accents are composed, and shipped on ones that
// do not. A name that matches nothing is left for its reader to report.
func (r *reader) spelling(name string) string {
	if spelled, known := r.spellings[name]; known || name == "." {
		return path.Clean(spelled)
	}
	spelled := name
	if _, err := fs.Stat(r.fsys, name); err != nil && strings.Count(name, "/") < maxDepth {
		folder, base := r.spelling(path.Dir(name)), norm.NFC.String(path.Base(name))
		entries, _ := fs.ReadDir(r.fsys, folder)
		for _, entry := range entries {
			if strings.EqualFold(norm.NFC.String(entry.Name()), base) {
				spelled = path.Join(folder, entry.Name())
				break
			}
		}
	}
	r.spellings[name] = spelled
	return spelled
}
