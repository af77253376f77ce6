package loader

import (
	"fmt"
	"path"
	"reflect"
	"slices"

	"github.com/escapement/escapement/gfx"
)

// maxProblems bounds the list that a title may never ask for.
const maxProblems = 16

// Problems returns the reloads that have failed since it was last called, for a
// game to show. Each left the old asset in place, and was logged.
func (l *Loader) Problems() []error {
	problems := l.problems
	l.problems = nil
	return problems
}

func (l *Loader) report(err error) {
	l.config.Log.Warn("reload failed", "error", err)
	l.problems = append(l.problems[max(len(l.problems)-maxProblems+1, 0):], err)
}

// reload starts again every asset that was read from one of the paths, or from below one.
func (l *Loader) reload(paths []string) {
	if len(paths) == 0 {
		return
	}
	l.forgetListings()
	changed := map[string]bool{}
	for _, name := range paths {
		changed[name] = true
	}
	touched := func(name string) bool {
		for ; !changed[name]; name = path.Dir(name) {
			if name == path.Dir(name) {
				return false
			}
		}
		return true
	}
	for _, a := range l.assets {
		_, isFolder := a.value.(*folder)
		wanted := !isFolder && (a.value != nil || a.job != nil) // a failure waits for Retry
		if wanted && (touched(a.key.path) || slices.ContainsFunc(a.sources, touched)) {
			l.start(a)
		}
	}
}

// replace returns the value that stands for an asset from now on. Images, sheets and
// maps, which only the main thread uses, are changed in place, so that all who hold
// them see it, and so are fonts, which change atomically. Sounds, a map's plain data
// and titles' own types may be in use on other goroutines, and are left alone.
func replace(old, fresh content) (any, error) {
	if reflect.TypeOf(old.value) != reflect.TypeOf(fresh.value) {
		if img, ok := fresh.value.(*gfx.Image); ok {
			img.Free()
		}
		return nil, fmt.Errorf("it is now %s, not %s", fresh.what, old.what)
	}
	switch value := old.value.(type) {
	case *gfx.Image:
		value.Replace(fresh.value.(*gfx.Image))
	case *gfx.Font:
		value.Replace(fresh.value.(*gfx.Font))
	case *gfx.Sheet:
		*value = *fresh.value.(*gfx.Sheet)
	case *gfx.TileMap:
		*value = *fresh.value.(*gfx.TileMap)
	default:
		return fresh.value, nil
	}
	return old.value, nil
}
