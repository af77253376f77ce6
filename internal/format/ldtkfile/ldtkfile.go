// Package ldtkfile parses the projects and level files of the LDtk editor, which package tilemap interprets.
package ldtkfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"github.com/escapement/escapement/internal/format/jsonerror"
	"github.com/escapement/escapement/internal/format/textfile"
)

var (
	header = regexp.MustCompile(`"fileType"\s*:\s*"LDtk Project JSON"`)
	tooOld = regexp.MustCompile(`^0\.[0-7]\b`)
)

// Sniff reports whether content is one of LDtk's files. A level's own file has the same header as a project.
func Sniff(content []byte) bool {
	return header.Match(textfile.Decode(content[:min(len(content), 1024)]))
}

// ParseProject parses a project, all but its levels' layers. Its errors do not name the file: the caller does.
func ParseProject(content []byte) (*Project, error) {
	var p Project
	text := textfile.Decode(content)
	switch err := parseFile(text, &p); {
	case err != nil && p.JSONVersion == "":
		return nil, err
	case p.JSONVersion == "":
		return nil, errors.New("it is not an LDtk project")
	case tooOld.MatchString(p.JSONVersion):
		return nil, fmt.Errorf("it is from LDtk %.20s: save it again with 0.8 or later", p.JSONVersion)
	case err != nil:
		return nil, err
	}
	if len(p.Worlds) == 0 {
		p.Worlds = []World{{Layout: p.Layout, Levels: p.Levels}}
	}
	for _, world := range p.Worlds {
		for i := range world.Levels {
			world.Levels[i].text = text
		}
	}
	return &p, nil
}

// ParseLevel parses a level's own file.
func ParseLevel(content []byte) (*Level, error) {
	l := &Level{text: textfile.Decode(content)}
	return l, parseFile(l.text, l)
}

// Layers parses the level's layers, from the front to the back.
func (l *Level) Layers() (layers []Layer, err error) {
	at := l.LayerInstances
	if at == nil || at[0] > at[1] || at[1] > uint(len(l.text)) {
		return nil, errors.New("it has no list of layers")
	}
	err = json.Unmarshal(l.text[at[0]:at[1]], &layers)
	return layers, jsonerror.Reword(err, l.text, int(at[0]))
}

func parseFile[T Project | Level](text []byte, into *T) error {
	if err := textfile.CheckPresent(text); err != nil {
		return err
	}
	short, err := outline(text)
	if err != nil {
		return err
	}
	err = json.Unmarshal(short, into)
	if _, ok := errors.AsType[*json.SyntaxError](err); ok { // find its place in the file
		err = cmp.Or(json.Unmarshal(text, new(struct{})), err)
	}
	return jsonerror.Reword(err, text, 0)
}
