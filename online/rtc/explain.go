package rtc

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"

	"github.com/escapement/escapement/internal/signaling"
)

// explain puts a failure to reach a game or a relay into words for a player.
func explain(attempt context.Context, err error, what, address string) error {
	if refusal, ok := errors.AsType[signaling.Refusal](err); ok {
		return refusal
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return fmt.Errorf("the name %q was not found", lookup.Name)
	}
	if _, ok := errors.AsType[*net.AddrError](err); ok {
		return fmt.Errorf("%q is not an address and port", address)
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("the %s at %s has a certificate that this computer does not trust", what, address)
	}
	if attempt.Err() != nil {
		return fmt.Errorf("the %s at %s does not answer", what, address)
	}
	return fmt.Errorf("there is no %s at %s", what, address)
}
