// Package assets compiles every file of this folder into the program.
package assets

import "embed"

// Files is the folder.
//
//go:embed *
var Files embed.FS
