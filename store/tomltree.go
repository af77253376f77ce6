package store

import (
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// decodeTree is toml.Unmarshal in linear time. Unmarshal is quadratic, since it compares each key with all earlier ones to find
// duplicates. So tables are built here, and Unmarshal gets only single values, or a whole text that is unusual or invalid.
func decodeTree(text []byte) (tree table, err error) {
	if tree, ok := decodeSimple(text); ok {
		return tree, nil
	}
	err = toml.Unmarshal(text, &tree)
	return tree, err
}

// decodeSimple returns false for invalid TOML, an array of tables, or a table that both a header and a dotted key define.
func decodeSimple(text []byte) (table, bool) {
	root := newTableBuilder(false)
	current := root
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression(); {
		node := parser.Expression()
		var path []string
		var keyEnd uint32
		for parts := node.Key(); parts.Next(); {
			path = append(path, string(parts.Node().Data))
			keyEnd = parts.Node().Raw.Offset + parts.Node().Raw.Length
		}
		switch node.Kind {
		case unstable.Table:
			if current = root.descend(path, false); current == nil || current.hasHeader {
				return nil, false
			}
			current.hasHeader = true
		case unstable.KeyValue:
			parent, name := current.descend(path[:len(path)-1], true), path[len(path)-1]
			var one struct{ V value }
			if parent == nil || parent.values[name] != nil ||
				toml.Unmarshal(append([]byte("V"), text[keyEnd:node.Raw.Offset+node.Raw.Length]...), &one) != nil {
				return nil, false
			}
			parent.values[name] = one.V
		default:
			return nil, false
		}
	}
	return root.values, parser.Error() == nil
}

type tableBuilder struct {
	values    table
	children  map[string]*tableBuilder
	dotted    bool // it was made by a dotted key, and not by a header
	hasHeader bool
}

func newTableBuilder(dotted bool) *tableBuilder {
	return &tableBuilder{values: table{}, children: map[string]*tableBuilder{}, dotted: dotted}
}

// descend finds or makes the table at path. It returns nil if path meets a value, or a table whose dotted flag differs.
func (b *tableBuilder) descend(path []string, dotted bool) *tableBuilder {
	for _, name := range path {
		if b.values[name] == nil {
			b.children[name] = newTableBuilder(dotted)
			b.values[name] = b.children[name].values
		}
		if b = b.children[name]; b == nil || b.dotted != dotted {
			return nil
		}
	}
	return b
}
