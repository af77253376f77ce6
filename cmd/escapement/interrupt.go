package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// interruptible turns Ctrl-C into a cancelled context, so that a command can stop without leaving half-written files.
func interruptible() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
}
