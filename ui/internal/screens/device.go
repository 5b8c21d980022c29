package screens

// device is what the screens need from a tablet beyond the app's platform. What
// a browser lacks or forbids is left undone.
type device interface {
	// ExpectSound has each tap ready the speaker, which some browsers allow at no
	// other time.
	ExpectSound(on bool)
	// Chime sounds once. Muted reports that it would not be heard, because
	// nobody has touched the page since it loaded.
	Chime()
	Muted() bool
	// FillScreen enters or leaves full screen, in which the screen stays lit.
	FillScreen(on bool)
	// OnLeaveFullScreen calls f when the browser leaves full screen.
	OnLeaveFullScreen(f func())
	// Zones returns the device's time zone and the names of all that it knows.
	Zones() (own string, all []string)
}
