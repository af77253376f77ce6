package snapshot

import (
	"go/version"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"
)

// addRequirements returns a title's go.mod with the framework's requirements added. The go command needs them listed, and would
// use the network to work them out. Nothing is removed, and no version is lowered.
func addRequirements(title, framework []byte) ([]byte, error) {
	theirs, err := modfile.ParseLax(Folder+"/go.mod", framework, nil)
	if err != nil {
		return nil, err
	}
	ours, err := modfile.Parse("go.mod", title, nil)
	if err != nil {
		return nil, err
	}
	if isOlderGo(ours.Go, theirs.Go) {
		if err := ours.AddGoStmt(theirs.Go.Version); err != nil {
			return nil, err
		}
	}

	var all []*modfile.Require
	for _, r := range ours.Require {
		all = append(all, &modfile.Require{Mod: r.Mod, Indirect: r.Indirect})
	}
	need := func(path, least string) {
		i := slices.IndexFunc(all, func(r *modfile.Require) bool { return r.Mod.Path == path })
		if i < 0 {
			i = len(all)
			all = append(all, &modfile.Require{Indirect: path != Module})
		}
		if mod := &all[i].Mod; semver.Compare(mod.Version, least) < 0 {
			mod.Path, mod.Version = path, least
		}
	}
	need(Module, "v0.0.0")
	for _, r := range theirs.Require {
		need(r.Mod.Path, r.Mod.Version)
	}
	ours.SetRequireSeparateIndirect(all)

	if !slices.ContainsFunc(ours.Replace, func(r *modfile.Replace) bool { return r.Old.Path == Module }) {
		if err := ours.AddReplace(Module, "", "./"+Folder, ""); err != nil {
			return nil, err
		}
	}
	ours.Cleanup()
	return ours.Format()
}

// raiseGoVersion returns goWork with its Go version raised to at least goMod's, as the go command requires.
func raiseGoVersion(goWork, goMod []byte) ([]byte, error) {
	mod, err := modfile.Parse("go.mod", goMod, nil)
	if err != nil {
		return nil, err
	}
	work, err := modfile.ParseWork("go.work", goWork, nil)
	if err != nil || !isOlderGo(work.Go, mod.Go) {
		return goWork, err
	}
	err = work.AddGoStmt(mod.Go.Version)
	return modfile.Format(work.Syntax), err
}

func isOlderGo(a, b *modfile.Go) bool {
	return b != nil && (a == nil || version.Compare("go"+a.Version, "go"+b.Version) < 0)
}

// mergeSums returns the lines of two go.sum files.
func mergeSums(a, b []byte) []byte {
	lines := strings.FieldsFunc(string(a)+"\n"+string(b), func(r rune) bool { return r == '\n' || r == '\r' })
	slices.Sort(lines)
	return []byte(strings.Join(slices.Compact(lines), "\n") + "\n")
}
