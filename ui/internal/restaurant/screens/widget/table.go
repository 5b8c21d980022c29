package widget

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
)

const (
	// readingPause keeps a table that is being typed from costing a request for each
	// letter, and a busy kitchen one for each change.
	readingPause = 250 * time.Millisecond
	// historyRetry is the wait after a reading that failed.
	historyRetry = 5 * time.Second
)

// AtTable returns the tickets of one table, however its name was written.
func AtTable(tickets []wire.Ticket, table string) []wire.Ticket {
	key := wire.TableKey(table)
	var found []wire.Ticket
	for _, t := range tickets {
		if wire.TableKey(t.Table) == key {
			found = append(found, t)
		}
	}
	return found
}

// Portions counts the portions that are in a state.
func Portions(state string, tickets ...wire.Ticket) (portions int) {
	for _, t := range tickets {
		for _, l := range t.Lines {
			if l.State == state {
				portions += l.Quantity
			}
		}
	}
	return portions
}

// TableHistory finds a table's open tickets, and those that closed since
// [wire.TableSince]. The board lists only the kitchen's last closed tickets, so the rest
// are read from the server.
type TableHistory struct {
	// Complete is false until the table's closed tickets have been read. They are then at
	// least as new as the board with this Version. Err says why the last reading failed.
	Complete bool
	Version  int64
	Err      error

	app     *restaurant.App
	table   string // its key
	tables  int    // counts the changes of table, so that a reading for an earlier one is dropped
	reading bool
	read    []wire.Ticket
}

// NewTableHistory returns a history that has read nothing yet.
func NewTableHistory(a *restaurant.App) *TableHistory { return &TableHistory{app: a} }

// Tickets returns what is known of a table, oldest first. A view may call it: when
// more may be known, it asks in the background and the page is drawn again.
func (h *TableHistory) Tickets(table string) []wire.Ticket {
	board := h.app.Live.Board
	if strings.TrimSpace(table) == "" {
		return nil
	}
	h.refresh(table)
	// The board's copy of a ticket wins, even if it says that the ticket has left the table.
	listed := map[int]bool{}
	for _, tickets := range [][]wire.Ticket{board.Open, board.Recent} {
		for i := range tickets {
			listed[tickets[i].Folio] = true
		}
	}
	unlisted := slices.DeleteFunc(AtTable(h.read, table), func(t wire.Ticket) bool { return listed[t.Folio] })
	since := wire.TableSince(board.Shift.Start, h.app.Live.Now())
	tickets := slices.DeleteFunc(slices.Concat(AtTable(board.Open, table), AtTable(board.Recent, table), unlisted),
		func(t wire.Ticket) bool { return !t.IsOpen() && t.Closed.Before(since) })
	slices.SortFunc(tickets, func(a, b wire.Ticket) int { return a.Folio - b.Folio })
	return tickets
}

// refresh reads the table again after any change to the kitchen, since the board does not
// show a void, a correction or a move on a ticket that closed a while ago.
func (h *TableHistory) refresh(table string) {
	view, c := h.app.Live, h.app.Client
	if key := wire.TableKey(table); key != h.table {
		*h = TableHistory{app: h.app, table: key, tables: h.tables + 1}
	}
	if h.reading || h.Complete && h.Err == nil && h.Version == view.Version() {
		return
	}
	h.reading = true
	wanted := h.tables
	h.app.Go(func() {
		c.Sleep(readingPause)
		if h.tables != wanted {
			return
		}
		var reply wire.Tickets
		version := view.Version()
		err := c.DoUnlogged(frames.Request{Method: "GET", Path: "api/comandas?mesa=" + url.QueryEscape(table)}, &reply)
		if h.tables != wanted {
			return
		}
		if h.Err = err; err == nil {
			h.read, h.Complete, h.Version = reply.Tickets, true, version
		} else {
			h.app.Redraw()
			c.Sleep(historyRetry)
		}
		if h.tables == wanted {
			h.reading = false // the next render that needs the table may ask again
		}
	})
}
