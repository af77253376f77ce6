package states

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEveryPhraseThatIsAskedForExists(t *testing.T) {
	asked := regexp.MustCompile(`\.(?:text|button|phrase|Phrase|signalRow)\("([a-z_.]+)"[,)]`)
	ours, _ := filepath.Glob("*.go")
	apps, _ := filepath.Glob("../app/*.go")
	var found int
	for _, path := range append(ours, apps...) {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range asked.FindAllStringSubmatch(string(source), -1) {
			if found++; strings.TrimSpace(English()[match[1]]) == "" {
				t.Errorf("%s asks for %q, which English lacks", path, match[1])
			}
		}
	}
	if found < 40 {
		t.Errorf("only %d uses were found: the pattern is out of date", found)
	}
}
