package states

import (
	"fmt"
	"go/token"
	"strings"
)

// Mermaid returns the graph as a Mermaid state diagram. It leaves out what any
// state may do: wait for Loading, load a save, and quit.
func (g *Graph) Mermaid() string {
	var out strings.Builder
	out.WriteString("stateDiagram-v2\n")
	ids := map[string]string{}
	for i, n := range g.states {
		if ids[n.name] = n.name; !token.IsIdentifier(n.name) {
			ids[n.name] = fmt.Sprintf("state_%d", i)
			fmt.Fprintf(&out, "    state \"%s\" as %s\n", mermaidText(n.name), ids[n.name])
		}
	}
	fmt.Fprintf(&out, "    [*] --> %s\n", bootName)
	for _, t := range g.transitions {
		label := mermaidText(string(t.On)) + map[How]string{Push: " (push)", Pop: " (pop)"}[t.How]
		if t.How == End {
			fmt.Fprintf(&out, "    %s --> [*]: %s\n", ids[t.From], label)
		}
		for _, to := range g.targets(t) {
			fmt.Fprintf(&out, "    %s --> %s: %s\n", ids[t.From], ids[to], label)
		}
	}
	return out.String()
}

func mermaidText(s string) string {
	return strings.NewReplacer(`"`, "#quot;", ":", "#58;", ";", "#59;", "#", "#35;", "\n", " ").Replace(s)
}
