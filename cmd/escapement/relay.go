package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net/netip"
	"os"
	"strings"

	"github.com/escapement/escapement/cmd/escapement/internal/relay"
)

func runRelay(flags *flag.FlagSet, args []string, stdout, stderr io.Writer) error {
	var c relay.Config
	flags.StringVar(&c.Listen, "listen", "", "listen at `ADDR`, such as :7000, with TCP for room codes and UDP for STUN and TURN")
	flags.TextVar(&c.PublicIP, "public-ip", netip.Addr{}, "the `IP` at which players reach this machine, if it is behind a NAT")
	flags.BoolVar(&c.AllowPrivate, "allow-private", false, "let TURN forward to private, loopback and link-local addresses")
	flags.StringVar(&c.TURN, "turn", "", "use the standard TURN server at `URL` in place of the relay's own")
	secretFile := flags.String("turn-secret-file", "", "the `FILE` that holds the secret shared with that server")
	others, err := parse(flags, args)
	switch {
	case err != nil:
		return err
	case len(others) > 0:
		return usageError{fmt.Errorf("unexpected argument %q", others[0])}
	case c.Listen == "":
		return usageError{errors.New("--listen is needed")}
	case (c.TURN == "") != (*secretFile == ""):
		return usageError{errors.New("--turn and --turn-secret-file go together")}
	}
	if c.TURN != "" {
		secret, err := os.ReadFile(*secretFile)
		if err != nil {
			return err
		}
		if c.Secret = strings.TrimSpace(string(secret)); c.Secret == "" {
			return fmt.Errorf("%s is empty", *secretFile)
		}
	}
	ctx, stop := interruptible()
	defer stop()
	server, err := relay.Start(c)
	if err != nil {
		return err
	}
	defer server.Close()
	if ip := server.Address.Addr(); c.TURN == "" && !c.AllowPrivate && !ip.IsLoopback() && !relay.IsPublic(ip) {
		fmt.Fprintf(stderr, "escapement relay: %s is not a public address: give --public-ip, or --allow-private for a local network\n", ip)
	}
	fmt.Fprintf(stdout, "listening at http://%s, with STUN and TURN at %s\n", server.Address, server.TURN)
	<-ctx.Done()
	return nil
}
