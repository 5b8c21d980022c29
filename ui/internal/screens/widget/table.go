package widget

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

const (
	// typingPause keeps a table that is being typed from costing a request for each letter.
	typingPause = 250 * time.Millisecond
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

// TableHistory finds a table's tickets of this shift. The board lists only the
// kitchen's last closed tickets, so the rest are read from the server.
type TableHistory struct {
	// Complete is false until the table's closed tickets have been read, and while
	// they may be out of date. Err says why the last reading failed.
	Complete bool
	Err      error

	app   *app.App
	asked string // identifies the reading that is wanted
	read  []wire.Ticket
}

// NewTableHistory returns a history that has read nothing yet.
func NewTableHistory(a *app.App) *TableHistory { return &TableHistory{app: a} }

// Tickets returns what is known of a table, oldest first. A view may call it: when
// more may be known, it asks in the background and the page is drawn again.
func (h *TableHistory) Tickets(table string) []wire.Ticket {
	board := h.app.Live.Board
	if strings.TrimSpace(table) == "" {
		return nil
	}
	tickets := AtTable(board.Open, table)
	h.refresh(table, len(tickets))
	for _, t := range AtTable(slices.Concat(board.Recent, h.read), table) {
		listed := slices.ContainsFunc(tickets, func(other wire.Ticket) bool { return other.Folio == t.Folio })
		if !listed && !t.Closed.Before(board.Shift.Start) {
			tickets = append(tickets, t)
		}
	}
	slices.SortFunc(tickets, func(a, b wire.Ticket) int { return a.Folio - b.Folio })
	return tickets
}

// refresh reads the table again whenever one of its tickets may have closed or reopened.
func (h *TableHistory) refresh(table string, open int) {
	summary, c := h.app.Live.Board.Summary, h.app.Client
	wanted := fmt.Sprintln(wire.TableKey(table), open, summary.Delivered, summary.Cancelled)
	if wanted == h.asked {
		return
	}
	h.asked, h.Complete = wanted, false
	h.app.Go(func() {
		c.Sleep(typingPause)
		if h.asked != wanted {
			return
		}
		var reply wire.Tickets
		err := c.DoUnlogged(frames.Request{Method: "GET", Path: "api/comandas?mesa=" + url.QueryEscape(table)}, &reply)
		if h.asked != wanted {
			return
		}
		h.Err = err
		if err == nil {
			h.read, h.Complete = reply.Tickets, true
			return
		}
		h.app.Redraw()
		c.Sleep(historyRetry)
		if h.asked == wanted {
			h.asked = "" // the next render that needs the table asks again
		}
	})
}
