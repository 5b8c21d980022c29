// Package platform says what the page needs from a browser, so that the rest of
// the page can be tested without one.
package platform

import (
	"context"
	"io"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

// StoragePrefix starts every key that the page keeps in localStorage.
const StoragePrefix = "tizon:"

// Platform is the browser that runs the page.
type Platform interface {
	Device

	// Go runs work in the background. Only one piece of work runs at a time,
	// until it blocks, so the page's state needs no lock.
	Go(work func())
	// Sleep blocks for d, or until ctx ends.
	Sleep(ctx context.Context, d time.Duration)
	// Wait blocks until done is closed.
	Wait(done <-chan struct{})
	// Uptime is a clock that the user cannot set.
	Uptime() time.Duration
	// Fetch sends a request to url. A url that starts with "/" is the tab's server.
	// It returns once the status and headers have arrived. Reading body blocks until
	// more of it does, and fails after ctx has ended, which closes the connection.
	Fetch(ctx context.Context, url string, r frames.Request) (head frames.Response, body io.Reader, err error)

	// Load and Store keep a value across visits. Storing "" forgets it.
	Load(key string) string
	Store(key, value string)
	Copy(text string) error
	Download(name, mediaType, content string)
	// Reveal scrolls to an element once the page is drawn; Focus also focuses it.
	Reveal(selector string)
	Focus(selector string)
	// JumpTo focuses an element and scrolls it to the top of the window.
	JumpTo(selector string)
	// ScrollPanel is Reveal for the enclosing [data-scroll] alone: the page stays.
	ScrollPanel(selector string)
	// ScrollIdlePanel is ScrollPanel, unless the panel is in use by the time it is drawn.
	ScrollIdlePanel(selector string)
	// ScrollToTop returns the window and an element to their start, at once.
	ScrollToTop(selector string)
	// InUse reports whether the user has scrolled an element, or it holds the focus
	// or selected text.
	InUse(selector string) bool
	// Hidden reports whether the page is out of sight.
	Hidden() bool
	// Address is what the address bar holds.
	Address() string
	// SetAddress changes the address bar without loading anything.
	SetAddress(url string)
	// PushAddress is SetAddress in a new entry of the history, and Back returns to the
	// entry before, as the browser's button does.
	PushAddress(url string)
	Back()
	// FirstVisit reports true only the first time it is asked on a history entry.
	FirstVisit() bool
	// CameBack reports whether the page was loaded by Back or Forward.
	CameBack() bool
	// Parameter and SetParameter read and change its query. Setting "" removes one.
	Parameter(name string) string
	SetParameter(name, value string)
	SetRootAttribute(name, value string)
	SetTitle(title string)
	// Theme returns "light" or "dark", whichever the page is shown in.
	Theme() string

	// ListenToFrame calls receive, which must not block, with each message from the
	// iframe with that id, until ctx ends. PostToFrame sends it one. Both speak JSON.
	ListenToFrame(ctx context.Context, id string, receive func(message string))
	PostToFrame(id, message string)

	// NewPKCE returns a random verifier and its S256 challenge. A page served over plain
	// HTTP, other than from this machine, cannot make them.
	NewPKCE() (verifier, challenge string, ok bool)

	FormatClock(t time.Time, language, zone string) string
	FormatMoney(cents int64, language, currency string) string
}

// Device is a tablet's speaker, screen and time zone. What
// a browser lacks or forbids is left undone.
type Device interface {
	// ExpectSound makes each tap turn the speaker on, since some browsers allow
	// that only during a tap.
	ExpectSound(on bool)
	// Chime sounds once. Muted reports that it would not be heard, because
	// nobody has touched the page since it loaded.
	Chime()
	Muted() bool
	// FillScreen enters or leaves full screen, in which the screen stays lit.
	FillScreen(on bool)
	// OnLeaveFullScreen calls f when the browser leaves full screen.
	OnLeaveFullScreen(f func())
	// WatchList calls f, whenever they may have changed, with how many of an element's
	// first and last children are cut off by its edges or the window's.
	WatchList(selector string, f func(before, after int))
	// Zones returns the device's time zone and the names of all that it knows.
	Zones() (own string, all []string)
}

// Yielder returns a function for a long loop to call often. Whenever the loop has
// run for 25 ms, it lets the browser draw and handle input.
func Yielder(p Platform) func() {
	const longest = 25 * time.Millisecond
	since := p.Uptime()
	return func() {
		if p.Uptime()-since > longest {
			p.Sleep(context.Background(), 0)
			since = p.Uptime()
		}
	}
}
