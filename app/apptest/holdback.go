package apptest

import (
	"io/fs"
	"sync"
)

// HoldBack keeps an asset from loading until release is called, as a slow disk would.
// Call it before the game asks for the file.
func (g *Game) HoldBack(path string) (release func()) {
	g.bubble.do(func() { g.blockingFS.block(path) })
	return func() { g.bubble.do(func() { g.blockingFS.open(path) }) }
}

// blockingFS is a file system in which opening some files blocks.
type blockingFS struct {
	fs.FS
	mu   sync.Mutex
	held map[string]chan struct{}
}

func (g *blockingFS) Open(name string) (fs.File, error) {
	g.mu.Lock()
	gate := g.held[name]
	g.mu.Unlock()
	if gate != nil {
		<-gate
	}
	return g.FS.Open(name)
}

func (g *blockingFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(g.FS, name) }

func (g *blockingFS) block(path string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.held == nil {
		g.held = map[string]chan struct{}{}
	}
	if g.held[path] == nil {
		g.held[path] = make(chan struct{})
	}
}

func (g *blockingFS) open(path string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if gate := g.held[path]; gate != nil {
		close(gate)
		delete(g.held, path)
	}
}

func (g *blockingFS) openAll() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, gate := range g.held {
		close(gate)
	}
	g.held = nil
}
