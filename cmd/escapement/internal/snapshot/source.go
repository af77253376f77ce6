package snapshot

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/escapement/escapement/cmd/escapement/internal/command"
)

// A source is a folder that holds the whole framework.
type source struct {
	dir string
	origin
}

// An origin says where a snapshot came from. It is committed with the title, so it holds no password or local path.
type origin struct {
	URL     string `json:"url,omitempty"`
	Version string `json:"version"`
}

// locate finds the framework. What it has to fetch goes into the folder scratch.
func locate(ctx context.Context, framework, scratch string) (source, error) {
	if framework != "" {
		return fromFlag(ctx, framework, scratch)
	}
	// Only a tool that was installed with go install ...@VERSION has a checksum.
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == Module && info.Main.Sum != "" {
		return fromModuleCache(ctx, info.Main, scratch)
	}
	for _, place := range []func() (string, error){os.Getwd, os.Executable} {
		if path, err := place(); err == nil {
			if dir, ok := Above(path, isCheckout); ok {
				return fromCheckout(ctx, dir), nil
			}
		}
	}
	return source{}, errors.New("cannot find the framework, since the tool was not installed at a version and is not running in a checkout: name one with --framework DIR, or --framework GIT-URL")
}

var gitURL = regexp.MustCompile(`^\w[\w+]*://|^[\w.-]+@[\w.-]+:`)

func fromFlag(ctx context.Context, framework, scratch string) (source, error) {
	switch {
	case isFramework(framework):
		return fromCheckout(ctx, framework), nil
	case gitURL.MatchString(framework):
		return fromGit(ctx, framework, scratch)
	case exists(framework, "HEAD"): // a bare repository
		path, err := filepath.Abs(framework)
		if err != nil {
			return source{}, err
		}
		from, err := fromGit(ctx, path, scratch)
		from.URL = ""
		return from, err
	case !exists(framework):
		return source{}, fmt.Errorf("--framework %s is neither a folder nor a git URL", framework)
	}
	return source{}, fmt.Errorf("--framework %s is not the framework: it has no go.mod for %s", framework, Module)
}

func fromCheckout(ctx context.Context, dir string) source {
	version := ""
	if exists(dir, ".git") { // or git would describe a repository around it
		version, _ = command.Output(ctx, dir, nil, "git", "describe", "--tags", "--always", "--dirty")
	}
	return source{dir, origin{Version: cmp.Or(version, "unversioned")}}
}

func fromGit(ctx context.Context, address, scratch string) (source, error) {
	shown := address
	if u, err := url.Parse(address); err == nil && u.User != nil && strings.HasPrefix(u.Scheme, "http") {
		u.User = nil
		shown = u.String()
	}
	repository, ref, _ := strings.Cut(address, "#")
	for _, args := range [][]string{
		{"init", "--quiet"},
		{"fetch", "--quiet", "--depth=1", "--", repository, cmp.Or(ref, "HEAD")},
		{"-c", "core.autocrlf=false", "checkout", "--quiet", "FETCH_HEAD"},
	} {
		if _, err := command.Output(ctx, scratch, nil, "git", args...); err != nil {
			return source{}, fmt.Errorf("cannot fetch %s: %w", shown, err)
		}
	}
	if !isFramework(scratch) {
		return source{}, fmt.Errorf("%s is not the framework: it has no go.mod for %s", shown, Module)
	}
	commit, err := command.Output(ctx, scratch, nil, "git", "rev-parse", "HEAD")
	return source{scratch, origin{shown, commit}}, err
}

// fromModuleCache looks in the cache before it asks go to download, since the proxy settings that the tool was installed with
// may no longer be set.
func fromModuleCache(ctx context.Context, tool debug.Module, scratch string) (source, error) {
	from := origin{Version: tool.Version}
	cache, err := command.Output(ctx, scratch, nil, "go", "env", "GOMODCACHE")
	if err != nil {
		return source{}, err
	}
	version, err := module.EscapeVersion(tool.Version)
	if dir := filepath.Join(cache, Module+"@"+version); err == nil && isFramework(dir) {
		return source{dir, from}, nil
	}

	// No checksum database knows an unpublished module, but the tool knows its own sum.
	answer, err := command.Output(ctx, scratch, []string{"GOWORK=off", "GONOSUMDB=" + Module}, "go", "mod", "download", "-json", Module+"@"+tool.Version)
	var got struct{ Dir, Sum, Error string }
	if unread := json.Unmarshal([]byte(answer), &got); got.Error != "" {
		err = errors.New(got.Error)
	} else if err = cmp.Or(err, unread); err == nil && got.Sum != tool.Sum {
		err = errors.New("it has changed since the tool was installed")
	}
	if err != nil {
		return source{}, fmt.Errorf("cannot get %s of the framework, so name a copy with --framework: %w", tool.Version, err)
	}
	return source{got.Dir, from}, nil
}

func isFramework(dir string) bool {
	data, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	return err == nil && modfile.ModulePath(data) == Module
}

// isCheckout reports whether dir is the whole framework, and not just a snapshot of it.
func isCheckout(dir string) bool { return exists(dir, "cmd", "escapement") && isFramework(dir) }

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}

// Above returns the first folder for which wanted is true, from the absolute path dir up through its parents.
func Above(dir string, wanted func(dir string) bool) (string, bool) {
	for !wanted(dir) {
		if dir == filepath.Dir(dir) {
			return "", false
		}
		dir = filepath.Dir(dir)
	}
	return dir, true
}
