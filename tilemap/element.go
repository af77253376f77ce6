package tilemap

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"iter"
)

// An element is a piece of a Tiled file. Both syntaxes are parsed into
// elements with the XML's names, so that their meaning is worked out once.
type element struct {
	name       string
	attributes []xml.Attr
	children   []*element
	body       []byte

	file string
	line int // 0 if unknown
}

func (e *element) text(name, fallback string) string {
	for _, attribute := range e.attributes {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return fallback
}

func (e *element) set(name, value string) {
	e.attributes = append(e.attributes, xml.Attr{Name: xml.Name{Local: name}, Value: value})
}

// class returns the class, which versions of Tiled other than 1.9 call "type" on tiles and objects.
func (e *element) class(fallback string) string {
	if e.name == "tile" || e.name == "object" {
		fallback = cmp.Or(e.text("type", ""), fallback)
	}
	return cmp.Or(e.text("class", ""), fallback)
}

func (e *element) blank() bool { return len(bytes.TrimSpace(e.body)) == 0 }

func (e *element) all(name string) iter.Seq[*element] {
	return func(yield func(*element) bool) {
		for _, child := range e.children {
			if child.name == name && !yield(child) {
				return
			}
		}
	}
}

func (e *element) child(name string) *element {
	for child := range e.all(name) {
		return child
	}
	return nil
}

// add gives e a new child.
func (e *element) add(name string) *element {
	child := &element{name: name, file: e.file}
	e.children = append(e.children, child)
	return child
}

func (e *element) place() string {
	if e.line == 0 {
		return e.file
	}
	return fmt.Sprintf("%s:%d", e.file, e.line)
}
