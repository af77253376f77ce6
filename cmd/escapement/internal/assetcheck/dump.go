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

// planDumps gives every input a file of its own in dir. It keeps the extension,
// so that moth.jpg and moth.png stay apart.
func planDumps(inputs []input, dir string) {
	originals, taken := map[string]bool{}, map[string]bool{}
	for _, in := range inputs {
		originals[realPath(in.shown)] = true
	}
	numbered := map[string]int{} // how many numbers each stem has used
	for i, in := range inputs {
		stem := strings.TrimSuffix(cmp.Or(in.within, path.Base(in.name)), ".png")
		name := stem
		for taken[fold(name)] {
			numbered[fold(stem)]++
			name = fmt.Sprintf("%s-%d", stem, numbered[fold(stem)]+1)
		}
		taken[fold(name)] = true
		inputs[i].dump = filepath.Join(dir, name+".png")
		inputs[i].dumpRisk = originals[realPath(inputs[i].dump)]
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
	if in.dumpRisk {
		return fmt.Errorf("%s is being checked, and would be overwritten: choose another folder", in.dump)
	}
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&file, pixels); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(in.dump), 0o777); err != nil {
		return err
	}
	return os.WriteFile(in.dump, file.Bytes(), 0o666)
}
