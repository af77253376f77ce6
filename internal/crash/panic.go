// Package crash carries a panic from the goroutine where it happened to the one
// that reports it.
package crash

import (
	"fmt"
	"runtime/debug"
)

// Panic is a recovered panic, with the stack that it was raised on.
type Panic struct {
	Value   any // what was passed to panic
	Message string
	Stack   []byte
}

// Error includes the stack, so that nothing is lost if nobody recovers p.
func (p *Panic) Error() string { return fmt.Sprintf("panic: %s\n\n%s", p.Message, p.Stack) }

// Catch is deferred to stop a panic and store it in into, unless one is there
// already. A panic that was caught before and raised again keeps its first stack.
func Catch(into **Panic) {
	value := recover()
	if value == nil || *into != nil {
		return
	}
	if p, again := value.(*Panic); again {
		*into = p
		return
	}
	*into = &Panic{Value: value, Message: fmt.Sprint(value), Stack: debug.Stack()}
}
