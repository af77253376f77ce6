package main

import (
	"errors"
	"flag"
	"io"

	"github.com/escapement/escapement/cmd/escapement/internal/addstate"
)

func add(flags *flag.FlagSet, args []string, stdout, _ io.Writer) error {
	o := addstate.Options{Dir: "."}
	flags.BoolVar(&o.Overlay, "overlay", false, "open over the state that it is reached from, and return to that")
	flags.StringVar(&o.From, "from", "", "reach it from `STATE`; the default is a row of Menu")
	words, err := parse(flags, args)
	if err != nil {
		return err
	}
	if len(words) != 2 || words[0] != "state" {
		return usageError{errors.New(`say "state" and one name, as in: escapement add state Shop`)}
	}
	o.Name = words[1]

	_, stop := interruptible() // ignore Ctrl-C: the work is short, and must not be left half done
	defer stop()
	summary, err := addstate.Run(o)
	if err != nil {
		return err
	}
	_, err = io.WriteString(stdout, summary)
	return err
}
