package signaling

import (
	"net"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestACodeIsShortTextInCapitals(t *testing.T) {
	for typed, want := range map[string]string{
		" test\n": "TEST", "Café 2": "CAFÉ 2", strings.Repeat("é", 32): strings.Repeat("É", 32),
		"": "", " ": "", "a\nb": "", "a\xff": "", "a\u202e": "", strings.Repeat("a", 33): "",
	} {
		if got, valid := Code(typed); valid != (want != "") || valid && got != want {
			t.Errorf("%q gives %q, %v", typed, got, valid)
		}
	}
}

// FuzzReceive reads any stream. Each message is bounded, and a valid code in it is text and stays valid.
func FuzzReceive(f *testing.F) {
	f.Add([]byte(`{"version":1,"request":"host","title":"Moths","code":"test"}` + "\n{}\n"))
	f.Add([]byte(`{"servers":[{"url":"turn:127.0.0.1","user":"a"}],"refusal":"full"}`))
	f.Add([]byte(`{"sdp":"` + strings.Repeat("a", MaxMessage) + `"}`))
	f.Fuzz(func(t *testing.T, stream []byte) {
		ours, theirs := net.Pipe()
		go func() {
			_, _ = theirs.Write(stream)
			theirs.Close()
		}()
		conn := NewConn(t.Context(), ours)
		for m, err := conn.Receive(); err == nil; m, err = conn.Receive() {
			if utf8.RuneCountInString(m.SDP+m.Candidate+m.Title) > MaxMessage-len(`{"sdp":""}`) {
				t.Errorf("a message has %d bytes of SDP", len(m.SDP))
			}
			code, valid := Code(m.Code)
			if again, stillValid := Code(code); valid && (!stillValid || again != code || strings.ContainsFunc(code, unicode.IsControl)) {
				t.Errorf("the code %q is %q, and then %q", m.Code, code, again)
			}
		}
	})
}
