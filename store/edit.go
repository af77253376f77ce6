package store

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// A statement is a table's header or an assignment, with its offsets in the text.
type statement struct {
	header      bool
	table, key  string // dotted and folded; key includes table, and is the same for a header
	line, next  int    // where its first line starts, and the line after its last
	keyEnd, end int
}

// statements lists those of text, which is valid TOML.
func statements(text string) []statement {
	var (
		all    []statement
		parser unstable.Parser
		table  []string
	)
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		node := parser.Expression()
		s := statement{header: node.Kind != unstable.KeyValue}
		var path []string
		for parts := node.Key(); parts.Next(); {
			path = append(path, string(parts.Node().Data))
			s.keyEnd = int(parts.Node().Raw.Offset + parts.Node().Raw.Length)
		}
		if s.header {
			table, path = path, nil
		}
		s.table, s.key = fold(strings.Join(table, ".")), fold(strings.Join(slices.Concat(table, path), "."))
		s.end = max(s.keyEnd, int(node.Raw.Offset+node.Raw.Length))
		s.line = strings.LastIndexByte(text[:s.keyEnd], '\n') + 1
		s.next = s.end + strings.IndexByte(text[s.end:], '\n') + 1
		all = append(all, s)
	}
	return all
}

// edit returns text with key set to v, or removed if v is nil. The caller checks that it worked.
func edit(text, key string, v value) string {
	all, found := statements(text), false
	for _, s := range slices.Backward(all) {
		if s.header || s.key != key {
			continue
		}
		if found = true; v == nil {
			text = text[:s.line] + text[s.next:]
		} else {
			text = text[:s.keyEnd] + " = " + formatValue(v) + text[s.end:]
		}
	}
	if found || v == nil {
		return text
	}
	return add(text, all, key, v)
}

// add puts a new key after the last of its siblings, or else under a new header.
func add(text string, all []statement, key string, v value) string {
	parent, name := splitKey(key)
	for _, s := range slices.Backward(all) {
		if sibling, _ := splitKey(s.key); s.table == parent || !s.header && sibling == parent {
			if s.table != "" {
				key = strings.TrimPrefix(key, s.table+".")
			}
			return text[:s.next] + assignment(key, v) + text[s.next:]
		}
	}
	if parent == "" {
		return assignment(key, v) + text
	}
	return fmt.Sprintf("%s\n[%s]\n%s", text, formatKey(parent), assignment(name, v))
}

func splitKey(key string) (parent, name string) {
	dot := strings.LastIndexByte(key, '.')
	return key[:max(dot, 0)], key[dot+1:]
}

func assignment(key string, v value) string { return formatKey(key) + " = " + formatValue(v) + "\n" }

func formatKey(key string) string {
	parts := strings.Split(key, ".")
	for i, part := range parts {
		if part == "" || strings.Trim(part, "abcdefghijklmnopqrstuvwxyz0123456789_-") != "" {
			parts[i] = formatValue(part)
		}
	}
	return strings.Join(parts, ".")
}

// formatValue returns v as TOML, on one line.
func formatValue(v value) string {
	var text bytes.Buffer
	if err := toml.NewEncoder(&text).SetTablesInline(true).Encode(table{"v": v}); err != nil {
		return fmt.Sprint(v)
	}
	return strings.TrimSpace(strings.TrimPrefix(text.String(), "v = "))
}
