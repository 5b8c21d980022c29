package order

import (
	"fmt"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

// An addition belongs to a party, and not to its table. A draft therefore remembers one
// of the party's tickets, and goes to whichever table that ticket is moved to.

// findPartyRetry is the wait after a request for the party's ticket that failed.
const findPartyRetry = 5 * time.Second

// setTable takes a table that was typed or chosen. Another table is another party.
func (d *draft) setTable(table string) {
	if wire.TableKey(table) != wire.TableKey(d.Table) {
		d.Party, d.MovedFrom = 0, ""
	}
	d.Table = table
}

// TableMoved tells the form that this device has moved everyone at a table to another.
// A draft for the old table goes too, even if it names none of their tickets.
func (f *Form) TableMoved(from, to string) {
	f.follow()
	if wire.TableKey(f.draft.Table) == wire.TableKey(from) {
		f.moveDraft(to)
	}
}

// moveDraft leaves a locked draft as it is, since its retry must be the same request.
func (o *order) moveDraft(table string) {
	if !o.draft.locked() && wire.TableKey(table) != wire.TableKey(o.draft.Table) {
		o.draft.MovedFrom, o.draft.Table = o.draft.Table, table
		o.save()
	}
}

// followParty keeps the draft at its party's table, whichever device moved them.
func (f *Form) followParty() {
	d := &f.draft
	if folio := f.addsTo(); folio != 0 && folio != d.Party && !d.locked() {
		d.Party = folio
		f.save()
	}
	if d.Party == 0 || d.locked() {
		return
	}
	if t, listed := f.app.Live.Board.Ticket(d.Party); listed {
		f.moveDraft(t.Table)
		return
	}
	seated := slices.ContainsFunc(f.history.Tickets(d.Table), func(t wire.Ticket) bool { return t.Folio == d.Party })
	if !seated && f.history.Complete && !f.findingParty {
		f.findingParty = true
		o, c, folio := f.order, f.app.Client, d.Party
		f.app.Go(func() { o.findParty(c, folio) })
	}
}

// findParty asks where a ticket went that is neither on the board nor at the draft's table.
func (o *order) findParty(c *client.Client, folio int) {
	defer func() { o.findingParty = false }()
	var t wire.Ticket
	err := c.DoUnlogged(frames.Request{Method: "GET", Path: fmt.Sprint("api/comandas/", folio)}, &t)
	o.load()
	switch {
	case o.draft.Party != folio || o.draft.locked():
	case err != nil && client.Refusal(err).Status != 404:
		c.Sleep(findPartyRetry)
	case err == nil && wire.TableKey(t.Table) != wire.TableKey(o.draft.Table):
		o.moveDraft(t.Table)
	default: // it closed too long ago to be listed, or to be moved
		o.draft.Party = 0
		o.save()
	}
}
