package desktop

/*
typedef const char *(*get_string)(unsigned);

static const char *gl_renderer(void *glGetString) { return ((get_string)glGetString)(0x1F01); }
*/
import "C"

import (
	"fmt"
	"image"
	"runtime"
	"slices"
	"strings"

	"github.com/veandco/go-sdl2/sdl"
)

// openRenderer makes a hidden window with the fastest renderer that works, or the
// one that SDL_RENDER_DRIVER names.
func (p *platform) openRenderer(bounds image.Rectangle) error {
	named := strings.ToLower(sdl.GetHint(sdl.HINT_RENDER_DRIVER))
	if named == "" && runtime.GOOS == "windows" {
		// SDL would try Direct3D 9 first, which loses its device whenever the screen is
		// locked. It still goes on to the others if this one fails.
		sdl.SetHint(sdl.HINT_RENDER_DRIVER, "direct3d11")
	}
	if named != "software" {
		_ = sdl.GLSetAttribute(sdl.GL_DEPTH_SIZE, 0) // SDL would ask for a depth buffer, and never use it
		// Without its flag, the OpenGL renderer would destroy the window and make another.
		openGL := named == "opengl" || named == "" && runtime.GOOS == "linux"
		err := p.create(bounds, flagIf(openGL, sdl.WINDOW_OPENGL), sdl.RENDERER_ACCELERATED)
		// OpenGL that is itself software draws 2D at less than half the speed of SDL's own.
		if err == nil && (named != "" || !p.emulatesOpenGL()) {
			return nil
		}
		p.setup.Log.Info("there is no graphics card to draw with", "cause", err)
		p.closeRenderer()
	}
	if driver, _ := sdl.GetCurrentVideoDriver(); driver == "x11" {
		sdl.SetHint(sdl.HINT_FRAMEBUFFER_ACCELERATION, "0") // or it would present through OpenGL
	}
	sdl.SetHintWithPriority(sdl.HINT_RENDER_DRIVER, "software", sdl.HINT_OVERRIDE)
	return p.create(bounds, 0, sdl.RENDERER_SOFTWARE)
}

func (p *platform) create(at image.Rectangle, windowFlags, rendererFlags uint32) (err error) {
	windowFlags |= sdl.WINDOW_RESIZABLE | sdl.WINDOW_ALLOW_HIGHDPI | sdl.WINDOW_HIDDEN |
		flagIf(p.setup.Window.Fullscreen, sdl.WINDOW_FULLSCREEN_DESKTOP)
	p.window, err = sdl.CreateWindow(p.setup.Title, int32(at.Min.X), int32(at.Min.Y), int32(at.Dx()), int32(at.Dy()), windowFlags)
	if err != nil {
		return fmt.Errorf("opening the window: %w", err)
	}
	if p.renderer, err = sdl.CreateRenderer(p.window, -1, rendererFlags); err != nil {
		return fmt.Errorf("opening a renderer: %w", err)
	}
	version := linkedSDL()
	p.setup.Log.Info("window", "renderer", p.rendererName(), "sdl", fmt.Sprintf("%d.%d.%d", version.Major, version.Minor, version.Patch))
	return nil
}

func (p *platform) closeRenderer() {
	if p.renderer != nil {
		_ = p.renderer.Destroy()
	}
	if p.window != nil {
		_ = p.window.Destroy()
	}
	p.renderer, p.window = nil, nil
}

func (p *platform) rendererName() string {
	info, _ := p.renderer.GetInfo()
	return info.Name
}

func (p *platform) emulatesOpenGL() bool {
	if !strings.HasPrefix(p.rendererName(), "opengl") {
		return false
	}
	getString := sdl.GLGetProcAddress("glGetString")
	if getString == nil {
		return false
	}
	name := C.GoString(C.gl_renderer(getString))
	emulators := []string{"llvmpipe", "softpipe", "Software Rasterizer", "SwiftShader"}
	return slices.ContainsFunc(emulators, func(emulator string) bool { return strings.Contains(name, emulator) })
}

// waitsForDisplay is false for the software renderer, which only imitates vsync with a coarse sleep.
func (p *platform) waitsForDisplay() bool { return p.rendererName() != "software" }
