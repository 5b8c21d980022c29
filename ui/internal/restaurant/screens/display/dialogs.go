package display

import (
	"fmt"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/rail"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// cancelDialog asks why a ticket is cancelled.
type cancelDialog struct {
	*display
	ticket wire.Ticket
	form   widget.CancelForm
	err    error
}

func (c *cancelDialog) View() g.Node {
	if t, listed := c.app.Live.Board.Ticket(c.ticket.Folio); listed {
		c.ticket = t // with any line that was added since the dialog opened
	}
	return kit.Dialog(text.F("¿Cancelar la comanda #%d?", "Cancel ticket #%d?", c.ticket.Folio), c.rail.CloseDialog,
		h.P(kit.Verbatim(), h.Strong(g.Text(restaurant.TableName(c.ticket.Table))), g.Text(" · "+widget.LinesSentence(c.ticket))),
		h.Form(h.Class("kds-reasons stack"), dom.On("submit", func(dom.Event) { c.send() }),
			c.form.Fields(c.ticket),
			h.P(h.Class("muted"), kit.T(
				"Se cancela en todas las estaciones, y no se puede regresar. Lo ya entregado sigue en la cuenta.",
				"It is cancelled at every station, and cannot be recalled. What was delivered stays on the bill.")),
			kit.Problem(c.err),
			h.Div(h.Class("row end"), c.rail.Closer(text.T("Conservarla", "Keep it")),
				kit.Submit("danger", c.app.Busy(restaurant.Ticket(c.ticket.Folio)), dom.On("click", func(e dom.Event) { c.app.Taps.Repeats(e, rail.CloseTap) }),
					kit.T("Cancelar comanda", "Cancel ticket")))))
}

func (c *cancelDialog) send() {
	if c.app.Pending(restaurant.Ticket(c.ticket.Folio)) {
		return
	}
	var body wire.Cancellation
	if body, c.err = c.form.Body(c.ticket); c.err != nil {
		return
	}
	request := frames.JSONRequest("POST", fmt.Sprintf("api/comandas/%d/cancelar", c.ticket.Folio), body)
	var cancelled wire.Ticket
	c.app.Write(restaurant.Write{Request: request, Reply: &cancelled, About: restaurant.Ticket(c.ticket.Folio)}, func(err error) {
		c.err = err
		if err == nil {
			c.rail.Dismiss(&cancelled) // whoever cancelled it needs no notice
			c.rail.Finish(c, text.F("Comanda #%d cancelada.", "Ticket #%d cancelled.", c.ticket.Folio))
		}
	})
}

// stockDialog sells a dish out without leaving the display.
type stockDialog struct {
	*display
	stock *widget.Stock
}

func (s *stockDialog) View() g.Node {
	// The focus starts on a sentence, since the search field would raise a tablet's keyboard.
	return kit.Dialog(text.T("Agotar o reponer", "Sell out or restock"), s.rail.CloseDialog,
		h.P(h.Class("muted"), h.TabIndex("-1"), h.AutoFocus(),
			kit.T("Lo agotado ya no se puede ordenar; las comandas abiertas siguen.", "What is sold out cannot be ordered; open tickets stay.")),
		s.stock.View(s.station()),
		h.Div(h.Class("row end"), s.rail.Closer(text.T("Cerrar", "Close"))))
}
