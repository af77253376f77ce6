package main

import (
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/escapement/escapement/cmd/escapement/internal/snapshot"
)

func update(flags *flag.FlagSet, args []string, stdout, _ io.Writer) error {
	framework := flags.String("framework", "", frameworkUsage)
	if rest, err := parse(flags, args); err != nil {
		return err
	} else if len(rest) > 0 {
		return usageError{errors.New("run this in the title's folder, with no arguments")}
	}

	ctx, stop := interruptible()
	defer stop()
	now, changed, err := snapshot.Update(ctx, ".", *framework)
	if err != nil {
		return err
	}
	when := "already"
	if changed {
		when = "now"
	}
	_, err = fmt.Fprintf(stdout, "%s is %s at %s.\n", snapshot.Folder, when, now.Version)
	return err
}
