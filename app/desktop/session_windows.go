package desktop

import (
	"math/bits"
	"syscall"

	"github.com/escapement/escapement/app"
)

// watchSession saves when Windows logs off or shuts down. SDL2 does not pass on
// WM_ENDSESSION, and the process may be ended as soon as that is answered, so our
// own window procedure goes in front of SDL's.
func (p *platform) watchSession() {
	const (
		wmEndSession = 0x16
		gwlpWndProc  = ^uintptr(3) // -4
	)
	info, err := p.window.GetWMInfo()
	if err != nil { // the video driver is one that has no window
		return
	}
	user32 := syscall.NewLazyDLL("user32.dll")
	callWindowProc := user32.NewProc("CallWindowProcW")
	var sdlProc uintptr
	ours := syscall.NewCallback(func(window, message, wParam, lParam uintptr) uintptr {
		if uint32(message) == wmEndSession && wParam != 0 { // 0 means that it was called off
			p.setup.Saver.SaveBeforeKill()
			p.emit(app.Event{Kind: app.CloseRequested}) // an installer that sends it waits for us to end
			p.Wake()
		}
		result, _, _ := callWindowProc.Call(sdlProc, window, message, wParam, lParam)
		return result
	})
	setter := "SetWindowLongPtrW"
	if bits.UintSize == 32 {
		setter = "SetWindowLongW"
	}
	sdlProc, _, _ = user32.NewProc(setter).Call(uintptr(info.GetWindowsInfo().Window), gwlpWndProc, ours)
}
