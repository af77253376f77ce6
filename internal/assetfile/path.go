// Package assetfile finds asset files, reads them and tells what they are. The
// loader and the checking tool share it, so that they cannot disagree.
package assetfile

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Clean returns the canonical form of a path: with slashes, no "." or "..", and composed accents (Unicode NFC). It fails
// if the path leaves its root.
func Clean(name string) (string, error) {
	clean := norm.NFC.String(path.Clean(strings.ReplaceAll(name, `\`, "/")))
	switch drive := len(clean) > 2 && clean[1:3] == ":/"; {
	case name == "":
		return name, errors.New("the path is empty")
	case drive || clean[0] == '/' || clean == ".." || strings.HasPrefix(clean, "../"):
		return clean, errors.New("the path leads outside the assets")
	}
	return clean, nil
}

// A missingError says that there is no such file, and names one that differs only in case, if there is one.
type missingError struct{ otherCase string }

func (missingError) Is(target error) bool { return target == fs.ErrNotExist }

func (e missingError) Error() string {
	if e.otherCase == "" {
		return "no such file"
	}
	return fmt.Sprintf("no such file (%s differs only in case)", e.otherCase)
}

// IsMissing reports whether err says that the file which was read does not exist, in any letter case.
func IsMissing(err error) bool {
	return err == missingError{} //nolint:errorlint // an asset that needs a missing file is broken, not missing
}

// stat is fs.Stat with an error that gives only the cause.
func stat(fsys fs.FS, name string) (fs.FileInfo, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil && !utf8.ValidString(name) {
		return nil, unsupported(name, "named in an encoding other than UTF-8: rename it")
	}
	if errors.Is(err, fs.ErrNotExist) {
		other, _ := NewFinder(fsys).search(name, strings.EqualFold)
		if norm.NFC.String(other) == norm.NFC.String(name) {
			return nil, errors.New("it is a link to a file that does not exist")
		}
		return nil, missingError{other}
	}
	return info, withoutPath(err)
}

// withoutPath drops the path from an error of package fs: our callers name it themselves.
func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

// List returns the files in and below the folder dir. It skips hidden files, backups, and links to folders, which could
// form a cycle.
func List(fsys fs.FS, dir string) ([]string, error) {
	var files []string
	err := fs.WalkDir(fsys, dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == dir {
			return err
		}
		base := entry.Name()
		hidden := strings.HasPrefix(base, ".") || strings.HasSuffix(base, "~") || base == "__MACOSX"
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() && !linksToFolder(fsys, name, entry) {
			files = append(files, name)
		}
		return nil
	})
	return files, err
}

func linksToFolder(fsys fs.FS, name string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return false
	}
	info, err := fs.Stat(fsys, name)
	return err == nil && info.IsDir()
}
