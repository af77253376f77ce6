package loader

import (
	"fmt"
	"reflect"
)

// Handle stands for an asset that may not be in yet. The zero value never is.
type Handle[T any] struct{ request *request }

// Load asks for the file at path as a T, to be held by g. It returns at once, and
// asking again costs only a look-up. If another group has the asset, so has the handle.
func Load[T any](g *Group, path string) Handle[T] {
	return Handle[T]{g.request(path, typeOf[T]())}
}

// Get returns the asset. It is nil until that is in, if it failed, and after its
// group is released. A hot reload changes images, fonts, sheets and maps in place;
// for other types it gives Get a new value.
func (h Handle[T]) Get() *T {
	r := h.request
	if r == nil || !r.resolved || r.err != nil || r.groupReleased() {
		return nil
	}
	if value, ok := r.asset.value.(*T); ok {
		return value
	}
	value, _ := r.asset.alternate.(*T)
	return value
}

// Err returns why the asset failed to load, or nil.
func (h Handle[T]) Err() error {
	if h.request == nil {
		return nil
	}
	return h.request.err
}

// A request is a wish for one file, by a group or by an asset that needs it.
type request struct {
	key  key
	want reflect.Type // the pointer type, or nil for whatever the file is

	group    *Group // who asks: either this
	parent   *job   // or this
	inFolder bool   // it was found in a folder, so it may well be no asset
	size     int64  // of the file, if that is known

	asset    *asset
	resolved bool
	err      error
}

func (r *request) groupReleased() bool { return r.group != nil && r.group.released }

// lacksAlternate reports whether r wants the asset's second type, which was not made when the file was decoded.
func (r *request) lacksAlternate() bool {
	d := r.asset.decoder.alternate
	return d != nil && r.want == d.makes && r.asset.alternate == nil
}

// checkType returns an error if the asset, which is in, is not of the wanted type.
func (r *request) checkType() error {
	a := r.asset
	if r.want == nil || r.want == reflect.TypeOf(a.value) || r.want == reflect.TypeOf(a.alternate) {
		return nil
	}
	return loadError(r.key.path, fmt.Errorf("it is %s, not %s", a.decoder.name, typeName(r.want)))
}
