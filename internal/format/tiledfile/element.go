package tiledfile

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"iter"
)

// An Element is a piece of a Tiled file. Both syntaxes are parsed into
// elements with the XML's names, so that their meaning is worked out once.
type Element struct {
	Name     string
	Children []*Element
	Body     []byte // the text inside it
	File     string

	attributes []xml.Attr
	line       int // 0 if unknown
}

// Attr returns the named attribute, or fallback if e has none.
func (e *Element) Attr(name, fallback string) string {
	for _, attribute := range e.attributes {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return fallback
}

func (e *Element) set(name, value string) {
	e.attributes = append(e.attributes, xml.Attr{Name: xml.Name{Local: name}, Value: value})
}

// Class returns the class, which versions of Tiled other than 1.9 call "type" on tiles and objects.
func (e *Element) Class(fallback string) string {
	if e.Name == "tile" || e.Name == "object" {
		fallback = cmp.Or(e.Attr("type", ""), fallback)
	}
	return cmp.Or(e.Attr("class", ""), fallback)
}

// Blank reports whether e has no text inside it.
func (e *Element) Blank() bool { return len(bytes.TrimSpace(e.Body)) == 0 }

// All yields the children of the given name.
func (e *Element) All(name string) iter.Seq[*Element] {
	return func(yield func(*Element) bool) {
		for _, child := range e.Children {
			if child.Name == name && !yield(child) {
				return
			}
		}
	}
}

// Child returns the first child of the given name, or nil.
func (e *Element) Child(name string) *Element {
	for child := range e.All(name) {
		return child
	}
	return nil
}

// add gives e a new child.
func (e *Element) add(name string) *Element {
	child := &Element{Name: name, File: e.File}
	e.Children = append(e.Children, child)
	return child
}

// Place returns the file, and the line if it is known, for the start of an error.
func (e *Element) Place() string {
	if e.line == 0 {
		return e.File
	}
	return fmt.Sprintf("%s:%d", e.File, e.line)
}
