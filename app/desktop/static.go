//go:build static

package desktop

// That tag makes go-sdl2 link its own SDL 2.0.12, which silently draws no triangles.
var _ int = "escapement needs SDL 2.0.18 or later: build without -tags static"
