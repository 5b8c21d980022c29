package tables

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// moveDialog gives a ticket another table, along with the other tickets of its party.
// Their allergies and their bill go with them.
type moveDialog struct {
	*screen
	folio int
	with  map[int]bool // by folio; a ticket is entered when it is first shown
	to    string
	err   error
}

func newMoveDialog(s *screen, folio int) *moveDialog {
	return &moveDialog{screen: s, folio: folio, with: map[int]bool{}}
}

// others returns the table's other tickets, newest first. At a table with a number, those
// whose guests may still be seated start out ticked. A name with none, such as "Para
// llevar" or "Barra", is often shared by strangers, so there none does.
func (d *moveDialog) others() []wire.Ticket {
	others := slices.DeleteFunc(d.history.Tickets(d.table), func(t wire.Ticket) bool { return t.Folio == d.folio })
	numbered := strings.ContainsAny(d.table, "0123456789")
	for _, t := range others {
		if _, seen := d.with[t.Folio]; !seen {
			d.with[t.Folio] = numbered && t.MayBeSeatedAt(d.app.Live.Now())
		}
	}
	slices.Reverse(others)
	return others
}

// party returns the folios that are ticked, among the table's other tickets.
func (d *moveDialog) party() (folios []int) {
	for _, t := range d.others() {
		if d.with[t.Folio] {
			folios = append(folios, t.Folio)
		}
	}
	return folios
}

func (d *moveDialog) view() g.Node {
	others, submit := d.others(), text.T("Mover", "Move")
	if len(others) > 0 {
		submit += " " + widget.TicketCount(len(d.party())+1)
	}
	taken := len(widget.AtTable(d.app.Live.Board.Open, d.to)) > 0 && wire.TableKey(d.to) != wire.TableKey(d.table)
	return kit.Dialog(text.F("Mover la comanda #%d", "Move ticket #%d", d.folio), d.closeDialog,
		h.Form(h.Class("tables-move-form"), dom.On("submit", func(dom.Event) { d.move() }),
			widget.TextField(text.T("A la mesa", "To table"), "mesa", wire.MaxTableLength, &d.to),
			g.If(taken, h.P(h.Class("callout warn"), kit.T("Esa mesa ya tiene una comanda abierta.", "That table already has an open ticket."))),
			g.If(len(others) > 0, g.Group{
				h.P(h.Class("muted"), kit.T("Las marcadas son de los mismos clientes, y se van con ella.", "The ticked ones are of the same guests, and go with it.")),
				h.Ul(h.Class("tables-bill-list"), g.Map(others, d.row)),
			}),
			g.If(d.history.Err != nil || !d.history.Complete, d.historyWarning()),
			kit.Problem(d.err),
			h.Div(h.Class("tables-buttons"), d.closer(), kit.Submit("primary", d.app.Busy(restaurant.Ticket(d.folio)), g.Text(submit)))))
}

func (d *moveDialog) row(t wire.Ticket) g.Node {
	ticked := d.with[t.Folio]
	return d.ticketChoice(t, ticked, func() { d.with[t.Folio] = !ticked }, restaurant.StateBadge(t.StateOrHeld()),
		h.P(kit.Verbatim(), g.Text(widget.LinesSentence(t))),
		g.If(len(t.Allergies) > 0, h.P(allergyLabel(strings.Join(t.Allergies, " · ")))))
}

// move follows the party to its new table, unless the old one still has an open ticket.
func (d *moveDialog) move() {
	about, from, view := restaurant.Ticket(d.folio), d.table, d.app.Live
	if d.app.Pending(about) {
		return
	}
	if wire.TableKey(d.to) == "" {
		d.err = errors.New(text.T("Escribe a qué mesa va.", "Type the table that it goes to."))
		return
	}
	var moved wire.Ticket
	change := wire.TableChange{Table: wire.Label(d.to), With: d.party()}
	vacates := !slices.ContainsFunc(d.others(), func(t wire.Ticket) bool { return !d.with[t.Folio] && t.MayBeSeatedAt(view.Now()) })
	d.app.Write(restaurant.Write{Request: frames.JSONRequest("PATCH", fmt.Sprintf("api/comandas/%d", d.folio), change), Reply: &moved, About: about}, func(err error) {
		d.err = err
		if err == nil && view == d.app.Live {
			if vacates {
				d.form.TableMoved(from, moved.Table)
			}
			if d.dialog == d && len(widget.AtTable(view.Board.Open, from)) == 0 {
				d.replace(moved.Table)
			}
		}
		done := text.F("La comanda #%d pasó a: %s.", "Ticket #%d moved to: %s.", d.folio, restaurant.TableName(moved.Table))
		if len(change.With) > 0 {
			done = text.F("%d comandas pasaron a: %s.", "%d tickets moved to: %s.", len(change.With)+1, restaurant.TableName(moved.Table))
		}
		d.finish(d, err, done)
	})
}
