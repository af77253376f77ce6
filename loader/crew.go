package loader

import (
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/escapement/escapement/internal/assetfile"
	"github.com/escapement/escapement/loader/internal/lowpriority"
)

// A crew is the loader's goroutines, and all that they share with the main thread.
// Its workers decode. Its scout runs ahead of them and looks up the sizes of
// files, so that progress can go by bytes.
type crew struct {
	fsys     fs.FS
	wake     func()
	maxImage int // the device's longest side, or zero if there is no device
	quota    int // how many workers may be busy with background files
	pixels   pixelStore
	running  sync.WaitGroup
	hasNews  atomic.Bool

	mu                sync.Mutex
	hasJob, hasErrand sync.Cond
	jobs              jobQueue
	busy              int      // workers
	errands           []*asset // for the scout, which reads only their keys
	news              news
	closed            bool
}

// news is what other goroutines have left for Update.
type news struct {
	decoded  []*job
	sizes    []fileSize
	changed  []string
	problems []error
}

type fileSize struct {
	asset *asset
	bytes int64
}

func startCrew(config Config) *crew {
	c := &crew{fsys: config.FS, wake: config.Wake, quota: config.Workers}
	// However low its priority, a worker that shares the main thread's core gets a
	// turn of some milliseconds now and then. During play that would be a hitch.
	if !config.Foreground {
		c.quota = max(1, config.Workers-1)
	}
	c.hasJob.L, c.hasErrand.L = &c.mu, &c.mu
	c.pixels.init(config.MaxInFlight)
	if config.Graphics != nil {
		c.maxImage = config.Graphics.MaxImageSize()
	}
	for range config.Workers {
		c.running.Go(func() {
			if !config.Foreground {
				lowpriority.Enter()
			}
			c.work()
		})
	}
	c.running.Go(c.scout)
	return c
}

func (c *crew) work() {
	w := worker{crew: c}
	for {
		c.mu.Lock()
		for !c.mayStart() && !c.closed {
			w = worker{crew: c} // an idle one keeps no memory
			c.hasJob.Wait()
		}
		if c.closed {
			c.mu.Unlock()
			return
		}
		j := c.jobs.first()
		c.jobs.remove(j)
		c.busy++
		c.mu.Unlock()

		j.err = assetfile.Guard(func() error { return w.decode(j) })
		c.tell(func(n *news) {
			c.busy--
			n.decoded = append(n.decoded, j)
		})
	}
}

func (c *crew) mayStart() bool {
	return c.jobs.Len() > 0 && (c.jobs.first().priority >= Normal || c.busy < c.quota)
}

func (c *crew) scout() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for !c.closed {
		if len(c.errands) == 0 {
			c.errands = nil
			c.hasErrand.Wait()
			continue
		}
		a := c.errands[0]
		c.errands = c.errands[1:]
		c.mu.Unlock()
		info, err := fs.Stat(c.fsys, a.key.path)
		c.mu.Lock()
		if err == nil && !info.IsDir() { // no cause to wake anyone: it can wait for the next decoded file
			c.news.sizes = append(c.news.sizes, fileSize{a, info.Size()})
		}
	}
}

// tell adds to the news, and wakes the main thread if there was none.
func (c *crew) tell(add func(*news)) {
	c.mu.Lock()
	add(&c.news)
	first := !c.hasNews.Swap(true) && !c.closed
	c.mu.Unlock()
	if first && c.wake != nil {
		c.wake()
	}
}

func (c *crew) takeNews() news {
	c.mu.Lock()
	defer c.mu.Unlock()
	taken := c.news
	c.news = news{}
	c.hasNews.Store(false)
	return taken
}

func (c *crew) add(j *job) {
	c.mu.Lock()
	c.jobs.add(j)
	c.mu.Unlock()
	c.hasJob.Signal()
}

func (c *crew) measure(a *asset) {
	c.mu.Lock()
	c.errands = append(c.errands, a)
	c.mu.Unlock()
	c.hasErrand.Signal()
}

func (c *crew) reorder(j *job, p Priority) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.jobs.reorder(j, p)
	c.hasJob.Signal() // it may have left the background
}

// withdraw takes back a cancelled job. If a worker has it, it comes back as news.
func (c *crew) withdraw(j *job) {
	c.mu.Lock()
	c.jobs.remove(j)
	c.mu.Unlock()
	c.pixels.interrupt()
}

func (c *crew) close() {
	c.mu.Lock()
	c.closed = true
	c.mu.Unlock()
	c.hasJob.Broadcast()
	c.hasErrand.Broadcast()
	c.running.Wait()
}
