package tilemap

import (
	"bytes"
	"encoding/xml"
	"io"
	"strings"
)

func newXMLDecoder(text []byte) *xml.Decoder {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	// The text is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	return decoder
}

// parseXML adds the root element of text to document.
func (r *reader) parseXML(document *element, text []byte) error {
	decoder, open := newXMLDecoder(text), []*element{document}
	for r.err == nil {
		token, err := decoder.Token()
		if err != nil && decoder.InputOffset() == int64(len(text)) && strings.Contains(err.Error(), "EOF") {
			return io.ErrUnexpectedEOF
		} else if err != nil {
			return err
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) > maxDepth {
				return errTooDeep
			}
			line, _ := decoder.InputPos()
			open = append(open, r.startElement(parent, token, line))
		case xml.CharData:
			parent.body = append(parent.body, token...)
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) == 1 {
				return nil
			}
		}
	}
	return nil
}

// startElement returns the element that takes whatever is inside start.
func (r *reader) startElement(parent *element, start xml.StartElement, line int) *element {
	name := start.Name.Local
	switch {
	case parent.name != "" && (name == "properties" || name == "animation"):
		return parent // these only wrap a list
	case name == "tile" && (parent.name == "data" || parent.name == "chunk"):
		// A layer can have millions of these, so they become CSV instead.
		cell := element{attributes: start.Attr}
		parent.body = append(append(parent.body, cell.text("gid", "0")...), ',')
		return parent
	}
	r.spend(parent, 1)
	child := parent.add(name)
	child.attributes, child.line = start.Attr, line
	return child
}
