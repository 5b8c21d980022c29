package logview

import (
	"slices"
	"strconv"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/callview"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

// Selection decides which exchange of a log is open. The newest is, unless the reader has
// picked one or is busy with the panel.
type Selection struct {
	// Opened, if set, runs in the background for each exchange that opens. Asked says that
	// the reader caused or picked it, so panels may scroll to it.
	Opened func(e *frames.Exchange, asked bool)

	// ShowsMeta is given to each exchange that opens. See [callview.Call].
	ShowsMeta bool

	app    *app.App
	client *client.Client
	notes  callview.Notes
	call   *callview.Call
	pinned bool // the reader picked the open exchange, so new ones leave it open
}

// NewSelection returns a selection from a client's log, with nothing open.
func NewSelection(a *app.App, c *client.Client, notes callview.Notes) *Selection {
	return &Selection{app: a, client: c, notes: notes}
}

// Row is the selector of an exchange in the list.
func Row(e *frames.Exchange) string { return "#exchange-" + strconv.Itoa(e.N) }

// Head is the selector of the button that opens and closes it.
func Head(e *frames.Exchange) string { return Row(e) + " .exchange-head" }

// Current returns the open exchange, or nil. One that has left the log is no longer open.
func (s *Selection) Current() *frames.Exchange {
	if s.call != nil && !s.InLog(s.call.Exchange) {
		s.Clear()
	}
	if s.call == nil {
		return nil
	}
	return s.call.Exchange
}

// InLog reports whether the log still holds an exchange.
func (s *Selection) InLog(e *frames.Exchange) bool { return slices.Contains(s.client.Log.Exchanges, e) }

// Pinned reports whether the reader has picked the open exchange.
func (s *Selection) Pinned() bool { return s.pinned }

// Unpin lets the next exchange replace the one that the reader picked.
func (s *Selection) Unpin() { s.pinned = false }

// Clear closes the open exchange.
func (s *Selection) Clear() { s.call, s.pinned = nil, false }

// Follow opens a new exchange without scrolling, unless the reader is studying another.
func (s *Selection) Follow(e *frames.Exchange) {
	if !s.pinned && (s.call == nil || !s.app.Platform.InUse("#frames-body")) {
		s.open(e, false)
	}
}

// Show opens the exchange that the reader has just caused.
func (s *Selection) Show(e *frames.Exchange) {
	s.pinned = false
	s.open(e, true)
}

// Pick opens the exchange that the reader asked for, and keeps it open.
func (s *Selection) Pick(e *frames.Exchange) {
	s.pinned = true
	s.open(e, true)
}

func (s *Selection) open(e *frames.Exchange, asked bool) {
	call := callview.New(e, s.notes)
	call.ShowsMeta, call.OnNote = s.ShowsMeta, func() { s.pinned = true }
	s.call = call
	s.app.Go(func() {
		if s.call != call {
			return
		}
		s.app.Redraw()
		if asked {
			s.app.Platform.ScrollPanel(Row(e))
		}
		if s.Opened != nil {
			s.Opened(e, asked)
		}
	})
}
