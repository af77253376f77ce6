//go:build !linux

package desktop

func replaceOldSDL() {}
