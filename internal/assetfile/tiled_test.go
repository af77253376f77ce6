package assetfile

import (
	"fmt"
	"testing"
	"testing/fstest"
)

func TestATilesetOrATemplateIsReadByItself(t *testing.T) {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"sets/R&D 100%: a.tsx": `<tileset tilewidth="8" tileheight="8"><image source="a.png" width="8" height="8"/></tileset>`,
		"sets/b.tsj":           `{"type":"tileset", "tiles":[{"id":0, "image":"../b.png", "imagewidth":8, "imageheight":8}]}`,
		"sets/b.tx":            `<template><tileset firstgid="1" source="b.tsj"/><object gid="1"/></template>`,
		"sets/cut.tsx":         `<tileset`,
		"sets/wide.tsx":        "\n" + `<tileset tilewidth="x"/>`,
		"sets/lost.tx":         `<template><tileset source="gone.tsx"/><object gid="1"/></template>`,
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	for name, want := range map[string]string{
		"sets/R&D 100%: a.tsx": "sets/a.png",
		"sets/b.tsj":           "b.png",
		"sets/b.tx":            "b.png",
		"sets/cut.tsx":         "the file is cut short",
		"sets/wide.tsx":        `line 2: tilewidth of <tileset> is "x", which is not a whole number of 32 bits`,
		"sets/lost.tx":         "line 1: tileset sets/gone.tsx: no such file",
	} {
		m, err := ReadTiled(&References{FS: files}, name, KindByExtension(name))
		got := fmt.Sprint(err)
		if err == nil {
			got = m.Images()[0].Path
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
