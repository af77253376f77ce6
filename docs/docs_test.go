package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func pages(t *testing.T) map[string]string {
	t.Helper()
	ours, _ := filepath.Glob("*.md")
	roots, _ := filepath.Glob("../*.md")
	texts := map[string]string{}
	for _, path := range append(ours, roots...) {
		texts[path] = read(t, path)
	}
	return texts
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// lines drops blank lines and evens out spaces, which gofmt changes with the context.
func lines(code string) (kept []string) {
	for line := range strings.Lines(code) {
		if words := strings.Fields(line); len(words) > 0 {
			kept = append(kept, strings.Join(words, " "))
		}
	}
	return kept
}

// A block of Go names the compiled file that it is cut from. In it, "// ..." skips ahead.
func TestGoInTheDocsIsCompiledCode(t *testing.T) {
	block := regexp.MustCompile("(?s)(?:<!-- from: (\\S+) -->\n)?```go\n(.*?)```")
	var checked int
	for page, text := range pages(t) {
		if page == "tutorial.md" { // a test of cmd/escapement builds a title from it
			continue
		}
		for _, match := range block.FindAllStringSubmatch(text, -1) {
			if checked++; match[1] == "" {
				t.Errorf("%s does not say where this is from:\n%s", page, match[2])
				continue
			}
			source := "\n" + strings.Join(lines(read(t, "../"+match[1])), "\n") + "\n"
			for piece := range strings.SplitSeq(strings.Join(lines(match[2]), "\n"), "// ...") {
				_, rest, found := strings.Cut(source, "\n"+strings.TrimSpace(piece)+"\n")
				if found {
					source = "\n" + rest
				} else if strings.TrimSpace(piece) != "" {
					t.Errorf("%s has code that is not in %s:\n%s", page, match[1], piece)
				}
			}
		}
	}
	if checked == 0 {
		t.Error("no code was found")
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`)
	code := regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	var linked []string
	for page, text := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
			if page == "../README.md" {
				linked = append(linked, match[1])
			}
		}
	}
	ours, _ := filepath.Glob("*.md")
	for _, page := range ours {
		if !slices.Contains(linked, "docs/"+page) {
			t.Errorf("the README does not list %s", page)
		}
	}
}
