package screens

import (
	"errors"
	"fmt"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

// finish closes a dialog whose work is done, unless another has taken its place.
func (d *display) finish(done dialog, message string) {
	if d.dialog == done {
		d.closeDialog()
	}
	d.app.Notify(message)
}

// closer is guarded like a bump: the second tap of a double tap would land on
// the ticket behind the dialog.
func (d *display) closer(name string) g.Node {
	return h.Button(h.Type("button"), h.Class("kds-close button"), g.Text(name), dom.On("click", func(e dom.Event) {
		d.app.SecondTap(e, closeTap)
		d.closeDialog()
	}))
}

// cancelDialog asks why a ticket is cancelled.
type cancelDialog struct {
	*display
	ticket  board.Ticket
	reason  string
	sending bool
	err     error
}

func (c *cancelDialog) view() g.Node {
	usual := []string{
		text.T("El cliente cambió de idea", "The guest changed their mind"),
		text.T("Se agotó un platillo", "A dish sold out"),
		text.T("Error al ordenar", "Ordered by mistake"),
		text.T("Tardó demasiado", "It took too long"),
	}
	return kit.Dialog(text.F("¿Cancelar la comanda #%d?", "Cancel ticket #%d?", c.ticket.Folio), c.closeDialog,
		h.P(h.Strong(g.Text(kit.TableName(c.ticket.Table))), g.Text(" · "+linesSentence(c.ticket))),
		h.Form(h.Class("kds-reasons stack"), dom.On("submit", func(dom.Event) { c.send() }),
			chips(text.T("Motivos frecuentes", "Usual reasons"), g.Map(usual, func(reason string) g.Node {
				return kit.Choice(c.reason == reason, func() { c.reason = reason }, g.Text(reason))
			})),
			kit.Field(text.T("Motivo", "Reason"), h.Input(h.Name("motivo"), h.AutoComplete("off"), maxLength(maxNoteLength), bound(&c.reason))),
			h.P(h.Class("muted"), kit.T("Una comanda cancelada no se puede regresar.", "A cancelled ticket cannot be recalled.")),
			kit.Problem(c.err),
			h.Div(h.Class("row end"), c.closer(text.T("Conservarla", "Keep it")),
				kit.Submit("danger", busy(c.sending), dom.On("click", func(e dom.Event) { c.app.SecondTap(e, closeTap) }),
					kit.T("Cancelar comanda", "Cancel ticket")))))
}

func (c *cancelDialog) send() {
	if c.sending {
		return
	}
	if strings.TrimSpace(c.reason) == "" {
		c.err = errors.New(text.T("Elige o escribe un motivo.", "Choose or type a reason."))
		return
	}
	c.sending, c.err = true, nil
	request := app.JSONRequest("POST", fmt.Sprintf("api/comandas/%d/cancelar", c.ticket.Folio), wire.Object{{Name: "motivo", Value: c.reason}})
	c.app.Go(func() {
		defer c.app.Changing(c.ticket.Folio)()
		c.err = c.app.Do(request, nil)
		c.sending = false
		if c.err == nil {
			c.finish(c, text.F("Comanda #%d cancelada.", "Ticket #%d cancelled.", c.ticket.Folio))
		}
	})
}

// closedDialog lists the last closed tickets, and recalls a delivered one.
type closedDialog struct {
	*display
	err error
}

func (c *closedDialog) view() g.Node {
	return kit.Dialog(text.T("Últimas comandas cerradas", "Last closed tickets"), c.closeDialog,
		h.Div(h.Class("stock-scroll"), h.TabIndex("0"), closedList(c.app, c.app.Board.Recent, c.recallButton)),
		kit.Problem(c.err),
		h.Div(h.Class("row end"), c.closer(text.T("Cerrar", "Close"))))
}

func (c *closedDialog) recallButton(t board.Ticket) g.Node {
	recall := func() {
		if c.err = recallTicket(c.app.Connection, t); c.err == nil {
			c.finish(c, text.F("La comanda #%d volvió a la pantalla.", "Ticket #%d is back on the display.", t.Folio))
		}
	}
	return g.If(t.State == board.Delivered, h.Button(h.Type("button"), h.Class("button"), c.once(t.Folio, func() { c.app.Go(recall) }),
		kit.Icon(kit.IconUndo), kit.T("Regresar", "Recall"), unseen(" "+folioName(t.Folio))))
}

// stockDialog sells a dish out without leaving the display.
type stockDialog struct {
	*display
	stock stock
}

func (s *stockDialog) view() g.Node {
	// The focus starts on a sentence, since the search field would raise a tablet's keyboard.
	return kit.Dialog(text.T("Agotar o reponer", "Sell out or restock"), s.closeDialog,
		h.P(h.Class("muted"), h.TabIndex("-1"), h.AutoFocus(),
			kit.T("Lo agotado ya no se puede ordenar; las comandas abiertas siguen.", "What is sold out cannot be ordered; open tickets stay.")),
		s.stock.view(s.rail().station),
		h.Div(h.Class("row end"), s.closer(text.T("Cerrar", "Close"))))
}
