package store

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/escapement/escapement/internal/textfile"
)

// A document is a TOML file, kept as text so that its comments and layout survive a change.
type document struct {
	text string // UTF-8, with plain line feeds
	tree table
	crlf bool
}

type table = map[string]value

var capitalBool = regexp.MustCompile(`(?im)=[ \t]*(true|false)[ \t]*(#|$)`)

// decodeDocument reads a file as any text editor may have saved it.
func decodeDocument(content []byte) (document, error) {
	content = textfile.Decode(content)
	doc := document{crlf: bytes.Contains(content, []byte("\r\n"))}
	text := strings.ReplaceAll(string(content), "\r\n", "\n")
	if parsed, err := doc.parse(text); err == nil {
		return parsed, nil
	}
	return doc.parse(capitalBool.ReplaceAllStringFunc(text, strings.ToLower)) // TOML has no "True"
}

// parse returns d with other text.
func (d document) parse(text string) (document, error) {
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	d.text, d.tree = text, nil
	err := toml.Unmarshal([]byte(text), &d.tree)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		err = fmt.Errorf("line %d: %w", line, err)
	}
	if err != nil {
		return document{}, err
	}
	return d, nil
}

func (d document) encode() []byte {
	if d.crlf {
		return []byte(strings.ReplaceAll(d.text, "\n", "\r\n"))
	}
	return []byte(d.text)
}

// values returns everything by its dotted key. Of keys that differ only in case, the one in lower case wins.
func (d document) values() map[string]value {
	values := map[string]value{}
	flatten(values, nil, d.tree)
	return values
}

func flatten(into map[string]value, path []string, t table) {
	for _, name := range slices.Sorted(maps.Keys(t)) {
		if inner, ok := t[name].(table); ok {
			flatten(into, append(path, name), inner)
		} else {
			into[fold(strings.Join(append(path, name), "."))] = t[name]
		}
	}
}

// with returns d with key set to v, or removed if v is nil. It edits the text
// where it can. Where it cannot, as in an inline table, the file is laid out
// afresh, which keeps its values but not its comments.
func (d document) with(key string, v value) (document, error) {
	if edited, err := d.parse(edit(d.text, key, v)); err == nil && equal(edited.values()[key], v) {
		return edited, nil
	}
	tree := table{}
	maps.Copy(tree, d.tree)
	remove(tree, key)
	if v != nil {
		insert(tree, strings.Split(key, "."), v)
	}
	text, err := toml.Marshal(tree)
	if err != nil {
		return document{}, err
	}
	return d.parse(string(text))
}

// remove deletes every spelling of key.
func remove(t table, key string) {
	for name, v := range t {
		inner, isTable := v.(table)
		if rest, below := strings.CutPrefix(key, fold(name)+"."); below && isTable {
			remove(inner, rest)
		} else if fold(name) == key {
			delete(t, name)
		}
	}
}

func insert(t table, path []string, v value) {
	for _, name := range path[:len(path)-1] {
		if _, ok := t[name].(table); !ok {
			t[name] = table{}
		}
		t = t[name].(table)
	}
	t[path[len(path)-1]] = v
}

func fold(key string) string { return string(appendFolded(nil, key)) }

func appendFolded(to []byte, key string) []byte {
	for _, r := range key {
		to = utf8.AppendRune(to, unicode.ToLower(r))
	}
	return to
}
