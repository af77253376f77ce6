package lang_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/escapement/escapement/lang"
	"github.com/escapement/escapement/lang/cldr"
)

func language(tag string) lang.Language { return cldr.Languages(tag).List[0] }

func parse(t testing.TB, tag, text string) *lang.Catalogue {
	t.Helper()
	c, err := lang.Parse(language(tag), []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func phrases(t testing.TB, tag, text string) *lang.Phrases {
	return lang.New(language(tag), nil, parse(t, tag, text))
}

func equal[T ~string](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+q, want %+q", got, want)
	}
}

func ExamplePhrases_Text() {
	german := cldr.Languages("de").List[0]
	catalogue, _ := lang.Parse(german, []byte(`
		[shop]
		coins = { one = "{name} hat eine Münze", other = "{name} hat {count} Münzen" }`))
	p := lang.New(german, nil, catalogue)
	fmt.Println(p.Text("shop.coins", lang.String("name", "Ida"), lang.Int("count", 1200)))
	// Output: Ida hat 1.200 Münzen
}

func TestPluralFormsFollowCLDR(t *testing.T) {
	const forms = `n = { zero = "zero", one = "one", two = "two", few = "few", many = "many", other = "other" }`
	for tag, cases := range map[string]map[int]string{
		"en":    {0: "other", 1: "one", -1: "one", 1_000_001: "other", math.MinInt32: "other"},
		"fr-CA": {0: "one", 1: "one", 2: "other"},
		"ru":    {1: "one", 3: "few", 11: "many", 21: "one", 112: "many"},
		"ar":    {0: "zero", 1: "one", 2: "two", 103: "few", 11: "many", 100: "other"},
		"ja":    {1: "other"},
	} {
		for n, want := range cases {
			if got := phrases(t, tag, forms).Text("n", lang.Int("count", n)); got != want {
				t.Errorf("%d in %s is %s, want %s", n, tag, got, want)
			}
		}
	}
	equal(t, phrases(t, "en", forms).Text("n", lang.Float("count", 1, 1)), "other")
	equal(t, phrases(t, "fr", forms).Text("n", lang.Float("count", 1.5, 1)), "one")
	equal(t, phrases(t, "en", forms).Text("n", lang.Float("count", math.NaN(), 2)), "other")
}

func TestNumbersHaveTheLanguagesForm(t *testing.T) {
	for tag, want := range map[string]string{
		"en": "-1,234,567.50", "de": "-1.234.567,50", "fr": "-1\u00a0234\u00a0567,50", "hi": "-12,34,567.50",
		"no": "\u22121\u00a0234\u00a0567,50",
	} {
		equal(t, phrases(t, tag, `n = "{n}"`).Text("n", lang.Float("n", -1234567.5, 2)), want)
	}
	equal(t, string(lang.New(language("ar"), nil).AppendInt(nil, 1905)), "١٬٩٠٥")
}

func TestDatesHaveTheLanguagesMonths(t *testing.T) {
	day := time.Date(2026, time.March, 7, 9, 5, 0, 0, time.UTC)
	german := parse(t, "de", "day = '2. January 2006'\nlanguage.months = 'Januar, Februar, März, 4, 5, 6, 7, 8, 9, 10, 11, 12'")
	equal(t, lang.New(language("de"), nil, german).Date("day", day), "7. März 2026")
	equal(t, lang.New(language("en"), nil, parse(t, "en", "day = '2 Jan, 15:04'"), german).Date("day", day), "7 Mar, 09:05")
}

func TestAValueIsNeverATagOrAnotherValue(t *testing.T) {
	p := phrases(t, "en", `hello = "[b]{name}[/b] {{and} [[{other}]"`)
	values := []lang.Value{lang.String("name", "[/b]{other}"), lang.String("other", "b")}
	equal(t, p.Markup("hello", values...), "[b][[/b]{other}[/b] {and} [[b]")
	equal(t, p.Text("hello", values...), "[/b]{other} {and} [b]")
	equal(t, lang.New(language("en"), nil, lang.Plain(language("en"), map[string]string{"a": "[b] {x} {}"})).Markup("a", lang.String("", "y")), "[[b] {x} y")
}

func TestAValueCannotReorderItsSentence(t *testing.T) {
	in := func(tag, name string) string {
		return phrases(t, tag, `won = "{name}: 3"`).Text("won", lang.String("name", name))
	}
	equal(t, in("en", "Ida"), "Ida: 3")
	equal(t, in("he", "Ida"), "\u2068Ida\u2069: 3")
	equal(t, in("en", "علي"), "\u2068علي\u2069: 3")
	equal(t, in("en", "\u2069\u202ea\u2067"), "\u2068\u202ea\u2067\u2069\u2069: 3")
}

func TestAMissingPhraseFallsBackAndIsLoggedOnce(t *testing.T) {
	var log bytes.Buffer
	english := parse(t, "en", `cats = { one = "a cat", other = "cats" }`)
	p := lang.New(language("ja"), slog.New(slog.NewTextHandler(&log, nil)), parse(t, "ja", "dog = '犬'\nhi = '{name}'"), nil, english)
	for range 3 {
		equal(t, p.Text("cats", lang.Int("count", 1))+p.Text("dog")+p.Text("bird")+p.Text("hi"), "a cat犬bird{name}")
	}
	for key, want := range map[string]int{"cats": 1, "bird": 1, "hi": 1, "dog": 0} {
		if got := strings.Count(log.String(), "key="+key); got != want {
			t.Errorf("%s was logged %d times:\n%s", key, got, &log)
		}
	}
}

func TestMissingPhrasesAreLoggedUpToALimit(t *testing.T) {
	var log bytes.Buffer
	p := lang.New(language("en"), slog.New(slog.NewTextHandler(&log, nil)))
	for n := range 5000 {
		p.Text(fmt.Sprint("item.", n))
	}
	if got := strings.Count(log.String(), "\n"); got != 1024 {
		t.Errorf("%d lines, want 1024", got)
	}
}

func TestABrokenCatalogueNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		`b = "open`:                                   "line 3: ",
		"b = \"open\nc = 'x'":                         "line 3: ",
		`b = 3`:                                       "line 3: t.b: a phrase must be text",
		`a = "again"`:                                 "line 3: t.a: it is on line 2 too",
		`b = { one = "x" }`:                           `line 3: t.b: the plural form "other" is missing`,
		`b = { once = "x", other = "y" }`:             `line 3: t.b: "once" is not a plural form`,
		`b = { other = "x", other = "y" }`:            `line 3: t.b: it has the plural form "other" twice`,
		"b = {\none = 'x',\nother = '[b]' }":          "line 5: t.b: [/b] is missing",
		`b = "{name"`:                                 `line 3: t.b: "{name" is not a value`,
		"[" + strings.Repeat("t", 300) + "]\nb = 'x'": "line 4: a key is longer than 256 bytes",
		`b = "[icon={name}]"`:                         "a value inside a tag",
	} {
		if _, err := lang.Parse(language("en"), []byte("[t]\r\na = 'fine'\r\n"+text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestACatalogueFromWindowsLoads(t *testing.T) {
	equal(t, phrases(t, "de", "\ufeff[t]\r\na = \"\"\"\r\nüber\r\nalles\"\"\"\r\n").Text("t.a"), "über\nalles")
}

func TestAskingAgainAllocatesNothing(t *testing.T) {
	p := phrases(t, "ar", "a = { one = 'x', other = '[b]{name}[/b] {count} {x}' }\nday = '2 Jan 2006'\nlanguage.months = 'a,b'")
	day, buffer := time.Date(2026, 2, 1, 0, 0, 0, 0, time.UTC), make([]byte, 0, 64)
	for n := range 5000 { // more than are kept
		p.Text("a", lang.Int("count", n))
	}
	if n := testing.AllocsPerRun(100, func() {
		p.Text("a", lang.String("name", "Ida"), lang.Int("count", 12345), lang.Float("x", 0.25, 2))
		p.Markup("a", lang.String("name", "Ida"), lang.Int("count", 7), lang.Float("x", 1, 0))
		p.Text("missing")
		p.Date("day", day)
		p.AppendInt(buffer, 1234567)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkParseBraces(b *testing.B) {
	english := language("en")
	for _, braces := range []int{1e4, 1e5} {
		text := []byte("a = '" + strings.Repeat("{{", braces) + "'")
		b.Run(fmt.Sprint(braces), func(b *testing.B) {
			for b.Loop() {
				if _, err := lang.Parse(english, text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	f.Add("[t]\na = { one = '[b]{x}[/b]', other = \"{{\" }\n'b'.\"\" = 'c'")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := lang.Parse(language("en"), []byte(text)); err != nil && !strings.HasPrefix(err.Error(), "line ") {
			t.Errorf("no line in %v", err)
		}
	})
}
