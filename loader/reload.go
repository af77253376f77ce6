package loader

import (
	"fmt"
	"path"
	"reflect"
	"slices"
)

// maxProblems limits the list of problems, since a title may never call Problems.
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

// reload starts a job for every asset that was read from one of the paths, or from a file below one.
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
		wanted := a.decoder != folderDecoder && (a.value != nil || a.job != nil) // an asset that failed to load waits for Retry
		if wanted && (touched(a.key.path) || slices.ContainsFunc(a.sources, touched)) {
			l.start(a)
		}
	}
}

// replace returns the value that an asset has after a reload: the old one changed in place, if its decoder can do that,
// or else the fresh one. Sounds and a title's own types may be in use on other goroutines, so they are never changed.
func replace(old, fresh content) (any, error) {
	switch {
	case reflect.TypeOf(old.value) != reflect.TypeOf(fresh.value):
		fresh.free()
		return nil, fmt.Errorf("it is now %s, not %s", fresh.decoder.name, old.decoder.name)
	case old.decoder.replace == nil:
		return fresh.value, nil
	}
	old.decoder.replace(old.value, fresh.value)
	return old.value, nil
}
