package play

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

// selection is the exchange that is open, laid out once it is complete.
type selection struct {
	*frames.Exchange
	frame             string // the response
	request, response []frames.OutlineLine
	laidOut           bool
}

func (s *selection) layOut() {
	if !s.laidOut {
		s.frame = s.Response.Frame()
		s.request, s.response, s.laidOut = frames.Outline(s.Request.Body), frames.Outline(s.frame), !s.Pending
	}
}

// headOf is the selector of the button that opens and closes an exchange.
func headOf(e *frames.Exchange) string { return fmt.Sprintf("#exchange-%d .exchange-head", e.N) }

// follow opens a new exchange, unless the user is studying another.
func (p *Playground) follow(e *frames.Exchange) {
	if p.openApp() != nil && e.Method == "resources/read" {
		return // the App polls, which would soon hide the call that it made
	}
	if !p.pinned && (p.selection == nil || !p.app.Platform.InUse("#frames-body")) {
		p.open(p.visit, e, false)
	}
}

// show opens the exchange that the user has just caused.
func (p *Playground) show(v *visit, e *frames.Exchange) {
	v.pinned = false
	p.open(v, e, true)
}

// showListing brings the newest exchange into view once the tools have been listed.
func (p *Playground) showListing() {
	v := p.visit
	p.app.Go(func() {
		if v.listing != nil {
			p.app.Platform.Wait(v.listing)
		}
		if log := v.conn.Client.Log.Exchanges; len(log) > 0 && v == p.visit {
			newest := log[len(log)-1]
			p.show(v, newest)
			p.app.Redraw()
			p.app.Platform.Reveal(headOf(newest))
		}
	})
}

// pick opens the exchange that the user asked for, and keeps it open.
func (p *Playground) pick(e *frames.Exchange) {
	p.pinned = true
	p.open(p.visit, e, true)
}

// open selects e. With scroll, the panels move to it and to its effect. Without,
// only the board does, for another client's change and unless it is in use.
func (p *Playground) open(v *visit, e *frames.Exchange, scroll bool) {
	s := &selection{Exchange: e}
	v.selection = s
	p.app.Go(func() {
		if v.selection != s {
			return
		}
		if scroll {
			p.app.Redraw()
			p.app.Platform.ScrollPanel(fmt.Sprintf("#exchange-%d", e.N))
		}
		watched := e.Client != "" && !effectOf(e).IsZero()
		if watched && v.conn.Live.Board != nil && v.conn.Live.Board.Version < e.After {
			v.conn.Live.Refresh() // the feed came first, and the ticket has yet to change lane
		}
		const changed = "#board [data-changed]"
		p.app.Redraw()
		switch {
		case v.selection != s:
		case scroll:
			p.app.Platform.ScrollPanel(changed)
		case watched:
			p.app.Platform.ScrollIdlePanel(changed)
		}
	})
}

// dropStaleSelection closes an exchange that has left the log.
func (v *visit) dropStaleSelection() {
	if v.selection != nil && !slices.Contains(v.conn.Client.Log.Exchanges, v.selection.Exchange) {
		v.selection, v.pinned = nil, false
	}
	if !slices.Contains(v.conn.Client.Log.Exchanges, v.lastCall) {
		v.lastCall = nil
	}
	maps.DeleteFunc(v.answers, func(_ string, e *frames.Exchange) bool { return !slices.Contains(v.conn.Client.Log.Exchanges, e) })
}
