package tilemap

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// jsonParser reads Tiled's JSON into the elements that its XML would give.
type jsonParser struct {
	*json.Decoder
	reader *reader
	depth  int
}

// parseJSON adds the root object of text to document.
func (r *reader) parseJSON(document *element, text []byte) error {
	p := jsonParser{Decoder: json.NewDecoder(bytes.NewReader(text)), reader: r}
	p.UseNumber()
	err := p.field(document, Sniff(text).String())
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return io.ErrUnexpectedEOF
	} else if err != nil {
		return fmt.Errorf("near line %d: %w", 1+bytes.Count(text[:p.InputOffset()], []byte("\n")), err)
	}
	return nil
}

// each reads the object or list that has just opened, calling read for every
// value in it. A list's values have the key "".
func (p *jsonParser) each(e *element, opened json.Delim, read func(key string) error) error {
	if p.depth++; p.depth > 2*maxDepth { // a group is a list and an object
		return errTooDeep
	}
	if p.reader.spend(e, 1); p.reader.err != nil {
		return p.reader.err
	}
	for p.More() {
		key := ""
		if opened == '{' {
			token, err := p.Token()
			if err != nil {
				return err
			}
			key, _ = token.(string)
		}
		if err := read(key); err != nil {
			return err
		}
	}
	p.depth--
	_, err := p.Token()
	return err
}

// field reads the next value, which e has under key.
func (p *jsonParser) field(e *element, key string) error {
	switch {
	case key == "data":
		return p.cells(e)
	case key == "value" && (e.name == "property" || e.name == "item"):
		return p.value(e)
	}
	token, err := p.Token()
	opened, nested := token.(json.Delim)
	switch {
	case err != nil || token == nil:
		return err
	case !nested:
		if key != "" {
			e.set(key, fmt.Sprint(token))
		}
		return nil
	case opened == '[':
		return p.list(e, key)
	case key == "properties": // before Tiled 1.2, names with their values
		return p.members(e)
	case key == "tiles" || key == "tileproperties": // before Tiled 1.2, by ID
		return p.tilesByID(e, key)
	}
	return p.object(e.add(key))
}

func (p *jsonParser) object(e *element) error {
	err := p.each(e, '{', func(key string) error { return p.field(e, key) })
	reshape(e)
	return err
}

func (p *jsonParser) list(e *element, key string) error {
	item := strings.TrimSuffix(key, "s")
	switch key {
	case "properties":
		item = "property"
	case "animation":
		item = "frame"
	case "polygon", "polyline":
		e, item = e.add(key), "vertex"
	case "chunks":
		e = dataOf(e)
	}
	return p.each(e, '[', func(string) error {
		if token, err := p.Token(); err != nil {
			return err
		} else if opened, nested := token.(json.Delim); opened == '{' {
			return p.object(e.add(item))
		} else if nested {
			return p.list(e, "")
		}
		return nil
	})
}

// cells keeps a layer's numbers as text, which is CSV once its brackets are off.
func (p *jsonParser) cells(e *element) error {
	var raw json.RawMessage
	if err := p.Decode(&raw); err != nil {
		return err
	}
	if e.name != "chunk" {
		e = dataOf(e)
	}
	var encoded string
	if raw[0] != '[' && json.Unmarshal(raw, &encoded) == nil {
		raw = []byte(encoded)
	}
	e.body = bytes.Trim(raw, "[]")
	return nil
}

func dataOf(layer *element) *element {
	if data := layer.child("data"); data != nil {
		return data
	}
	return layer.add("data")
}

// value reads that of a property. Where the file gives no type, as for the
// members of a class, the value's own form decides.
func (p *jsonParser) value(property *element) error {
	token, err := p.Token()
	kind := "string"
	switch token := token.(type) {
	case nil:
		return err
	case json.Delim:
		if token == '{' {
			property.set("form", "class")
			return p.members(property)
		}
		property.set("form", "list")
		return p.list(property, "items")
	case bool:
		kind = "bool"
	case json.Number:
		if kind = "int"; strings.ContainsAny(string(token), ".eE") {
			kind = "float"
		}
	}
	property.set("form", kind)
	property.set("value", fmt.Sprint(token))
	return nil
}

func (p *jsonParser) members(e *element) error {
	return p.each(e, '{', func(name string) error {
		p.reader.spend(e, 1)
		member := e.add("property")
		member.set("name", name)
		err := p.value(member)
		reshape(member)
		return err
	})
}

func (p *jsonParser) tilesByID(set *element, key string) error {
	tiles := map[string]*element{}
	for tile := range set.all("tile") {
		tiles[tile.text("id", "")] = tile
	}
	return p.each(set, '{', func(id string) error {
		if token, err := p.Token(); err != nil || token != json.Delim('{') {
			return errors.Join(err, fmt.Errorf("tile %.20q is not an object", id))
		}
		if tiles[id] == nil {
			tiles[id] = set.add("tile")
			tiles[id].set("id", id)
		}
		if key == "tileproperties" {
			return p.members(tiles[id])
		}
		return p.object(tiles[id])
	})
}

// reshape moves what JSON keeps in an object's own fields to where XML keeps it.
func reshape(e *element) {
	if source := e.text("image", ""); source != "" {
		img := e.add("image")
		img.set("source", source)
		img.set("width", e.text("imagewidth", ""))
		img.set("height", e.text("imageheight", ""))
		img.set("trans", e.text("transparentcolor", ""))
	}
	switch e.name {
	case "layer":
		if kind := e.text("type", "tilelayer"); kind != "tilelayer" {
			e.name = kind
		} else if data := e.child("data"); data != nil {
			data.set("encoding", e.text("encoding", ""))
			data.set("compression", e.text("compression", ""))
		}
	case "object":
		for _, shape := range []string{"ellipse", "capsule", "point"} {
			if is, _ := strconv.ParseBool(e.text(shape, "")); is {
				e.add(shape)
			}
		}
	case "property", "item":
		e.set("type", e.text("form", "string")) // a type that the file gives comes first, and wins
	}
}
