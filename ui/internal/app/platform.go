package app

import (
	"context"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

// Platform is what the page needs from a browser.
type Platform interface {
	// Go runs work in the background. Only one piece of work runs at a time,
	// until it blocks, so the page's state needs no lock.
	Go(work func())
	// Sleep blocks for d, or until ctx ends.
	Sleep(ctx context.Context, d time.Duration)
	// Uptime is a clock that the user cannot set.
	Uptime() time.Duration
	// Fetch sends a request to url. A url that starts with "/" is the tab's server.
	Fetch(ctx context.Context, url string, r wire.Request) (wire.Response, error)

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
	// FirstVisit reports true only the first time it is asked on a history entry.
	FirstVisit() bool
	// Parameter and SetParameter read and change its query. Setting "" removes one.
	Parameter(name string) string
	SetParameter(name, value string)
	SetRootAttribute(name, value string)
	SetTitle(title string)

	FormatClock(t time.Time, language, zone string) string
	FormatMoney(cents int64, language, currency string) string
}
