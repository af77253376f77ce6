package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/escapement/escapement/cmd/escapement/internal/starter"
)

const frameworkUsage = "take the framework from `DIR|GIT-URL`; a URL may end in #TAG, #BRANCH or #COMMIT"

func newTitle(flags *flag.FlagSet, args []string, stdout, _ io.Writer) error {
	var o starter.Options
	names := starter.Templates()
	templates := strings.Join(names[:len(names)-1], ", ") + " or " + names[len(names)-1]
	flags.StringVar(&o.Title, "title", "", "the `TEXT` that players see; the default is the folder's name")
	flags.StringVar(&o.Module, "module", "", "the Go module's `PATH`; the default is example.com/ and the folder's name")
	flags.StringVar(&o.Template, "template", names[0], "the `NAME` of the game to start from: "+templates+"; the default is the first")
	flags.StringVar(&o.Framework, "framework", "", frameworkUsage)
	folders, err := parse(flags, args)
	switch {
	case err != nil:
		return err
	case len(folders) != 1 || folders[0] == "":
		return usageError{errors.New("name one folder for the title")}
	case !slices.Contains(names, o.Template):
		return usageError{fmt.Errorf("there is no template %q: choose %s", o.Template, templates)}
	}
	o.Dir = folders[0]

	ctx, stop := interruptible()
	defer stop()
	if err := starter.New(ctx, o); err != nil {
		return err
	}
	_, err = fmt.Fprintf(stdout, "Made %s. To play it:\n\n    cd %s && make run\n", o.Dir, shellWord(o.Dir))
	return err
}

// shellWord quotes a path, if it needs that to be pasted into a shell.
func shellWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if regexp.MustCompile(`^[\w./-]+$`).MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
