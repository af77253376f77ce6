// Package hidden lets a public type have methods that only the framework's own packages can call.
//
// The type's package declares those methods on an unexported wrapper, and the type embeds [Methods] of that wrapper under an
// unexported alias:
//
//	type Graph struct {
//		hiddenMethods //lint:ignore U1000 hidden.Of uses it
//		...
//	}
//
//	type hiddenMethods = hidden.Methods[hiddenGraph]
//
//	type hiddenGraph struct{ Public *Graph }
//
// Another package then writes hidden.Of(graph).OnlineSeats(), which the compiler checks like any call. A title cannot, since it
// cannot import this package.
package hidden

// Methods tells [Of] the wrapper's type. It holds nothing, so a zero value or a copy of the public type needs no care.
type Methods[Wrapper any] struct{}

func (Methods[Wrapper]) wrappedBy(Wrapper) {}

type wrappable[T, Wrapper any] interface {
	*T
	wrappedBy(Wrapper)
}

// Of returns public in its wrapper.
func Of[T any, Wrapper ~struct{ Public *T }, P wrappable[T, Wrapper]](public P) Wrapper {
	return Wrapper{Public: public}
}
