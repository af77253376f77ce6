package plain

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// NewestVersion returns the highest N of the fields tagged sim:",since=N" at any depth, or 0 if there is none.
func (c *Codec[T]) NewestVersion() int { return c.newest }

// AtVersion returns a codec whose Append leaves out every field that was added after a version, as if the type did not
// have it. Its Read and ReadOwn take those bytes. Copy, Encode, Decode and Diff still have every field.
func (c *Codec[T]) AtVersion(version int) *Codec[T] {
	at := *c
	at.appended = c.root
	if version < c.newest {
		b := builder{version: version}
		at.appended, _ = b.describe(c.root.typ) // For has found the type to be plain
	}
	return &at
}

// parseTag returns the name that a field is saved under, and the version that added it, or 0.
func parseTag(f reflect.StructField) (name string, since int, err error) {
	tag := f.Tag.Get("sim")
	name, option, hasOption := strings.Cut(tag, ",")
	if hasOption {
		number, isSince := strings.CutPrefix(option, "since=")
		if since, err = strconv.Atoi(number); err != nil || !isSince || since < 1 || name == "-" {
			return "", 0, fmt.Errorf(`has the tag sim:%q: use "-", "name", ",since=N" or "name,since=N", `+
				`where N is the version of the rules that added the field, from 1`, tag)
		}
	}
	return cmp.Or(name, f.Name), since, nil
}
