package store

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

// maxStem leaves room for suffixes, and for the folder within Windows' usual 260 characters.
const maxStem = 100

// reservedNames matches the names that Windows reserves in every folder, with any extension.
var reservedNames = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)

// fileStem turns any text into a unique file name. It keeps only characters that no file system changes or forbids, and escapes
// the rest as URLs do.
func fileStem(name string) string {
	var stem strings.Builder
	for i, c := range []byte(name) {
		plain := 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c == '-' || c == '_'
		if plain && (i > 0 || !reservedNames.MatchString(name)) {
			stem.WriteByte(c)
		} else {
			fmt.Fprintf(&stem, "%%%02x", c)
		}
	}
	if name == "" || stem.Len() > maxStem {
		digest := sha256.Sum256([]byte(name))
		return fmt.Sprintf("%.60s~%x", stem.String(), digest[:16])
	}
	return stem.String()
}

// nameFromStem undoes fileStem, unless the name was too long or stem is not one of ours.
func nameFromStem(stem string) (name string, ok bool) {
	name, err := url.PathUnescape(stem)
	return name, err == nil && fileStem(name) == stem
}

// folderName changes as little of a title as it can, since players look for its folder.
func folderName(title string) string {
	name := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`<>:"/\|?*`, r) {
			return '_'
		}
		return r
	}, fmt.Sprintf("%.60s", title))
	if name = strings.Trim(name, ". "); name == "" || reservedNames.MatchString(name) {
		return "_" + name
	}
	return name
}
