package loader

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/escapement/escapement/internal/assetfile"
)

// Decoder reads files of a title's own type. Put it in [Config.Decoders].
type Decoder struct {
	makes   reflect.Type
	endings []string
	decode  func(*File) (content, error)
}

// NewDecoder returns a decoder that serves [Load] for T. It also serves
// [Group.Add] for files whose names end in one of endings, such as ".dialog" or
// ".wave.json", in either case. If T is a built-in type, it serves only those.
//
// decode runs on a worker, beside other calls of itself. A panic in it becomes an error.
func NewDecoder[T any](decode func(*File) (*T, error), endings ...string) Decoder {
	d := Decoder{makes: reflect.TypeFor[*T]()}
	for _, ending := range endings {
		d.endings = append(d.endings, strings.ToLower(ending))
	}
	d.decode = func(f *File) (content, error) {
		value, err := decode(f)
		if value == nil && err == nil {
			err = errors.New("its decoder returned nothing")
		}
		return content{value: value, what: describe(d.makes), bytes: int64(len(f.Data))}, err
	}
	return d
}

// File is what a decoder is given. It is good until the decoder returns.
type File struct {
	Path string
	// Data is the whole file, as it is stored. The decoder may keep it.
	Data []byte

	job     *job
	needs   []*request
	steps   []func() error
	sources []string // other files that were read for it
}

// Context is cancelled when nobody wants the asset any more.
func (f *File) Context() context.Context { return f.job.ctx }

// Then adds a last step to decoding. It runs on the main thread once everything
// that [Need] asked for is in, and so should be quick. Its error fails the asset.
func (f *File) Then(step func() error) { f.steps = append(f.steps, step) }

// Need asks for another asset, at a path that is relative to f's folder. The asset
// that is being decoded is in only when this one is, fails if it fails, and keeps
// it alive. The handle is for the main thread: keep it in the asset, or use it in
// [File.Then].
func Need[T any](f *File, path string) Handle[T] {
	return need[T](f, key{path: assetfile.Beside(f.Path, path)})
}

func need[T any](f *File, k key) Handle[T] {
	r := &request{key: k, want: reflect.TypeFor[*T](), parent: f.job}
	f.needs = append(f.needs, r)
	return Handle[T]{r}
}

// decoderFor returns the title's decoder for a request, or nil for the built-in ones.
func (l *Loader) decoderFor(path string, want reflect.Type) (*Decoder, error) {
	var byType *Decoder
	for i := range l.config.Decoders {
		d := &l.config.Decoders[i]
		if want != nil && d.makes != want {
			continue
		}
		if slices.ContainsFunc(d.endings, func(ending string) bool { return strings.HasSuffix(strings.ToLower(path), ending) }) {
			return d, nil
		}
		if byType == nil {
			byType = d
		}
	}
	switch {
	case want == nil || builtinName(want) != "":
		return nil, nil
	case byType == nil:
		return nil, fmt.Errorf("no decoder makes %s: add one with loader.NewDecoder", describe(want))
	}
	return byType, nil
}

// describe names a pointer's type in an error.
func describe(t reflect.Type) string {
	if name := builtinName(t); name != "" {
		return name
	}
	return "a " + t.Elem().String()
}
