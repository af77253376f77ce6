package tilemap

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// FileKind says which of Tiled's files something is.
type FileKind uint8

// The kinds of file.
const (
	OtherFile FileKind = iota
	MapFile
	TilesetFile
	TemplateFile
)

// String returns "map", "tileset", "template" or "other".
func (k FileKind) String() string {
	switch k {
	case MapFile:
		return "map"
	case TilesetFile:
		return "tileset"
	case TemplateFile:
		return "template"
	}
	return "other"
}

func kindNamed(name string) FileKind {
	for kind := MapFile; kind <= TemplateFile; kind++ {
		if name == kind.String() {
			return kind
		}
	}
	return OtherFile
}

// Sniff tells Tiled's files by their content, in XML or JSON. The first few
// kilobytes are enough for what Tiled itself writes; the whole file is surest.
func Sniff(content []byte) FileKind {
	// Look at a little first, so that a large binary file is never converted.
	switch first := bytes.TrimSpace(toUTF8(content[:min(len(content), 1024)])); {
	case bytes.HasPrefix(first, []byte("<")):
		return sniffXML(toUTF8(content))
	case bytes.HasPrefix(first, []byte("{")):
		return sniffJSON(toUTF8(content))
	}
	return OtherFile
}

func sniffXML(text []byte) FileKind {
	for decoder := newXMLDecoder(text); ; {
		token, err := decoder.RawToken()
		if err != nil {
			return OtherFile
		}
		if root, ok := token.(xml.StartElement); ok {
			return kindNamed(root.Name.Local)
		}
	}
}

// sniffJSON goes by the top-level keys, since "type" comes near the end and older files lack it.
func sniffJSON(text []byte) FileKind {
	var keys []string
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(wanted, func(key string) bool { return slices.Contains(keys, key) })
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	_, err := decoder.Token()
	for err == nil && decoder.More() && len(keys) < 100 {
		var token json.Token
		token, _ = decoder.Token()
		key, _ := token.(string)
		keys = append(keys, key)
		if has("layers", "tilesets") && has("infinite", "compressionlevel", "orientation", "tilewidth") {
			return MapFile
		}
		var value json.RawMessage
		err = decoder.Decode(&value)
		if kind := kindNamed(string(bytes.Trim(value, `"`))); key == "type" && kind != OtherFile {
			return kind
		}
	}
	switch {
	case err != nil && has("layers") && has("height"):
		return MapFile
	case has("tilecount", "imagewidth", "tiledversion") && has("tileheight", "columns"):
		return TilesetFile
	}
	return OtherFile
}

// toUTF8 undoes what text editors do: byte order marks, UTF-16 and Windows' Western code page.
func toUTF8(content []byte) []byte {
	content = bytes.TrimPrefix(content, []byte("\ufeff"))
	switch {
	case bytes.HasPrefix(content, []byte{0xff, 0xfe}), bytes.HasPrefix(content, []byte{0xfe, 0xff}):
		content, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(content)
	case !utf8.Valid(content):
		content, _ = charmap.Windows1252.NewDecoder().Bytes(content)
	}
	return content // both decoders replace what they cannot read, and do not fail
}
