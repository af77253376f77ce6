package loader

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
	"golang.org/x/text/encoding/charmap"
)

// A zip may expand to zipAllowance bytes, or to zipExpansion times its own size if that is more.
const (
	zipAllowance = 256 << 20
	zipExpansion = 100
)

// A Source is a folder or a zip on disk. Close it after the Loader that reads it.
type Source struct {
	fs.FS
	io.Closer
}

// Open opens the folder or the zip at path, a path of the operating system. Nothing outside it can be read through the Source,
// not even by a symbolic link. If a folder is replaced by another of the same name, the new one is read.
func Open(path string) (*Source, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("open assets: %w", err)
	}
	if !info.IsDir() {
		source, err := openZip(path, info.Size())
		if err != nil {
			return nil, fmt.Errorf("open assets %s: %w", path, err)
		}
		return source, nil
	}
	folder, err := openDiskFolder(path)
	if err != nil {
		return nil, fmt.Errorf("open assets: %w", err)
	}
	return &Source{folder, folder}, nil
}

// Stat describes a file without opening it.
func (s *Source) Stat(name string) (fs.FileInfo, error) { return fs.Stat(s.FS, name) }

func openZip(path string, size int64) (*Source, error) {
	archive, err := zip.OpenReader(path)
	if errors.Is(err, zip.ErrFormat) {
		return nil, errors.New("it is neither a folder nor a whole zip archive")
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // as an fs.FS, the archive confines such paths to its root
		return nil, err
	}
	limit := uint64(max(zipAllowance, zipExpansion*size))
	room := limit
	for _, file := range archive.File {
		switch encrypted := file.Flags&1 != 0; {
		case encrypted:
			return nil, errors.Join(fmt.Errorf("%s is protected by a password", file.Name), archive.Close())
		case file.UncompressedSize64 > room:
			return nil, errors.Join(fmt.Errorf("it expands past the limit of %d MiB for a zip of its size", limit>>20), archive.Close())
		}
		room -= file.UncompressedSize64
		if !utf8.ValidString(file.Name) { // as Windows Explorer writes accents
			file.Name, _ = charmap.CodePage437.NewDecoder().String(file.Name)
		}
	}
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
	return &Source{archive, archive}, nil
}
