package lab

import (
	"encoding/json"
	"fmt"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// twoReaders ends the challenge on surfaces. It shows one ticket of Tizón's as the model
// reads it and as the page does. The visitor changes it through either, and both follow.
type twoReaders struct {
	*run // on a third kitchen, so that it changes nothing that was compared

	text, json string
	ticket     wire.Ticket // decoded from the JSON
}

var servedRoute = fmt.Sprintf("api/comandas/%d", servedFolio)

// openReaders starts the exhibit, if the challenge has it and it has not started.
func (a *attempt) openReaders() error {
	if a.challenge != &surfaces || a.readers != nil {
		return nil
	}
	r, err := startRun(a.app.Platform, tizon, "readers")
	if err != nil {
		return err
	}
	readers := &twoReaders{run: r}
	if err := readers.read(); err != nil {
		return err
	}
	a.readers = readers
	return nil
}

func (t *twoReaders) read() error {
	if err := t.call(call{"pedidos_activos", fmt.Sprintf(`{"folio":%d}`, servedFolio)}); err != nil {
		return err
	}
	body, err := t.client.FetchWhole(frames.Request{Method: "GET", Path: servedRoute})
	if err != nil {
		return err
	}
	t.text, t.json, t.ticket = t.calls[len(t.calls)-1].Answer.Text, body, wire.Ticket{}
	return json.Unmarshal([]byte(body), &t.ticket)
}

// change recalls the ticket by the page's route, or else delivers it by the model's tool.
func (t *twoReaders) change() (err error) {
	if t.ticket.IsOpen() {
		err = t.call(call{"avanzar_pedido", fmt.Sprintf(`{"folio":%d,"desde":"lista"}`, servedFolio)})
	} else {
		err = t.client.DoUnlogged(frames.JSONRequest("POST", servedRoute+"/regresar", frames.Object{}), nil)
	}
	if err != nil {
		return err
	}
	return t.read()
}

func (a *attempt) readersView() g.Node {
	t := a.readers
	if t == nil {
		return nil
	}
	action := text.T("Regrésala con la ruta de la página", "Recall it by the page's route")
	if t.ticket.IsOpen() {
		action = text.T("Entrégala con la herramienta del modelo", "Deliver it by the model's tool")
	}
	reader := func(name, title, source string, content g.Node) g.Node {
		return h.Div(h.Class("lab-reader"), h.Data("reader", name), h.H4(g.Text(title)), h.P(h.Class("muted"), h.Code(kit.Verbatim(), g.Text(source))), content)
	}
	return h.Section(h.Class("card stack"), h.ID("lab-readers"),
		h.H3(kit.T("Dos superficies, una sola comanda", "Two surfaces, one ticket")),
		h.P(kit.T(
			"Tizón guarda la comanda de la mesa 10 una sola vez. Una herramienta la escribe como texto para el modelo, y una ruta, como JSON para la página. Ninguna guarda una copia, así que no pueden contradecirse.",
			"Tizón keeps table 10's ticket once. A tool writes it as text for the model, and a route as JSON for the page. Neither keeps a copy, so they cannot disagree.")),
		h.Div(h.Class("lab-readers"),
			reader("model", text.T("Lo que lee el modelo", "What the model reads"), "pedidos_activos", answerText(t.text, false)),
			reader("page", text.T("Lo que lee la página", "What the page reads"), "GET /"+servedRoute, answerText(t.json, false)),
			reader("drawn", text.T("Lo que dibuja con eso", "What it draws from that"), "HTML", h.Div(h.Role("status"), ticketCard(t.before, t.ticket, true)))),
		h.Div(h.Class("row"),
			kit.Button("", func() { a.do(t.change) }, h.ID("lab-change"), g.Text(action)),
			h.Span(h.Class("muted"), kit.T("Escribe por una superficie, y mira cambiar las dos.", "Write through one surface, and watch both change."))))
}
