package display

import (
	"errors"
	"fmt"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/screens/rail"
	"github.com/tizon-mcp/tizon/ui/internal/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// cancelDialog asks why a ticket is cancelled.
type cancelDialog struct {
	*display
	ticket wire.Ticket
	reason string
	err    error
}

func (c *cancelDialog) View() g.Node {
	return kit.Dialog(text.F("¿Cancelar la comanda #%d?", "Cancel ticket #%d?", c.ticket.Folio), c.rail.CloseDialog,
		h.P(h.Strong(g.Text(kit.TableName(c.ticket.Table))), g.Text(" · "+widget.LinesSentence(c.ticket))),
		h.Form(h.Class("kds-reasons stack"), dom.On("submit", func(dom.Event) { c.send() }),
			widget.Chips(text.T("Motivos frecuentes", "Usual reasons"), g.Map(widget.CancelReasons, func(usual widget.Reason) g.Node {
				reason := usual.String()
				return kit.Choice(c.reason == reason, func() { c.reason = reason }, g.Text(reason))
			})),
			widget.TextField(text.T("Motivo", "Reason"), "motivo", wire.MaxNoteLength, &c.reason),
			h.P(h.Class("muted"), kit.T("Se cancela en todas las estaciones, y no se puede regresar.", "It is cancelled at every station, and cannot be recalled.")),
			kit.Problem(c.err),
			h.Div(h.Class("row end"), c.rail.Closer(text.T("Conservarla", "Keep it")),
				kit.Submit("danger", c.app.Busy(app.Ticket(c.ticket.Folio)), dom.On("click", func(e dom.Event) { c.app.Taps.Repeats(e, rail.CloseTap) }),
					kit.T("Cancelar comanda", "Cancel ticket")))))
}

func (c *cancelDialog) send() {
	if c.app.Pending(app.Ticket(c.ticket.Folio)) {
		return
	}
	if strings.TrimSpace(c.reason) == "" {
		c.err = errors.New(text.T("Elige o escribe un motivo.", "Choose or type a reason."))
		return
	}
	c.err = nil
	request := frames.JSONRequest("POST", fmt.Sprintf("api/comandas/%d/cancelar", c.ticket.Folio), wire.Cancellation{Reason: widget.StoredReason(c.reason)})
	var cancelled wire.Ticket
	c.app.Write(app.Write{Request: request, Reply: &cancelled, About: app.Ticket(c.ticket.Folio)}, func(err error) {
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
