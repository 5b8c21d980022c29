package play

import (
	"cmp"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/gloss"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// The three things that a server offers, by their names in the protocol.
const (
	toolsKind     = "tools"
	resourcesKind = "resources"
	promptsKind   = "prompts"
)

// surfacePanel shows one kind of what the server offers, and says who drives it.
func (p *Playground) surfacePanel() g.Node {
	choice := func(kind, label string) g.Node {
		return kit.Choice(p.kind == kind, func() { p.showKind(kind) }, h.Data("kind", kind), g.Text(label))
	}
	forms := p.toolForms
	if p.kind != toolsKind {
		forms = p.offerForms
	}
	return panel("tools", text.T("Servidor", "Server"), p.eraSwitch(),
		h.Div(h.Class("surface-kinds"),
			kit.Segmented(text.T("Qué ofrece el servidor", "What the server offers"),
				choice(toolsKind, text.T("Herramientas", "Tools")), choice(resourcesKind, text.T("Recursos", "Resources")), choice(promptsKind, "Prompts")),
			driver(p.kind)),
		forms(), p.eraNote())
}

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

// about is a description, folded to its first sentence. Unfolded, it is whole and as
// the server wrote it, with the help of each argument.
func about(description string, arguments []frames.Argument) g.Node {
	gist, _, cut := strings.Cut(cmp.Or(gloss.Description(description), description, text.T("Sin descripción.", "No description.")), ". ")
	words := func(s string) g.Node { return g.Group{h.P(g.Text(s)), glossed(gloss.Description(s))} }
	helped := slices.DeleteFunc(slices.Clone(arguments), func(a frames.Argument) bool { return a.Description == "" })
	return h.Details(h.Class("tool-about"),
		h.Summary(h.Span(h.Class("tool-gist"), g.Text(excerpt(gist, 200)+kit.When(cut, ".")+" ")),
			h.Span(h.Class("disclosure"), kit.T("Descripción", "Description"))),
		words(description),
		g.If(len(helped) > 0, h.Dl(g.Map(helped, func(a frames.Argument) g.Node {
			return g.Group{h.Dt(kit.Typed(a.Name), g.If(a.Required, h.Span(h.Class("muted"), kit.T(" · obligatorio", " · required")))), h.Dd(words(a.Description))}
		}))))
}

// glossed sets the page's English apart from the server's own words.
func glossed(english string) g.Node {
	return g.If(english != "", h.Span(h.Class("gloss"), g.Text(english)))
}

func (p *Playground) eraNote() g.Node {
	how := text.T("no necesita saludo.", "it needs no handshake.")
	if p.conn.Client.Era == frames.Legacy {
		how = text.T("empieza con un saludo.", "it starts with a handshake.")
	}
	return h.P(h.Class("tools-note"), g.Text(text.F("Protocolo %s: %s", "Protocol %s: %s", p.conn.Client.ProtocolVersion(), how)))
}

func (p *Playground) eraSwitch() g.Node {
	choice := func(era frames.Era, hint string) g.Node {
		return kit.Choice(p.conn.Client.Era == era, func() { p.switchEra(era) }, h.Data("era", string(era)), h.Title(hint), g.Text(string(era)))
	}
	return kit.Segmented(text.T("Versión del protocolo", "Protocol version"),
		choice(frames.Modern, text.T("Protocolo actual: sin saludo", "Current protocol: no handshake")),
		choice(frames.Legacy, text.T("Protocolo anterior: con saludo initialize", "Legacy protocol: with the initialize handshake")))
}

// switchEra interrupts a lesson, whose captions were chosen for the other era.
func (p *Playground) switchEra(era frames.Era) {
	p.interruptLesson()
	p.conn.Client.SetEra(era)
	p.pinned = false
	p.start()
	p.showListing()
}
