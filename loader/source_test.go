package loader_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/loader"
)

func (f files) folder(t testing.TB) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, f.fs()); err != nil {
		t.Fatal(err)
	}
	return dir
}

func (f files) zip(method uint16) []byte {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for name, text := range f {
		file, _ := w.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		if _, err := file.Write([]byte(text)); err != nil {
			panic(err)
		}
	}
	w.Close()
	return archive.Bytes()
}

func saved(t testing.TB, archive []byte) string {
	return filepath.Join(files{"assets.zip": string(archive)}.folder(t), "assets.zip")
}

func open(t testing.TB, path string) fs.FS {
	source, err := loader.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { source.Close() })
	return source
}

func TestAFolderOverridesAZipWhichOverridesTheRest(t *testing.T) {
	r, g := pngFile(4, 4, red), pngFile(4, 4, green)
	layers := loader.Layer(
		open(t, files{"art/a.png": g, "art/broken.png": "", "art/e\u0301.png": g}.folder(t)),
		nil,
		open(t, saved(t, files{"art/a.png": r, `art\b.png`: g, "art/f\x82e.png": g}.zip(zip.Deflate))),
		files{"art/a.png": r, "art/b.png": r, "art/c.png": g, "art/broken.png": g, "art/é.png": r, "art/fée.png": r}.fs(),
	)
	withTestLoader(t, nil, loader.Config{FS: layers}, func(t *testing.T, r *testLoader) {
		all := r.Group()
		all.Add("art")
		r.finishLoading()
		wantError(t, all.Err(), "load art/broken.png: it is an empty file")
		for _, name := range []string{"a", "b", "c", "é", "fée"} {
			if got := r.colorOf(loader.Load[gfx.Image](all, "art/"+name+".png").Get()); got != green {
				t.Errorf("%s.png is %v", name, got)
			}
		}
	})
}

// miscasedSheets returns sheets that each name their image in another case.
func miscasedSheets(count int) files {
	f := numbered("art/%d.png", count, pngFile(4, 4, red))
	for i := range count {
		f[fmt.Sprintf("art/%d.json", i)] = sheetFile(fmt.Sprintf("%d.PNG", i), 4)
	}
	return f
}

// A countingFS counts how often a folder is listed.
type countingFS struct {
	fstest.MapFS
	listed atomic.Int32
}

func (c *countingFS) ReadDir(name string) ([]fs.DirEntry, error) {
	c.listed.Add(1)
	return c.MapFS.ReadDir(name)
}

func TestAFolderIsNotListedAgainForEachNameThatIsSpeltOtherwise(t *testing.T) {
	for want, base := range map[int]files{200: miscasedSheets(100), 100: numbered("art/é%d.png", 100, pngFile(4, 4, red))} {
		mod := &countingFS{MapFS: files{"art/notes.txt": "mine"}.fs()}
		withTestLoader(t, nil, loader.Config{FS: loader.Layer(mod, base.fs())}, func(t *testing.T, r *testLoader) {
			g := r.Group()
			g.Add("art")
			r.finishLoading()
			// Once to find the files, and the root and the folder once for the search.
			if got := mod.listed.Load(); got != 3 || r.Stats().Decodes != want {
				t.Errorf("%d listings and %d files, want 3 and %d: %v", got, r.Stats().Decodes, want, g.Err())
			}
		})
	}
}

func TestAFileThatComesLaterIsFoundUnderAnotherSpelling(t *testing.T) {
	const asked, stored = "éé.png", "ée\u0301.png"
	withTestLoader(t, files{"a.json": sheetFile("A.PNG", 4)}, loader.Config{}, func(t *testing.T, r *testLoader) {
		g := r.Group()
		g.Add("a.json", asked)
		r.finishLoading()
		wantError(t, g.Err(), "needs A.PNG: no such file", asked+": no such file")
		for _, name := range []string{"a.png", stored} {
			r.disk.MapFS[name] = &fstest.MapFile{Data: []byte(pngFile(4, 4, red))}
		}
		load[gfx.Sheet](r, "a.json")
		load[gfx.Image](r, asked)
	})

	dir := t.TempDir()
	layers := loader.Layer(open(t, dir)) // with no loader to say when to look again
	_, before := fs.Stat(layers, asked)
	err := errors.Join(os.WriteFile(filepath.Join(dir, stored), nil, 0o666), os.Chtimes(dir, time.Time{}, time.Unix(1e9, 0)))
	if _, after := fs.Stat(layers, asked); err != nil || before == nil || after != nil {
		t.Errorf("before: %v; after: %v; %v", before, after, err)
	}
}

func TestLayersAreAWellBehavedFileSystem(t *testing.T) {
	layers := loader.Layer(files{"a/1": "top", "b": "top"}.fs(), files{"a/1": "bottom", "a/2": "", "c/d/3": ""}.fs())
	if err := fstest.TestFS(layers, "a/1", "a/2", "b", "c/d/3"); err != nil {
		t.Error(err)
	}
}

func TestALinkCannotLeadOutOfAFolderOrRoundInIt(t *testing.T) {
	dir := files{"secret.png": pngFile(1, 1, red), "assets/a.png": pngFile(1, 1, red)}.folder(t)
	for link, target := range map[string]string{"out.png": "../secret.png", "in.png": "a.png", "again": "."} {
		if err := os.Symlink(target, filepath.Join(dir, "assets", link)); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	withTestLoader(t, nil, loader.Config{FS: open(t, filepath.Join(dir, "assets"))}, func(t *testing.T, r *testLoader) {
		g := r.Group()
		g.Add(".")
		r.finishLoading()
		if wantError(t, g.Err(), "load out.png: path escapes"); r.Stats().Decodes != 2 {
			t.Errorf("%+v", r.Stats())
		}
	})
}

func TestBadZipsAreRefused(t *testing.T) {
	declaring := func(header zip.FileHeader) []byte {
		var archive bytes.Buffer
		w := zip.NewWriter(&archive)
		if _, err := w.CreateRaw(&header); err != nil {
			t.Fatal(err)
		}
		w.Close()
		return archive.Bytes()
	}
	whole := files{"a.script": "      "}.zip(zip.Store)
	for want, archive := range map[string][]byte{
		"neither a folder nor a whole zip":  whole[:len(whole)/2],
		"expands past the limit of 256 MiB": declaring(zip.FileHeader{Name: "a.png", UncompressedSize64: 257 << 20}),
		"a.png is protected by a password":  declaring(zip.FileHeader{Name: "a.png", Flags: 1}),
	} {
		_, err := loader.Open(saved(t, archive))
		wantError(t, err, "assets.zip", want)
	}

	damaged := open(t, saved(t, bytes.Replace(whole, []byte("      "), []byte("  \t   "), 1)))
	withTestLoader(t, nil, loader.Config{FS: damaged}, func(t *testing.T, r *testLoader) {
		h := loader.Load[script](r.Group(), "a.script")
		r.finishLoading()
		wantError(t, h.Err(), "load a.script: zip: checksum error")
	})
}
