package loader

import (
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/assetfile"
	"github.com/escapement/escapement/loader/internal/lowpriority"
)

// A workerPool is the loader's goroutines, and all that they share with the main thread.
// Its workers decode. Its scout runs ahead of them and looks up the sizes of
// files, so that progress can go by bytes.
type workerPool struct {
	fsys            fs.FS
	wake            func()
	graphics        *gfx.Device // may be nil; only for the main thread to use
	maxImageSide    int         // of graphics
	backgroundLimit int         // how many workers may be busy with background files
	pixels          pixelPool
	running         sync.WaitGroup
	hasResults      atomic.Bool

	mu                       sync.Mutex
	hasJob, hasFileToMeasure sync.Cond
	jobs                     jobQueue
	busy                     int      // workers
	toMeasure                []*asset // for the scout, which reads only their keys
	results                  results
	closed                   bool
}

// results is what other goroutines have left for Update.
type results struct {
	decoded  []*job
	sizes    []fileSize
	changed  []string
	problems []error
}

type fileSize struct {
	asset *asset
	bytes int64
}

func startWorkerPool(config Config) *workerPool {
	p := &workerPool{fsys: config.FS, wake: config.Wake, graphics: config.Graphics, backgroundLimit: config.Workers}
	// However low its priority, a worker that shares the main thread's core gets a
	// turn of some milliseconds now and then. During play that would be a hitch.
	if !config.Foreground {
		p.backgroundLimit = max(1, config.Workers-1)
	}
	p.hasJob.L, p.hasFileToMeasure.L = &p.mu, &p.mu
	p.pixels.init(config.MaxInFlight)
	if config.Graphics != nil {
		p.maxImageSide = config.Graphics.MaxImageSize()
	}
	for range config.Workers {
		p.running.Go(func() {
			if !config.Foreground {
				lowpriority.Enter()
			}
			p.work()
		})
	}
	p.running.Go(p.runSizeProber)
	return p
}

func (p *workerPool) work() {
	w := worker{workerPool: p}
	for {
		p.mu.Lock()
		for !p.mayStart() && !p.closed {
			w = worker{workerPool: p} // an idle one keeps no memory
			p.hasJob.Wait()
		}
		if p.closed {
			p.mu.Unlock()
			return
		}
		j := p.jobs.first()
		p.jobs.remove(j)
		p.busy++
		p.mu.Unlock()

		j.err = assetfile.Guard(func() error { return w.decode(j) })
		p.addResults(func(r *results) {
			p.busy--
			r.decoded = append(r.decoded, j)
		})
	}
}

func (p *workerPool) mayStart() bool {
	return p.jobs.Len() > 0 && (p.jobs.first().priority >= Normal || p.busy < p.backgroundLimit)
}

func (p *workerPool) runSizeProber() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for !p.closed {
		if len(p.toMeasure) == 0 {
			p.toMeasure = nil
			p.hasFileToMeasure.Wait()
			continue
		}
		a := p.toMeasure[0]
		p.toMeasure = p.toMeasure[1:]
		p.mu.Unlock()
		info, err := fs.Stat(p.fsys, a.key.path)
		p.mu.Lock()
		if err == nil && !info.IsDir() { // no cause to wake anyone: it can wait for the next decoded file
			p.results.sizes = append(p.results.sizes, fileSize{a, info.Size()})
		}
	}
}

// addResults adds to the news, and wakes the main thread if there was none.
func (p *workerPool) addResults(add func(*results)) {
	p.mu.Lock()
	add(&p.results)
	first := !p.hasResults.Swap(true) && !p.closed
	p.mu.Unlock()
	if first && p.wake != nil {
		p.wake()
	}
}

func (p *workerPool) takeResults() results {
	p.mu.Lock()
	defer p.mu.Unlock()
	taken := p.results
	p.results = results{}
	p.hasResults.Store(false)
	return taken
}

func (p *workerPool) add(j *job) {
	p.mu.Lock()
	p.jobs.add(j)
	p.mu.Unlock()
	p.hasJob.Signal()
}

func (p *workerPool) measure(a *asset) {
	p.mu.Lock()
	p.toMeasure = append(p.toMeasure, a)
	p.mu.Unlock()
	p.hasFileToMeasure.Signal()
}

func (p *workerPool) reorder(j *job, priority Priority) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.jobs.reorder(j, priority)
	p.hasJob.Signal() // it may have left the background
}

// cancel takes back a cancelled job. If a worker has it, it comes back as news.
func (p *workerPool) cancel(j *job) {
	p.mu.Lock()
	p.jobs.remove(j)
	p.mu.Unlock()
	p.pixels.wakeWaiters()
}

func (p *workerPool) close() {
	p.mu.Lock()
	p.closed = true
	p.mu.Unlock()
	p.hasJob.Broadcast()
	p.hasFileToMeasure.Broadcast()
	p.running.Wait()
}
