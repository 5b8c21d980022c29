package rail

import (
	"slices"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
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

// RecallButton undoes the last step that brought lines of a station, or for "" of the
// whole ticket, to a state. It is inert if there is none, or no state before it.
func (r *Rail) RecallButton(t *wire.Ticket, station, state string) g.Node {
	step, name := restaurant.LastStepOf(t, station, state), text.T("Regresar ", "Recall ")+widget.FolioName(t.Folio)
	inert := step.IsEmpty() || state == wire.Received || state == wire.Held
	if !inert {
		name += " · " + Dishes(step.Lines)
	}
	return h.Button(h.Type("button"), h.Class("kds-recall button quiet"), widget.Labelled(name), widget.Busy(inert),
		g.If(!inert, r.app.Tap(step.About, "recall "+step.Meaning(), func() { r.app.Write(step.Recall(), r.app.Fail) })),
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

// row lists the lines that its button brings back: those of the last step.
func (d *recallDialog) row(c Card) g.Node {
	listed := *c.Ticket
	if c.Shown == wire.Cancelled {
		listed.Lines = LinesAt(c.Ticket, d.Station(), func(wire.Line) bool { return true })
		return widget.ClosedRow(d.app, listed, c.Shown, c.Since, nil)
	}
	step := restaurant.LastStepOf(c.Ticket, d.Station(), c.Shown)
	listed.Lines = step.Lines
	return widget.ClosedRow(d.app, listed, c.Shown, c.Since, h.Button(h.Type("button"), h.Class("button"),
		d.app.Tap(step.About, step.Meaning(), func() { d.recall(c, step) }),
		kit.Icon(kit.IconUndo), kit.T("Regresar", "Recall"), widget.Unseen(" "+widget.FolioName(c.Folio))))
}

func (d *recallDialog) recall(c Card, step restaurant.Step) {
	message := text.F("La comanda #%d volvió a la pantalla.", "Ticket #%d is back on the screen.", c.Folio)
	if d.Station() != "" && c.Shown == wire.Delivered {
		message = text.F("Tu parte de la comanda #%d volvió al pase. Regrésala otra vez para cocinarla.",
			"Your part of ticket #%d is back at the pass. Recall it again to cook it.", c.Folio)
	}
	d.app.Write(step.Recall(), func(err error) {
		d.err = err
		if err == nil {
			d.Finish(d, message)
		}
	})
}
