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
	flags.BoolVar(&o.Phase, "phase", false, "make it a phase: a scene that shows the game's world whenever the world says so")
	flags.StringVar(&o.From, "from", "", "reach it from `STATE`; the default is a row of Menu")
	words, err := parse(flags, args)
	if err != nil {
		return err
	}
	if len(words) != 2 || words[0] != "state" {
		return usageError{errors.New(`say "state" and one name, as in: escapement add state Shop`)}
	}
	if o.Phase && o.From != "" {
		return usageError{errors.New("a phase has no --from: the world says when it is on the screen")}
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
