package forms

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/logview"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// The three things that a server offers, by their names in the protocol.
const (
	toolsKind     = "tools"
	resourcesKind = "resources"
	promptsKind   = "prompts"
)

// Panel shows one kind of what a server offers, and the switch between the protocol's eras.
type Panel struct {
	Tools *Tools
	// SwitchEra is called when the reader chooses an era.
	SwitchEra func(frames.Era)

	client *client.Client
	offers *offers
	kind   string
}

// NewPanel returns the forms of the connection in use. They open their calls in selection.
func NewPanel(a *app.App, selection *logview.Selection) *Panel {
	shared := &common{app: a, conn: a.Connection, selection: selection, typed: map[string]map[string]string{}, answers: map[string]*frames.Exchange{}}
	tools := &Tools{common: shared, calls: map[string]app.Named{}}
	return &Panel{
		Tools:  tools,
		offers: &offers{common: shared, tools: tools, subscriptions: map[string]*frames.Exchange{}, lists: map[string]*offerList{}},
		client: a.Client, kind: toolsKind,
	}
}

// ReadOffersAgain forgets the lists of resources and prompts, and asks for the one in view.
func (p *Panel) ReadOffersAgain() {
	clear(p.offers.lists)
	p.show(p.kind)
}

// View is the panel. Effect, unless it is nil, says under an answer what the call changed.
func (p *Panel) View(hints Hints, effect func(*frames.Exchange) g.Node) g.Node {
	p.Tools.effect = effect
	choice := func(kind, label string) g.Node {
		return kit.Choice(p.kind == kind, func() { p.show(kind) }, h.Data("kind", kind), g.Text(label))
	}
	return kit.Panel("tools", text.T("Servidor", "Server"), p.eraSwitch(),
		h.Div(h.Class("surface-kinds"),
			kit.Segmented(text.T("Qué ofrece el servidor", "What the server offers"),
				choice(toolsKind, text.T("Herramientas", "Tools")), choice(resourcesKind, text.T("Recursos", "Resources")), choice(promptsKind, "Prompts")),
			driver(p.kind)),
		g.Iff(p.kind == toolsKind, func() g.Node { return p.Tools.view(hints) }),
		g.Iff(p.kind != toolsKind, func() g.Node { return p.offers.view(p.kind) }),
		p.eraNote())
}

func (p *Panel) show(kind string) {
	p.kind = kind
	if kind != toolsKind {
		p.offers.load(kind)
	}
}

// driver says who decides to use each kind.
func driver(kind string) g.Node {
	who, how := text.T("Decide el modelo", "The model decides"), text.T(" cuándo llamar a una.", " when to call one.")
	switch kind {
	case resourcesKind:
		who, how = text.T("Decide la aplicación", "The application decides"), text.T(" cuáles leer, para mostrarlos o dárselos al modelo.", " which to read, to show them or hand them to the model.")
	case promptsKind:
		who, how = text.T("Decide la persona", "The user decides"), text.T(" cuándo usar uno, por ejemplo con un comando «/».", " when to use one, such as with a slash command.")
	}
	return h.P(h.ID("driver"), h.Strong(g.Text(who)), g.Text(how))
}

func (p *Panel) eraNote() g.Node {
	how := text.T("no necesita saludo.", "it needs no handshake.")
	if p.client.Era == frames.Legacy {
		how = text.T("empieza con un saludo.", "it starts with a handshake.")
	}
	return h.Div(h.Class("tools-note"), h.P(g.Text(text.F("Protocolo %s: %s", "Protocol %s: %s", p.client.ProtocolVersion(), how))),
		g.If(p.client.Era == frames.Modern && p.kind == toolsKind, p.Tools.formsSwitch()))
}

func (p *Panel) eraSwitch() g.Node {
	choice := func(era frames.Era, hint string) g.Node {
		return kit.Choice(p.client.Era == era, func() { p.SwitchEra(era) }, h.Data("era", string(era)), h.Title(hint), g.Text(string(era)))
	}
	return kit.Segmented(text.T("Versión del protocolo", "Protocol version"),
		choice(frames.Modern, text.T("Protocolo actual: sin saludo", "Current protocol: no handshake")),
		choice(frames.Legacy, text.T("Protocolo anterior: con saludo initialize", "Legacy protocol: with the initialize handshake")))
}
