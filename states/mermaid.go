package states

import (
	"fmt"
	"go/token"
	"strings"
)

// Mermaid returns the graph as a Mermaid state diagram. It leaves out what any
// state may do: wait for Loading, load a save, and quit.
func (g *Graph) Mermaid() string {
	g = g.withPhases()
	var out strings.Builder
	out.WriteString("stateDiagram-v2\n")
	ids := map[string]string{}
	for i, n := range g.states {
		if ids[n.name] = n.name; !token.IsIdentifier(n.name) {
			ids[n.name] = fmt.Sprintf("state_%d", i)
			fmt.Fprintf(&out, "    state \"%s\" as %s\n", mermaidEscapes.Replace(n.name), ids[n.name])
		}
	}
	fmt.Fprintf(&out, "    [*] --> %s\n", bootName)
	openers := openers(g.transitions)
	for _, t := range g.transitions {
		label := mermaidEscapes.Replace(string(t.On)) + map[How]string{Push: " (push)", Pop: " (pop)"}[t.How]
		if t.How == End {
			fmt.Fprintf(&out, "    %s --> [*]: %s\n", ids[t.From], label)
		}
		for _, to := range targets(t, openers) {
			fmt.Fprintf(&out, "    %s --> %s: %s\n", ids[t.From], ids[to], label)
		}
	}
	return out.String()
}

var mermaidEscapes = strings.NewReplacer(`"`, "#quot;", ":", "#58;", ";", "#59;", "#", "#35;", "\n", " ")
