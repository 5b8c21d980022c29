package rail

import (
	"fmt"
	"slices"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// A Dialog is drawn over the tickets.
type Dialog interface{ View() g.Node }

// CloseTap names, for the tap guard, the buttons that close a dialog.
const CloseTap = "close"

// CloseDialog closes whichever dialog is open.
func (r *Rail) CloseDialog() { r.Dialog = nil }

// Finish closes a dialog whose work is done, unless another has taken its place.
func (r *Rail) Finish(done Dialog, message string) {
	if r.Dialog == done {
		r.CloseDialog()
	}
	r.app.Notify(message)
}

// Closer is a button that closes the dialog. It tells the guard of its tap, because
// the second tap of a double tap would land on the ticket behind.
func (r *Rail) Closer(name string) g.Node {
	return h.Button(h.Type("button"), h.Class("kds-close button"), g.Text(name), dom.On("click", func(e dom.Event) {
		r.app.Taps.Repeats(e, CloseTap)
		r.CloseDialog()
	}))
}

// recall takes a station's part, or for "" a whole ticket, one state back from the
// state in view, so that two cooks who recall it at once move it once.
func recall(folio int, station, from string) app.Write {
	request := frames.JSONRequest("POST", fmt.Sprintf("api/comandas/%d/regresar", folio), wire.Recall{From: from, Station: station})
	return app.Write{Request: request, About: app.Part(folio, station), From: from}
}

// RecallButton sends that recall. It is inert for a state that has none before it.
func (r *Rail) RecallButton(folio int, station, from string) g.Node {
	first, name := from == wire.Received || from == wire.Held, widget.FolioName(folio)
	if station != "" {
		name += " · " + r.app.Live.Board.StationName(station)
	}
	return h.Button(h.Type("button"), h.Class("kds-recall button quiet"), widget.Labelled(text.T("Regresar ", "Recall ")+name), widget.Busy(first),
		g.If(!first, r.app.Tap(app.Part(folio, station), "recall "+from, func() { r.app.Write(recall(folio, station, from), r.app.Fail) })),
		kit.Icon(kit.IconUndo))
}

// recallsListed bounds the dialog. The search narrows it to a table.
const recallsListed = 40

// recallDialog lists what has left the screen, and brings it back.
type recallDialog struct {
	*Rail
	err error
}

// gone returns what has left a station's screen, or for "" the closed tickets. Ready
// parts come first, the latest at the top, as the likeliest to be wanted back.
func gone(b *wire.Board, station string) []Card {
	var cards []Card
	for _, list := range [][]wire.Ticket{b.Open, b.Recent} {
		for i := range list {
			t := &list[i]
			p, has := t.Part(station)
			switch {
			case station == "" && !t.IsOpen(), has && t.State == wire.Cancelled:
				cards = append(cards, Card{Ticket: t, Shown: t.State, Since: t.Closed})
			case p.State == wire.Ready:
				cards = append(cards, Card{Ticket: t, Shown: p.State, Since: p.ReadySince})
			case p.State == wire.Delivered:
				cards = append(cards, Card{Ticket: t, Shown: p.State, Since: t.Closed})
			}
		}
	}
	readySince := func(c Card) time.Time {
		if c.Shown != wire.Ready {
			return time.Time{}
		}
		return c.Since
	}
	slices.SortStableFunc(cards, func(a, b Card) int { return readySince(b).Compare(readySince(a)) })
	return cards
}

func (d *recallDialog) View() g.Node {
	b := d.app.Live.Board
	title, cards := text.T("Últimas comandas cerradas", "Last closed tickets"), d.found(gone(b, d.Station()))
	if d.Station() != "" {
		title = text.F("Lo último que terminó %s", "Last finished at %s", b.StationName(d.Station()))
	}
	listed := cards[:min(len(cards), recallsListed)]
	return kit.Dialog(title, d.CloseDialog,
		h.Div(h.Class("stock-scroll"), h.TabIndex("0"),
			g.If(len(cards) == 0, h.P(h.Class("empty"), kit.T("No hay nada que regresar.", "There is nothing to recall."))),
			h.Ul(h.Class("closed-list"), g.Map(listed, d.row)),
			g.If(len(listed) < len(cards), h.P(h.Class("muted"),
				g.Text(text.F("Hay %d más: busca su mesa antes de abrir esta lista.", "There are %d more: find their table before opening this list.", len(cards)-len(listed)))))),
		kit.Problem(d.err),
		h.Div(h.Class("row end"), d.Closer(text.T("Cerrar", "Close"))))
}

func (d *recallDialog) row(c Card) g.Node {
	own := *c.Ticket
	own.Lines = LinesAt(c.Ticket, d.Station(), func(wire.Line) bool { return true })
	return widget.ClosedRow(d.app, own, c.Shown, c.Since,
		g.If(c.Shown != wire.Cancelled, h.Button(h.Type("button"), h.Class("button"),
			d.app.Tap(app.Part(c.Folio, d.Station()), c.Shown, func() { d.recall(c) }),
			kit.Icon(kit.IconUndo), kit.T("Regresar", "Recall"), widget.Unseen(" "+widget.FolioName(c.Folio)))))
}

func (d *recallDialog) recall(c Card) {
	message := text.F("La comanda #%d volvió a la pantalla.", "Ticket #%d is back on the screen.", c.Folio)
	if d.Station() != "" && c.Shown == wire.Delivered {
		message = text.F("Tu parte de la comanda #%d volvió al pase. Regrésala otra vez para cocinarla.",
			"Your part of ticket #%d is back at the pass. Recall it again to cook it.", c.Folio)
	}
	d.app.Write(recall(c.Folio, d.Station(), c.Shown), func(err error) {
		d.err = err
		if err == nil {
			d.Finish(d, message)
		}
	})
}
