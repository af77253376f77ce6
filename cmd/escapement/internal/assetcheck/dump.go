package assetcheck

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// planDumps gives every input a unique file in dir. The name keeps the extension, so moth.jpg and moth.png stay apart.
func planDumps(inputs []input, dir string) {
	originals, taken := map[string]bool{}, map[string]bool{}
	for _, in := range inputs {
		originals[realPath(in.userPath)] = true
	}
	numbered := map[string]int{} // how many numbers each stem has used
	for i, in := range inputs {
		stem := strings.TrimSuffix(cmp.Or(in.pathInFolder, path.Base(in.name)), ".png")
		name := stem
		for taken[foldName(name)] {
			numbered[foldName(stem)]++
			name = fmt.Sprintf("%s-%d", stem, numbered[foldName(stem)]+1)
		}
		taken[foldName(name)] = true
		inputs[i].dumpPath = filepath.Join(dir, name+".png")
		inputs[i].dumpIsInput = originals[realPath(inputs[i].dumpPath)]
	}
}

func realPath(name string) string {
	name, _ = filepath.Abs(name)
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return name
}

func (in input) writeDump(pixels *image.NRGBA) error {
	if in.dumpIsInput {
		return fmt.Errorf("%s is being checked, and would be overwritten: choose another folder", in.dumpPath)
	}
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&file, pixels); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(in.dumpPath), 0o777); err != nil {
		return err
	}
	return os.WriteFile(in.dumpPath, file.Bytes(), 0o666)
}
