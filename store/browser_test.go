package store_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"github.com/escapement/escapement/internal/testkit/browser"
)

// A tab runs testdata/tab.
type tab struct {
	*browser.Page
	t *testing.T
}

func (b tab) eval(script string, args ...any) string {
	b.t.Helper()
	return b.Run(script, args...).Value.Str()
}

func (b tab) want(want, verb, name, text string) {
	b.t.Helper()
	if got := b.eval(`(...args) => call(...args)`, verb, name, text); got != want {
		b.t.Errorf("%s %s gave %.80q, want %q", verb, name, got, want)
	}
}

func tabSite(t *testing.T) http.Handler {
	program := filepath.Join(t.TempDir(), "tab.wasm")
	build := exec.Command("go", "build", "-o", program, "./testdata/tab")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	goRoot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	site := http.NewServeMux()
	site.Handle("/", browser.Files("../app/web/page"))
	site.Handle("/{$}", browser.Files("testdata/tab"))
	site.Handle("/tab.wasm", browser.Files(filepath.Dir(program)))
	site.Handle("/wasm_exec.js", browser.Files(filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm")))
	return site
}

func TestInABrowser(t *testing.T) {
	chromium, site := browser.Start(t), tabSite(t)
	open := func(t *testing.T, url string, scripts ...string) tab {
		page := chromium.Open(t, url, scripts...)
		page.AwaitLine("ready")
		return tab{page, t}
	}
	run := func(name string, test func(t *testing.T, url string)) {
		t.Run(name, func(t *testing.T) { test(t, browser.Serve(t, site)) })
	}

	run("files outlast the page, and belong to one title", func(t *testing.T, url string) {
		first := open(t, url)
		first.want("saved", "save", "kept", "one")
		first.want("saved", "save", "gone", "two")
		first.want("deleted", "delete", "gone", "")
		first.want("", "set", "flag", "")
		first.want("<nil>", "write", "own", "")
		first.want("<nil>", "write", "/tmp/own", "")
		first.MustClose()

		second := open(t, url)
		second.want("one", "load", "kept", "")
		second.want("1", "list", "", "")
		second.want("true", "get", "flag", "")
		second.want("one two", "read", "own/b/file", "")
		second.want("", "read", "own/a/file", "")
		second.want("", "read", "/tmp/own/b/file", "")
		open(t, url+"?title=Other").want("none", "load", "kept", "")
	})

	run("format 1 opens", func(t *testing.T, url string) {
		fixture, err := os.ReadFile("testdata/browser1.js")
		if err != nil {
			t.Fatal(err)
		}
		open(t, url+"?title=Other").eval(string(fixture))
		reader := open(t, url)
		reader.want("true", "get", "flag", "")
		reader.want("from the journal", "read", "/data/Tab/late", "")
	})

	run("two tabs that write at once lose nothing", func(t *testing.T, url string) {
		const each = 15
		deaf := `BroadcastChannel.prototype.postMessage = () => {}` // so that only the transaction can keep them in step
		tabs := []tab{open(t, url, deaf), open(t, url, deaf)}
		for i, b := range tabs {
			b.eval(`(i, each) => { globalThis.writing = (async () => {
				for (let n = 0; n < each; n++) await Promise.all([call("set", "k"+i+"_"+n, ""), call("save", i+"_"+n, ""), call("save", "both", "last of "+i)]);
			})() }`, i, each)
		}
		for _, b := range tabs {
			b.eval(`() => writing`)
		}
		reader := open(t, url)
		reader.want(fmt.Sprint(2*each+1), "list", "", "")
		for n := range 2 * each {
			reader.want("true", "get", fmt.Sprintf("k%d_%d", n%2, n/2), "")
		}

		open(t, url).want("saved", "save", "both", "news")
		reader.Eventually("another tab's save", func() bool { return reader.eval(`() => call("load", "both", "")`) == "news" })
	})

	run("a tab that is killed in mid-write leaves a whole save", func(t *testing.T, url string) {
		// A save puts the new file and then the previous copy. The tab hangs after one of those, or after asking for the commit.
		for _, point := range []struct{ method, may string }{{"IDBObjectStore.prototype.put", "old"}, {"IDBTransaction.prototype.commit", "old new"}} {
			writer := open(t, url)
			writer.want("saved", "save", "slot", "old")
			writer.eval(fmt.Sprintf(`() => {
				const real = %[1]s;
				%[1]s = function (...args) { real.apply(this, args); console.log("hanging"); for (;;); };
				setTimeout(call, 0, "save", "slot", "new");
			}`, point.method))
			writer.AwaitLine("hanging")
			writer.kill()
			reader := open(t, url)
			if got := reader.eval(`() => call("load", "slot", "")`); got == "" || !strings.Contains(point.may, got) {
				t.Errorf("after %s the slot has %q, want one of: %s", point.method, got, point.may)
			}
			reader.want("saved", "save", "slot", "later")
		}
	})

	run("saves that begin as the tab closes are kept", func(t *testing.T, url string) {
		reader := open(t, url)
		for i, leave := range []func(tab){func(b tab) { b.MustReload() }, func(b tab) { b.MustClose() }} {
			writer := reader
			writer.eval(`(text) => { onpagehide = async () => { await call("save", "a", text); await call("save", "b", text) } }`, fmt.Sprint(i))
			leave(writer)
			reader = open(t, url)
			reader.want(fmt.Sprint(i), "load", "a", "")
			reader.want(fmt.Sprint(i), "load", "b", "")
		}
	})

	run("a last write that the browser drops is made by the next visit, unless there is a newer", func(t *testing.T, url string) {
		other, writer := open(t, url), open(t, url)
		writer.want("saved", "save", "a", "old")
		writer.eval(`() => { onpagehide = async () => {
			IDBTransaction.prototype.commit = IDBTransaction.prototype.abort;
			await call("save", "a", "last");
			await call("save", "b", "last");
		} }`)
		writer.MustNavigate("about:blank")
		other.Eventually("the journal", func() bool {
			return other.eval(`() => Object.values(localStorage).join().includes("b.save")`) == "true"
		})
		other.want("saved", "save", "b", "newer")
		reader := open(t, url)
		reader.want("last", "load", "a", "")
		reader.want("newer", "load", "b", "")
		if left := reader.eval(`() => localStorage.length`); left != "0" {
			t.Errorf("%s journals are left", left)
		}
	})

	run("a page that comes back from the history does not put its last write over a newer", func(t *testing.T, url string) {
		back := open(t, url)
		back.eval(`async () => {
			dispatchEvent(new PageTransitionEvent("pagehide", {persisted: true}));
			await call("save", "a", "on leaving");
			dispatchEvent(new PageTransitionEvent("pageshow", {persisted: true}));
			await call("save", "a", "newer");
		}`)
		back.Eventually("the journal to be done", func() bool { return back.eval(`() => localStorage.length`) == "0" })
		open(t, url).want("newer", "load", "a", "")
	})

	run("of several dropped writes, the latest is made", func(t *testing.T, url string) {
		tabs := []tab{open(t, url), open(t, url), open(t, url), open(t, url)}
		for i, writer := range tabs {
			writer.eval(`async (i) => {
				IDBTransaction.prototype.commit = IDBTransaction.prototype.abort;
				Date.now = () => i;
				dispatchEvent(new PageTransitionEvent("pagehide"));
				await call("save", "a", String(i));
			}`, i)
		}
		tabs[0].Eventually("the journals", func() bool { return tabs[0].eval(`() => localStorage.length`) == "4" })
		open(t, url).want("3", "load", "a", "")
	})

	run("a visit that a script drives has none of the player's files", func(t *testing.T, url string) {
		open(t, url).want("saved", "save", "a", "the player's")
		scripted := open(t, url+"?scripted")
		scripted.want("none", "load", "a", "")
		scripted.want("saved", "save", "a", "the script's")
		scripted.want("<nil>", "write", "own", "")
		player := open(t, url)
		player.want("the player's", "load", "a", "")
		player.want("", "read", "own/b/file", "")
	})

	run("full storage is reported, and keeps the old save", func(t *testing.T, url string) {
		if err := (proto.StorageOverrideQuotaForOrigin{Origin: url, QuotaSize: new(200_000.0)}).Call(open(t, browser.Serve(t, site))); err != nil {
			t.Fatal(err)
		}
		full := open(t, url)
		full.want("saved", "save", "slot", "old")
		if got := full.eval(`() => call("save", "slot", Array.from({length: 100_000}, Math.random).join())`); got != "could not write" {
			t.Errorf("the notice is %q", got)
		}
		full.want("saved", "save", "small", "fits")
		if got := full.eval(`async () => (await call("load", "slot", "")).split(",").length`); got != "100000" {
			t.Errorf("the visit's save has %s numbers", got)
		}
		open(t, url).want("old", "load", "slot", "")
	})

	run("blocked storage is reported, and saves last for the visit", func(t *testing.T, _ string) {
		url := browser.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Security-Policy", "sandbox allow-scripts") // as in a sandboxed iframe
			w.Header().Set("Access-Control-Allow-Origin", "*")
			site.ServeHTTP(w, r)
		}))
		blocked := open(t, url, `BroadcastChannel = function () { throw new DOMException("", "SecurityError") }`) // as in Firefox
		blocked.want("could not write", "save", "slot", "one")
		blocked.want("one", "load", "slot", "")
		open(t, url+"?dir=/tmp/run").want("saved", "save", "slot", "needs no storage")
	})
}

// kill ends the tab's process, with no pagehide event.
func (b tab) kill() {
	b.t.Helper()
	crashed := b.Timeout(browser.Patience).WaitEvent(&proto.InspectorTargetCrashed{})
	go proto.PageCrash{}.Call(b) //nolint:errcheck // there is never an answer
	crashed()
}
