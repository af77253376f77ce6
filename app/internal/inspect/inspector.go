// Package inspect is the inspector, which F2 opens under --dev and --replay: the world as a tree, and the run's timeline.
//
// The timeline can be used only while the ticks are stopped, which is just before a frame's update. So [Inspector.Update] does
// all the work then: it acts on the input, reads the game, and lists what [Inspector.Draw] draws later in the frame.
package inspect

import (
	"encoding/json"
	"image"
	"math"
	"reflect"
	"time"

	"github.com/escapement/escapement/geom"
	"github.com/escapement/escapement/gfx"
	"github.com/escapement/escapement/internal/hidden"
	"github.com/escapement/escapement/internal/host"
	"github.com/escapement/escapement/internal/inspectdata"
	"github.com/escapement/escapement/internal/plain"
)

const (
	panelWidth = 320
	barHeight  = 88
	// workTime is what a frame gives to searching, plotting and reading ahead, on average.
	workTime = 5 * time.Millisecond
)

// Game is what the inspector uses of [host.Machine].
type Game interface {
	World() reflect.Value
	Timeline() host.Timeline
	Progress(hashed bool) host.Progress
	Holders() []host.Holder
}

// Inspector belongs to the main thread.
type Inspector struct {
	game Game
	host *host.Services
	kept
	view
	keyboard

	timeline     host.Timeline // nil if there is none in this frame
	world        plain.Node
	worldMoment  int           // or its tick, where there is no timeline
	lastTimeline host.Timeline // which the past below is of
	past

	places   places
	rows     []row
	search   search
	editor   field
	files    fileList
	panicked panicReport
	shapes   []inspectdata.Shape

	message      string
	messageUntil time.Duration
	overwork     time.Duration // beyond workTime, which later frames make up for
	busy         bool
	closing      bool // it was closed while the game was held and had no timeline, as under Loading
}

// kept is what goes from one build to the next.
type kept struct {
	Open       bool
	Tab        tab
	Opened     map[path]int // with the index of the first child that is shown
	Selected   path
	Pins       []path
	Query      field
	Scroll     [tabCount]int
	HideShapes bool
}

// past is what has been learnt of one timeline.
type past struct {
	bar      bar
	plots    map[path]*plot
	change   changeSearch
	branches int
	allRead  bool
}

// New returns an inspector that is closed.
func New(game Game, services *host.Services) *Inspector {
	return &Inspector{game: game, host: services, places: places{}, kept: kept{Opened: map[path]int{}}}
}

// State returns what Restore takes: whether it is open, the tab, the opened paths, the pins and the search.
func (in *Inspector) State() []byte {
	state, _ := json.Marshal(in.kept) // it has nothing that JSON refuses
	return state
}

// Restore ignores what did not come from State.
func (in *Inspector) Restore(state []byte) {
	var k kept
	if json.Unmarshal(state, &k) == nil && k.Opened != nil && k.Tab < tabCount {
		in.kept = k
	}
}

// Busy reports whether the inspector needs another frame at once.
func (in *Inspector) Busy() bool { return in.busy }

// Window returns what the window should be like while the inspector is open.
func (in *Inspector) Window(w host.WindowOptions) host.WindowOptions {
	w.CapturePointer, w.HidePointer = false, w.HidePointer && !in.covers(in.pointer)
	if in.focus != nil {
		corner := in.host.Graphics.ToLogical(in.caret.Min().Scale(in.scale))
		size := in.host.Graphics.ToLogical(in.caret.Max().Scale(in.scale)).Sub(corner)
		w.Text, w.Caret = true, geom.R(corner.X, corner.Y, size.X, size.Y)
	}
	return w
}

// Update reports whether the window, which has a size in pixels, should be drawn again.
func (in *Inspector) Update(window image.Point) (redraw bool) {
	wasOpen := in.host.Inspecting
	if in.timeline = nil; in.Open || wasOpen || in.host.Game.Held() { // a panic holds the game
		in.timeline = in.game.Timeline()
		in.noticePanic()
	}
	in.host.Inspecting = in.Open
	if !in.Open {
		if wasOpen || in.closing {
			in.close()
		}
		return wasOpen
	}
	in.place(window)
	if in.busy = in.clicked || len(in.strokes) > 0; in.busy { // what those do is shown by the next frame
		in.message = ""
	}
	in.look()
	in.useKeys()
	in.scrub()
	in.work()

	in.showBar()
	in.showPanel()
	in.showStatus()
	in.keepShapes()
	in.clicked, in.wheel = false, 0
	return true
}

// close gives the window back to the game, which plays on if it has anywhere to go.
func (in *Inspector) close() {
	hidden.Of(in.host.Graphics).Reserve(image.Point{})
	in.focus, in.dragged, in.clicked = nil, "", false
	in.closing = in.timeline == nil && in.host.Game.Held()
	if t := in.timeline; t != nil {
		if _, current, last := t.Span(); current < last || t.Panic() == nil && !in.host.Replaying.Load() {
			t.Hold(false)
		}
	}
	in.lastTimeline, in.timeline, in.world = nil, nil, plain.Node{} // which would keep a game that has ended in memory
}

// place divides the window, and begins a new picture.
func (in *Inspector) place(window image.Point) {
	size := geom.V(float64(window.X), float64(window.Y))
	in.scale = max(math.Floor(4*min(size.X/1400, size.Y/800))/4, 1)
	size = size.Scale(1 / in.scale)
	width := min(panelWidth, size.X/2)
	in.barArea = geom.R(0, size.Y-barHeight, size.X, barHeight)
	in.panelArea = geom.R(size.X-width, 0, width, in.barArea.Y)
	hidden.Of(in.host.Graphics).Reserve(image.Pt(int(width*in.scale), int(barHeight*in.scale)))
	in.items, in.points, in.hint = in.items[:0], in.points[:0], ""
}

// look takes the game's world, and forgets what was learnt of moments that have gone.
func (in *Inspector) look() {
	t := in.timeline
	in.world = plain.NodeOf(in.game.World())
	if !in.world.Exists() || t != nil && t != in.lastTimeline {
		in.lastTimeline, in.past, in.search = t, past{}, search{}
	}
	if t == nil {
		in.worldMoment = int(in.game.Progress(false).Tick)
		return
	}
	_, in.worldMoment, _ = t.Span()
	if count, kept := t.Branch(); count != in.branches {
		if count > in.branches+1 { // an earlier branch may have kept less
			kept = 0
		}
		in.branches, in.change = count, changeSearch{}
		in.bar.forgetAfter(kept)
		for _, p := range in.plots {
			p.forgetAfter(kept)
		}
	}
}

// work goes on with the long jobs, the most urgent first. On a clock that stands still, it finishes them.
func (in *Inspector) work() {
	in.samplePins()
	began := in.host.Clock.Now() - in.overwork
	more := true
	for more && in.host.Clock.Now()-began < workTime {
		more = in.findChange() || in.searchOn() || in.fillPlots() || in.readAhead()
	}
	in.overwork = max(in.host.Clock.Now()-began-workTime, 0)
	in.busy = in.busy || more
}

func (in *Inspector) readAhead() bool {
	if in.timeline == nil || in.allRead {
		return false
	}
	more, err := in.timeline.ReadAhead(64)
	in.allRead = !in.succeeded(err) || !more
	return !in.allRead
}

// say puts a message on the status line for a while.
func (in *Inspector) say(message string) {
	in.message, in.messageUntil = message, in.host.Real.Now()+6*time.Second
}

// succeeded shows err, if there is one.
func (in *Inspector) succeeded(err error) bool {
	if err != nil {
		in.say(err.Error())
	}
	return err == nil
}

// Draw draws the rules' shapes over the game, and the inspector beside it.
func (in *Inspector) Draw(c *gfx.Canvas) {
	in.drawShapes(c)
	c.DrawOnWindow(in.drawItems)
}
