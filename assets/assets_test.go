package assets_test

import (
	"io/fs"
	"testing"

	"github.com/escapement/escapement/assets"
)

func TestTheAssetsStayUnderFiveMegabytes(t *testing.T) {
	var total int
	err := fs.WalkDir(assets.FS(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(assets.FS(), path)
		total += len(data)
		return err
	})
	if err != nil || total >= 5_000_000 {
		t.Errorf("%d bytes, and the error %v", total, err)
	}
}
