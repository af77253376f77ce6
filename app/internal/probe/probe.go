// Package probe lets apptest look inside a running app, without that being part of its API.
package probe

import (
	"image"

	"github.com/escapement/escapement/internal/host"
	"github.com/escapement/escapement/states"
)

// App is the inside of an app. It may be used only while the app is waiting.
type App struct {
	*host.Services
	Machine    host.Machine[*states.Frame]
	Screenshot func() (*image.NRGBA, error)
}

// Watcher is a platform that is shown the app, once that has been put together.
type Watcher interface{ Watch(App) }
