//go:build !(js && wasm)

package screens

// noDevice lets the screens render outside a browser.
type noDevice struct{}

func newDevice() device { return noDevice{} }

func (noDevice) ExpectSound(bool)          {}
func (noDevice) Chime()                    {}
func (noDevice) Muted() bool               { return false }
func (noDevice) FillScreen(bool)           {}
func (noDevice) OnLeaveFullScreen(func())  {}
func (noDevice) Zones() (string, []string) { return "", nil }
