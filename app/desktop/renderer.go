package desktop

import (
	"fmt"
	"runtime"

	"github.com/veandco/go-sdl2/sdl"
)

func expectsOpenGL() bool {
	driver := sdl.GetHint(sdl.HINT_RENDER_DRIVER)
	return driver == "opengl" || driver == "" && runtime.GOOS == "linux"
}

// openRenderer takes the first that works. SDL tries the accelerated ones first,
// unless SDL_RENDER_DRIVER names one.
func (p *platform) openRenderer() (err error) {
	if p.renderer, err = sdl.CreateRenderer(p.window, -1, 0); err != nil {
		p.setup.Log.Warn("no accelerated renderer: drawing in software", "cause", err)
		sdl.SetHintWithPriority(sdl.HINT_RENDER_DRIVER, "software", sdl.HINT_OVERRIDE)
		p.renderer, err = sdl.CreateRenderer(p.window, -1, sdl.RENDERER_SOFTWARE)
	}
	if err != nil {
		return fmt.Errorf("opening a renderer: %w", err)
	}
	info, _ := p.renderer.GetInfo()
	var version sdl.Version
	sdl.GetVersion(&version)
	p.setup.Log.Info("window", "renderer", info.Name, "sdl", fmt.Sprintf("%d.%d.%d", version.Major, version.Minor, version.Patch))
	return nil
}

// waitsForDisplay is false for the software renderer, which only imitates vsync with a coarse sleep.
func (p *platform) waitsForDisplay() bool {
	info, err := p.renderer.GetInfo()
	return err == nil && info.Flags&sdl.RENDERER_SOFTWARE == 0
}
