// Package cldr describes languages from the Unicode CLDR, as golang.org/x/text has it. It also holds the stock screens in
// German, French, Spanish, Japanese and Arabic, which are model-translated.
package cldr

import (
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/escapement/escapement/lang"
)

//go:embed *.toml
var stock embed.FS

// Languages returns the languages with tags such as "en" and "pt-BR", for app.Config.
func Languages(tags ...string) (l lang.Languages) {
	for i, tag := range tags {
		parsed, err := (language.Default | language.CLDR).Parse(tag) // CLDR keeps "no" under "nb"
		if err != nil || slices.Contains(tags[:i], tag) {
			l.Err = errors.Join(l.Err, fmt.Errorf(`cldr: Languages has %q, but must list tags such as "de" or "pt-BR", each once`, tag))
		}
		described, err := describe(tag, parsed)
		l.List, l.Err = append(l.List, described), errors.Join(l.Err, err)
	}
	listed := l.Tags()
	l.Match = func(wanted ...string) string {
		if _, i, confidence := language.NewMatcher(makeTags(listed)).Match(makeTags(wanted)...); confidence != language.No {
			return listed[i]
		}
		return ""
	}
	return l
}

func makeTags(names []string) (tags []language.Tag) {
	for _, name := range names {
		tags = append(tags, language.Make(name))
	}
	return tags
}

func describe(name string, tag language.Tag) (l lang.Language, err error) {
	printer := message.NewPrinter(tag)
	script, _ := tag.Script()
	l = lang.Language{
		Tag:         name,
		RightToLeft: slices.Contains([]string{"Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm", "Rohg"}, script.String()),
		// No float has that many digits.
		Number: printer.Sprintf("%d", int64(-8765432109876543210)) + strings.TrimLeftFunc(printer.Sprintf("%.1f", 1.5), unicode.IsNumber),
		Plural: func(whole, fraction, decimals int) string {
			form := plural.Cardinal.MatchPlural(tag, whole, decimals, decimals, fraction, fraction)
			return [...]string{plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many", plural.Other: "other"}[form]
		},
	}
	base, _ := tag.Base()
	if data, missing := stock.ReadFile(base.String() + ".toml"); missing == nil {
		l.Stock, err = lang.Parse(l, data)
	}
	return l, err
}
