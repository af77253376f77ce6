package pack

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"html/template"
	"os"
	"path/filepath"

	"github.com/cespare/xxhash/v2"
	"github.com/escapement/escapement/cmd/escapement/internal/assetcheck"
	"github.com/escapement/escapement/cmd/escapement/internal/command"
	"github.com/escapement/escapement/cmd/escapement/internal/snapshot"
)

const (
	pageFolder = "app/web/page"
	webProgram = "game.wasm.gz" // the page inflates it, since plain servers do not compress
)

// findFramework finds the title's own copy of the framework, whose page matches the Go code that the title links.
func (j *job) findFramework(ctx context.Context) (err error) {
	if j.framework, err = command.Output(ctx, j.Dir, nil, "go", "list", "-mod=readonly", "-m", "-f", "{{.Dir}}", snapshot.Module); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(j.framework, pageFolder, "index.html")); err != nil {
		return errors.New("the title's copy of the framework is too old to run in a browser: run escapement update, and try again")
	}
	return nil
}

func (j *job) compressProgram() ([]byte, error) {
	program, err := os.ReadFile(j.program)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	deflate, _ := gzip.NewWriterLevel(&packed, 8) // 9 takes twice as long, for next to nothing
	_, _ = deflate.Write(program)                 // a buffer cannot fail
	_ = deflate.Close()
	j.logf("%.1f MB, and %.1f MB to download", float64(len(program))/1e6, float64(packed.Len())/1e6)
	return packed.Bytes(), nil
}

// buildStreaming builds the program without its assets, and adds them to the archive. A title that needs its variable to be
// an embed.FS, and not just to have the methods of one, does not compile in that way, and keeps its assets in the program.
func (j *job) buildStreaming(ctx context.Context) error {
	j.program = filepath.Join(j.tempDir, "program.wasm")
	changes, assets, err := j.streamAssets()
	if err != nil {
		return err
	}
	streaming, err := changes.write(j.tempDir)
	if err != nil {
		return err
	}
	flags := append(withoutInlining(), "-trimpath", "-ldflags=-s -w", "-o", j.program)
	cause := j.build(ctx, j.target.env(), append(flags, streaming)...)
	if cause == nil {
		j.logf("%s will be downloaded when needed", assetcheck.Plural(len(assets), "file"))
		j.entries = append(j.entries, assets...)
		return nil
	}
	if err := j.build(ctx, j.target.env(), flags...); err != nil {
		return err
	}
	j.warn("the assets stay in the program, so the page waits for all of them. To stream them, pass them on as an fs.FS:\n%v", cause)
	return nil
}

// addPage adds the program, the framework's page, and the script that runs a program of this version of Go.
func (j *job) addPage(context.Context) error {
	program, err := j.compressProgram()
	if err != nil {
		return err
	}
	folder := filepath.Join(j.framework, pageFolder)
	inFolder, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	files := []string{filepath.Join(j.title.goroot, "lib", "wasm", "wasm_exec.js")}
	for _, file := range inFolder {
		if filepath.Ext(file.Name()) == ".js" {
			files = append(files, filepath.Join(folder, file.Name()))
		}
	}
	code := []entry{{name: webProgram, data: program}}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		code = append(code, entry{name: filepath.Base(file), data: data})
	}
	codeFolder := j.addCode(code)

	source, err := os.ReadFile(filepath.Join(folder, "index.html"))
	if err != nil {
		return err
	}
	index, err := template.New("index.html").Parse(string(source))
	if err != nil {
		return fmt.Errorf("%s: %w", folder, err)
	}
	var page bytes.Buffer
	err = index.Execute(&page, struct {
		Name, Title, Code, Relay string
		ProgramSize              int
	}{j.title.name, cmp.Or(j.heading, j.title.name), codeFolder, j.Relay, len(program)})
	j.entries = append(j.entries, entry{name: "index.html", data: page.Bytes()})
	return err
}

// addCode adds the program and its scripts in a folder that is named after their contents, so that no cache can mix two versions.
func (j *job) addCode(files []entry) (folder string) {
	hash := xxhash.New()
	for _, file := range files {
		_, _ = hash.Write(file.data) // it cannot fail
	}
	folder = fmt.Sprintf("code-%016x", hash.Sum64())
	for _, file := range files {
		if file.name != "start.js" { // an old page, whose folder is gone, needs it to offer Retry
			file.name = folder + "/" + file.name
		}
		j.entries = append(j.entries, file)
	}
	return folder
}
