//go:build !windows

package desktop

func (*platform) deviceStateReader() func() deviceState {
	return func() deviceState { return deviceWorking }
}
