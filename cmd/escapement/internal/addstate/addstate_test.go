package addstate

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/escapement/escapement/cmd/escapement/internal/filetree"
	"github.com/escapement/escapement/cmd/escapement/internal/snapshot"
	"github.com/escapement/escapement/sim"
)

const header = `package game

import (
	"github.com/escapement/escapement/app"
	"github.com/escapement/escapement/states"
)

var _ app.Config

func blank() states.State { return new(states.Menu) }

var game = states.Factory(blank)

`

var headerWithWorld = strings.Replace(header, "states.Factory(blank)", "states.Game[world]{}\n\ntype world struct{}", 1)

// A shape is a way to wire a graph. Its text has what Run should add between « and »,
// and what it should take away between ‹ and ›. SHOP is short for the usual call. The
// deep indentation after a comment is gofmt's.
type shape struct {
	text    string
	options Options
}

func shapes() map[string]shape {
	return map[string]shape{
		"inline": {text: header + `func config() app.Config {
	return app.Config{Title: "Ball", States: states.Standard(game)«.
		SHOP»}
}
`},
		"field": {text: header + `var config = app.Config{
	States: states.Standard(game)‹,›«.» // the stock graph«
					SHOP,»
}
`},
		"variable": {text: header + `func graph() *states.Graph {
	g := states.Standard(game) // the stock graph«
	g.SHOP»

	// That is all.
	return g
}
`},
		"statements": {text: header + `func config(cheats bool) app.Config {
	var g = states.Standard(game)
	g.Replace("Menu", blank).
		Screen("Credits", blank, states.MenuRow("Menu", "Credits"))
	if cheats {
		g.Screen("Cheats", blank, states.MenuRow("Menu", "Cheats"))
	}«
	g.SHOP»
	return app.Config{States: g}
}
`},
		"helper": {text: header + `func use(*states.Graph) {}

func start() {
	g := states.Standard(game)
	use(g)«
	g.SHOP»
	use(g)
}
`},
		"chain": {text: header + `func graph() *states.Graph {
	return states.Standard(game).
		// Who made it.
		Screen("Credits", blank, states.MenuRow("Menu", "Credits"))«.» // last«
		SHOP»
}
`},
		"returned": {text: header + `func graph() *states.Graph {
	g := states.Standard(game)
	return g.Screen("Credits", blank, states.MenuRow("Menu", "Credits"))«.
		SHOP»
}
`},
		"renamed": {
			text: strings.NewReplacer("\t\""+snapshot.Module+"/states", "\tst \""+snapshot.Module+"/states", "states.", "st.").Replace(header) + `var ui, input int

func config() (c app.Config) {
	c.States = st.Standard(game)«
	c.States.Overlay("Shop", newShop, st.MenuRow("Paused", "Shop"))»
	return c
}
`, options: Options{Overlay: true, From: "Paused"}},
		"own": {text: header + `const title = "Title"

var graph = states.NewGraph(title, blank)«.
	Screen("shop_test", newShop_test, states.On("Title", "shop_test"))»
`, options: Options{Name: "shop_test"}},
		"playing": {text: header + `func config() app.Config {
	return app.Config{States: states.Standard(game)«.
		Overlay("Café", newCafé, states.On("Playing", "Café"))»}
}
`, options: Options{Name: "Café", Overlay: true, From: "Playing"}},
		"phase": {text: headerWithWorld + `func graph() *states.Graph {
	g := states.Standard(game) // the stock graph«
	states.Phase(g, "Shop", newShop, inShop)»
	return g.Screen("Credits", blank, states.MenuRow("Menu", "Credits"))
}
`, options: Options{Phase: true, Overlay: true}},
		"unformatted": {text: header + "func graph( ) *states.Graph {\n    g:=states.Standard( game )«\n    g.SHOP»\n    return g\n}\n"},
		"notepad":     {text: strings.ReplaceAll("\ufeff"+header+"var graph = states.Standard(game)«.» // stock«\n\t\t\t\t\tSHOP»\n", "\n", "\r\n")},
	}
}

// without removes the parts of text between two marks, and all other marks.
func without(text, opening, closing string) string {
	for {
		before, rest, found := strings.Cut(text, opening)
		if !found {
			return strings.NewReplacer("«", "", "»", "", "‹", "", "›", "", "SHOP", `Screen("Shop", newShop, states.MenuRow("Menu", "Shop"))`).Replace(text)
		}
		_, after, _ := strings.Cut(rest, closing)
		text = before + after
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestEveryShapeOfWiringGetsAStateThatWorks(t *testing.T) {
	root, err := filepath.Abs("../../../..")
	if err != nil {
		t.Fatal(err)
	}
	mod := strings.Replace(read(t, root, "go.mod"), snapshot.Module, "example.com/shapes", 1)
	files := filetree.Tree{
		"go.mod": []byte(mod + "require " + snapshot.Module + " v0.0.0\nreplace " + snapshot.Module + ` => "` + filepath.ToSlash(root) + "\"\n"),
		"go.sum": []byte(read(t, root, "go.sum")),
	}
	for name, s := range shapes() {
		files[name+"/game.go"] = []byte(without(s.text, "«", "»"))
	}
	module := t.TempDir()
	if err := files.Create(module); err != nil {
		t.Fatal(err)
	}

	for name, s := range shapes() {
		if s.options.Dir = filepath.Join(module, name); s.options.Name == "" {
			s.options.Name = "Shop"
		}
		if _, err := Run(s.options); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got, want := read(t, s.options.Dir, "game.go"), without(s.text, "‹", "›"); got != want {
			t.Errorf("%s became\n%s\nand not\n%s", name, got, want)
		}
		added := -strings.Count(string(files[name+"/game.go"]), "\n")
		entries, _ := os.ReadDir(s.options.Dir)
		for _, entry := range entries {
			added += strings.Count(read(t, s.options.Dir, entry.Name()), "\n")
		}
		if len(entries) != 3 || added >= 50 {
			t.Errorf("%s has %d files, and %d more lines", name, len(entries), added)
		}
	}
	if _, err := Run(Options{Dir: module, Name: "Map"}); err == nil || !strings.Contains(err.Error(), filepath.Join("chain", "game.go:15")) {
		t.Errorf("above many graphs: %v", err)
	}

	// Linking is slow, so only one of each kind of generated test is run.
	for _, line := range []string{"vet ./...", "test ./inline ./variable ./renamed ./own ./playing ./phase"} {
		cmd := exec.CommandContext(t.Context(), "go", strings.Fields(line)...)
		cmd.Dir = module
		if printed, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(printed), "no test") {
			t.Errorf("go %s: %v\n%s", line, err, printed)
		}
	}
}

func TestAPhaseIsRefusedWhereItCannotBeWired(t *testing.T) {
	for reason, text := range map[string]string{
		"must come from states.Standard": header + `var graph = states.NewGraph("Title", blank)`,
		"cannot tell the type":           header + "func start() { g := states.Standard(game) }",
		"first put it in a variable":     headerWithWorld + "var config = app.Config{States: states.Standard(game)}",
		"declares inDuel":                headerWithWorld + "func inDuel() { g := states.Standard(game) }",
	} {
		dir := t.TempDir()
		if err := (filetree.Tree{"go.mod": []byte("require " + snapshot.Module), "game.go": []byte(text)}).Create(dir); err != nil {
			t.Fatal(err)
		}
		if _, err := Run(Options{Dir: dir, Name: "Duel", Phase: true}); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("no %q in: %v", reason, err)
		}
	}
}

func TestOnlyTheFrameworksOwnSignalsAreReserved(t *testing.T) {
	for _, signal := range []sim.Signal{"Back", "Home", "LoadSave", "Pause", "Play", "Quit", "Wait"} {
		if !isReserved(signal) {
			t.Errorf("%s is not reserved", signal)
		}
	}
	for _, signal := range []sim.Signal{"Shop", "First", "Second", "Booted", "Started", "Failed", "Retry"} {
		if isReserved(signal) {
			t.Errorf("%s is reserved", signal)
		}
	}
}
