// Package textfile reads text as any editor may have saved it.
package textfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Decode returns content as UTF-8 with no byte order mark. content may be UTF-8, or UTF-16 with such a mark. Anything else
// is read as Windows-1252.
func Decode(content []byte) []byte {
	content = bytes.TrimPrefix(content, []byte("\ufeff"))
	switch { // neither decoder fails: they replace what they cannot read
	case bytes.HasPrefix(content, []byte("\xff\xfe")), bytes.HasPrefix(content, []byte("\xfe\xff")):
		content, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(content)
	case !utf8.Valid(content):
		content, _ = charmap.Windows1252.NewDecoder().Bytes(content)
	}
	return content
}
