// Package snapshot keeps a copy of the framework inside a title, since the module is
// not published. A lock file beside the copy says where it came from, and has the
// hash of every file, so that an update never loses an edit.
package snapshot

import (
	"context"
	"os"

	"github.com/escapement/escapement/cmd/escapement/internal/filetree"
)

// Module is the framework's module path.
const Module = "github.com/escapement/escapement"

const (
	// Folder is where a title keeps its snapshot.
	Folder   = "third_party/escapement"
	lockFile = Folder + ".lock"
)

// Snapshot is the part of one version of the framework that titles need.
type Snapshot struct {
	origin
	files filetree.Tree
}

// Take reads the framework from a folder, or from a git URL that may end in #REF. If framework is "", it reads the version that
// the tool was installed at, or else the checkout that the tool runs in.
func Take(ctx context.Context, framework string) (*Snapshot, error) {
	scratch, err := os.MkdirTemp("", "escapement-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	from, err := locate(ctx, framework, scratch)
	if err != nil {
		return nil, err
	}
	files, err := contents(from.dir)
	if err != nil {
		return nil, err
	}
	return &Snapshot{from.origin, files}, ctx.Err()
}

// AddTo adds the snapshot and its lock file to a title's files, and updates the title's go.mod, go.sum and any go.work.
func (s *Snapshot) AddTo(title filetree.Tree) error {
	for name, data := range s.files {
		title[Folder+"/"+name] = data
	}
	return s.updateLockAndModuleFiles(title)
}

func (s *Snapshot) updateLockAndModuleFiles(title filetree.Tree) (err error) {
	title[lockFile] = s.lock().encode()
	title["go.sum"] = mergeSums(title["go.sum"], s.files["go.sum"])
	title["go.mod"], err = addRequirements(title["go.mod"], s.files["go.mod"])
	if work := title["go.work"]; work != nil && err == nil {
		title["go.work"], err = raiseGoVersion(work, title["go.mod"])
	}
	return err
}
