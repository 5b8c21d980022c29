package tables

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
)

const (
	// noticeLife is how long a notice that nobody attends to is kept.
	noticeLife = 24 * time.Hour
	// maxMissed bounds the tickets that a device asks for although it never saw them,
	// because they were ordered and closed while it slept.
	maxMissed     = 100
	askAgainAfter = 5 * time.Second
)

// news finds the cancellations and voids that the waiter has not dismissed. The board
// lists only the last closed tickets, so the device stores which tickets it is watching,
// and asks the server for any that left the board before it learned how they ended.
type news struct {
	stored[watchlist]
	app     *restaurant.App
	client  *client.Client
	changed func() // is called when a ticket that was asked for arrives

	board   *wire.Board          // the last that was followed
	tickets map[int]*wire.Ticket // the watched ones, except those still to be asked for
	asking  bool
	edited  bool // the watchlist has changes to save
}

// A watchlist is kept in the browser as JSON, so its names are stored format.
type watchlist struct {
	// Newest is the highest folio seen, and Version that of the board that first showed it.
	Newest  int           `json:"newest"`
	Version int64         `json:"version"`
	Watched map[int]watch `json:"watched"` // by folio; nil before the first board
}

// A watch is what has been dismissed on one ticket.
type watch struct {
	// Created, in Unix seconds, tells the ticket from one with its folio in another
	// kitchen at the same address. It is 0 for a ticket that has not been seen yet.
	Created      int64 `json:"created"`
	Voids        []int `json:"voids,omitempty"` // indexes in the ticket's voided lines
	Cancellation bool  `json:"cancellation,omitempty"`
	// Settled says that the ticket had closed with nothing left to tell.
	Settled bool `json:"settled,omitempty"`
}

// A loss is what the waiter has yet to be told of one ticket.
type loss struct {
	ticket    *wire.Ticket
	voids     []int       // indexes in the ticket's voided lines
	cancelled []wire.Line // those that a cancellation left undelivered
}

func (l loss) size() int { return len(l.voids) + len(l.cancelled) }

func newNews(a *restaurant.App, changed func()) *news {
	return &news{stored: newStored[watchlist](a, "tables:news"), app: a, client: a.Client, changed: changed, tickets: map[int]*wire.Ticket{}}
}

// losses returns what there is to tell, by folio. It leaves out the void of a line that
// this device is changing, which is most likely its own.
func (n *news) losses() []loss {
	n.follow()
	var losses []loss
	for _, t := range n.tickets {
		l := n.lossOn(t)
		l.voids = slices.DeleteFunc(l.voids, func(i int) bool { return n.app.Pending(restaurant.Line(t.Folio, t.Voided[i].Line)) })
		if l.size() > 0 {
			losses = append(losses, l)
		}
	}
	slices.SortFunc(losses, func(a, b loss) int { return a.ticket.Folio - b.ticket.Folio })
	return losses
}

func (n *news) lossOn(t *wire.Ticket) loss {
	l, w := loss{ticket: t}, n.value.Watched[t.Folio]
	if !t.IsOpen() && n.board.Now.Sub(t.Closed) > noticeLife {
		return l
	}
	for i := range t.Voided {
		if !slices.Contains(w.Voids, i) {
			l.voids = append(l.voids, i)
		}
	}
	if t.State == wire.Cancelled && !w.Cancellation {
		l.cancelled = slices.DeleteFunc(slices.Clone(t.Lines), func(line wire.Line) bool { return line.State == wire.Delivered })
	}
	return l
}

// dismiss stops telling of a loss. What happened to its ticket since it was drawn is still told.
func (n *news) dismiss(l loss) {
	n.follow()
	if t := n.tickets[l.ticket.Folio]; t != nil {
		n.markRead(l)
		n.take(t, false)
		n.saveEdits()
	}
}

// dismissOwnVoid spares the waiter the notice of a void that this device made.
func (n *news) dismissOwnVoid(after *wire.Ticket, a attempt) {
	n.follow()
	for _, i := range slices.Backward(n.lossOn(after).voids) {
		if v := after.Voided[i]; v.Number == a.Line && v.Quantity == a.Quantity && v.Reason == a.Reason {
			n.dismiss(loss{ticket: after, voids: []int{i}})
			return
		}
	}
}

func (n *news) markRead(l loss) {
	w := n.value.Watched[l.ticket.Folio]
	w.Voids, w.Cancellation = append(w.Voids, l.voids...), w.Cancellation || len(l.cancelled) > 0
	n.set(l.ticket.Folio, w)
}

func (n *news) set(folio int, w watch) { n.value.Watched[folio], n.edited = w, true }

func (n *news) forget(folio int) {
	delete(n.value.Watched, folio)
	delete(n.tickets, folio)
	n.edited = true
}

func (n *news) saveEdits() {
	if n.edited {
		n.edited = false
		n.save()
	}
}

// follow takes in the latest board, and what another tab has dismissed.
func (n *news) follow() {
	b, list := n.app.Live.Board, &n.value
	if !n.load() && b == n.board {
		return
	}
	// A board that has gone back is of another kitchen, or of one that was restored.
	fresh := list.Watched == nil || b.Version < list.Version
	if list.Watched == nil {
		list.Watched, n.edited = map[int]watch{}, true
	}
	if fresh {
		list.Newest = 0
	}
	n.board = b
	listed, newest := map[int]bool{}, list.Newest
	for _, tickets := range [][]wire.Ticket{b.Open, b.Recent} {
		for i := range tickets {
			t := &tickets[i]
			n.take(t, fresh)
			listed[t.Folio], newest = true, max(newest, t.Folio)
		}
	}
	if !fresh {
		n.watchMissed(newest)
	}
	if fresh || newest != list.Newest {
		list.Newest, list.Version, n.edited = newest, b.Version, true
	}
	n.dropUnlisted(listed)
	n.saveEdits()
	if len(n.tickets) < len(list.Watched) && !n.asking {
		n.asking = true
		n.app.Go(n.askForMissing)
	}
}

// take watches a ticket as it now stands. One that was not watched brings no news if the
// device was done with it before, or if it closed before the device's first board
// (fresh is then true) or in an earlier shift.
func (n *news) take(t *wire.Ticket, fresh bool) {
	n.tickets[t.Folio] = t
	if w, watched := n.value.Watched[t.Folio]; !watched || w.Created != t.Created.Unix() {
		unseen := t.Folio > n.value.Newest || watched && w.Created == 0
		past := !t.IsOpen() && (fresh || t.Closed.Before(wire.TableSince(n.board.Shift.Start, n.board.Now)))
		n.set(t.Folio, watch{Created: t.Created.Unix()})
		if past || !unseen {
			n.markRead(n.lossOn(t))
		}
	}
	if w, settled := n.value.Watched[t.Folio], !t.IsOpen() && n.lossOn(t).size() == 0; w.Settled != settled {
		w.Settled = settled
		n.set(t.Folio, w)
	}
}

// watchMissed watches the folios up to newest that no board has shown.
func (n *news) watchMissed(newest int) {
	for folio := max(n.value.Newest, newest-maxMissed) + 1; folio < newest; folio++ {
		if _, watched := n.value.Watched[folio]; !watched {
			n.set(folio, watch{})
		}
	}
}

// dropUnlisted sees to the tickets that have left the board. Those with nothing to tell
// are forgotten, and those last seen open are left to be asked for.
func (n *news) dropUnlisted(listed map[int]bool) {
	maps.DeleteFunc(n.tickets, func(folio int, t *wire.Ticket) bool {
		_, watched := n.value.Watched[folio]
		return !watched || !listed[folio] && t.IsOpen()
	})
	for folio, w := range n.value.Watched {
		t := n.tickets[folio]
		if !listed[folio] && (w.Settled || t != nil && n.lossOn(t).size() == 0) {
			n.forget(folio)
		}
	}
}

func (n *news) askForMissing() {
	defer func() { n.asking = false }()
	for !n.client.Closed() {
		missing := slices.DeleteFunc(slices.Collect(maps.Keys(n.value.Watched)), func(folio int) bool { return n.tickets[folio] != nil })
		if len(missing) == 0 {
			return
		}
		if !n.ask(slices.Min(missing)) {
			n.client.Sleep(askAgainAfter)
		}
	}
}

// ask reports whether the server answered for a ticket.
func (n *news) ask(folio int) bool {
	var t wire.Ticket
	err := n.client.DoUnlogged(frames.Request{Method: "GET", Path: fmt.Sprint("api/comandas/", folio)}, &t)
	if n.client.Closed() {
		return false
	}
	n.follow()
	_, watched := n.value.Watched[folio]
	switch {
	case !watched || n.tickets[folio] != nil: // a board or another tab saw to it meanwhile
	case client.Refusal(err).Status == 404:
		n.forget(folio)
	case err != nil || t.Folio != folio:
		return false
	default:
		n.take(&t, false)
		n.changed()
	}
	n.saveEdits()
	return true
}
