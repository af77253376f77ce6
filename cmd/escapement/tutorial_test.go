package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// followTutorial does what the page's fenced blocks say: it runs each sh block and
// applies each diff. The title has to compile at the end of every section.
func followTutorial(t *testing.T, root, bench string, moveToBench func(*testing.T, string)) {
	page := strings.ReplaceAll(readText(t, filepath.Join(root, "docs", "tutorial.md")), "\r\n", "\n")
	shopTest := readText(t, filepath.Join("testdata", "tutorial_shop_test.go"))
	blocks := regexp.MustCompile("(?ms)^```(sh|diff)\n(.*?)^```")
	t.Chdir(t.TempDir())
	for section := range strings.SplitSeq(page, "\n## ") {
		edited := false
		for _, block := range blocks.FindAllStringSubmatch(section, -1) {
			if block[1] == "diff" {
				patch(t, block[2])
				edited = true
				continue
			}
			for line := range strings.Lines(block[2]) {
				words := regexp.MustCompile(`"[^"]*"|\S+`).FindAllString(line, -1)
				for i := range words {
					words[i] = strings.ReplaceAll(strings.Trim(words[i], `"`), "~/escapement", root)
				}
				switch words[0] {
				case "escapement":
					succeed(t, words[1:]...)
				case "cd":
					moveToBench(t, words[1])
					t.Chdir(bench)
				default:
					execute(t, bench, nil, words[0], words[1:]...)
				}
			}
		}
		if edited {
			execute(t, bench, nil, "go", "build", "./internal/...")
		}
	}
	if unformatted := execute(t, bench, nil, "gofmt", "-l", "internal"); unformatted != "" {
		t.Errorf("the page leaves these unformatted:\n%s", unformatted)
	}

	writeText(t, "internal/game/buy_test.go", shopTest)
	passed := execute(t, bench, nil, "go", "test", "-v", "./internal/game")
	for _, test := range []string{"TestADashIsHeardAndSaved", "TestShopOpensAndCloses", "TestPearlsBuyALife"} {
		if !strings.Contains(passed, "PASS: "+test) {
			t.Errorf("%s did not run:\n%s", test, passed)
		}
	}
}

// patch applies a diff with no line numbers: each hunk must fit in exactly one place.
func patch(t *testing.T, diff string) {
	t.Helper()
	header, hunks, _ := strings.Cut(diff, "\n")
	file := strings.TrimPrefix(header, "--- ")
	text := readText(t, file)
	for hunk := range strings.SplitSeq(hunks, "@@\n") {
		before, after := "\n", "\n"
		for line := range strings.Lines(hunk) {
			if line[0] != '+' {
				before += line[1:]
			}
			if line[0] != '-' {
				after += line[1:]
			}
		}
		if n := strings.Count(text, before); n != 1 {
			t.Fatalf("%s has this %d times:%s", file, n, before)
		}
		text = strings.Replace(text, before, after, 1)
	}
	writeText(t, file, text)
}
