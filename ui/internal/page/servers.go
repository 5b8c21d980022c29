package page

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const serverParameter = "servidor"

// origin returns the kitchen on the server that served the page. On a demo
// Worker it is one of this browser's own, under a name that nobody can guess.
func (p *Page) origin() client.Server {
	base := p.app.Folder()
	if p.host.Kind == "worker" && p.host.Demo {
		id := p.app.Platform.Load("kitchen")
		if id == "" {
			id = fmt.Sprintf("%016x", rand.Uint64())
			p.app.Platform.Store("kitchen", id)
		}
		base += "cocinas/" + id + "/"
	}
	s, _ := client.ParseServer(base + "api/mcp") // the tab, if the page came from a file
	return s
}

func (p *Page) defaultServer() client.Server {
	if p.host.Kind == "static" {
		return client.Server{}
	}
	return p.origin()
}

// firstServer follows ?servidor=. A server on another origin is only offered,
// unless it was accepted on an earlier visit.
func (p *Page) firstServer() client.Server {
	p.app.Go(p.leaveDemoIfFull) // it runs once the page has connected
	asked := p.app.Platform.Parameter(serverParameter)
	switch asked {
	case "":
		return p.defaultServer()
	case "tab":
		return client.Server{}
	}
	s, err := client.ParseServer(asked)
	switch {
	case err != nil:
		p.app.Fail(fmt.Errorf("?%s=: %w", serverParameter, err))
	case s.Origin == p.origin().Origin, slices.Contains([]string{s.MCP, asked}, p.app.Platform.Load("server")):
		p.app.Go(func() { p.findEndpoint(s, asked) })
		return s
	default:
		p.offered, p.app.AcceptOffer = &s, func() { p.chooseAddress(s, asked) }
	}
	return p.defaultServer()
}

// choose connects, and notes the choice in the address so that a reload keeps it.
func (p *Page) choose(s client.Server) {
	p.choosing, p.offered, p.app.AcceptOffer, p.addressError = false, nil, nil, nil
	p.demoFull = false
	if s != p.app.Client.Server {
		p.app.Connect(s)
		p.leaveDemoIfFull()
	}
	switch {
	case s == p.defaultServer():
		p.app.Platform.SetParameter(serverParameter, "")
	case s.InTab():
		p.app.Platform.SetParameter(serverParameter, "tab")
	default:
		p.app.Platform.SetParameter(serverParameter, s.MCP)
		p.app.Platform.Store("server", s.MCP)
	}
	p.app.SetFragment(p.app.Screen) // in place of a replay link, which would return to the tab
}

// chooseAddress is choose for a server that was read from an address.
func (p *Page) chooseAddress(s client.Server, address string) {
	p.choose(s)
	p.app.Go(func() { p.findEndpoint(s, address) })
}

// findEndpoint covers an address that was taken for a kitchen's, such as one ending in
// /v1/rpc. For as long as no board can be read there, it tries the address as a plain
// MCP endpoint, and moves to that if it is one.
func (p *Page) findEndpoint(kitchen client.Server, address string) {
	const boardCheck, retry = 50 * time.Millisecond, 10 * time.Second
	c := p.app.Connection
	waiting := func() bool { return !c.Client.Closed() && c.Live.Board == nil }
	for c.Client.Server == kitchen && kitchen.HasBoard() && waiting() {
		if c.Live.Trouble == nil || c.Client.NeedsToken {
			c.Client.Sleep(boardCheck)
			continue
		}
		endpoint, found := client.FindEndpoint(p.app.Platform, kitchen, address)
		if found && !c.Live.Refresh() && !c.Client.NeedsToken && waiting() {
			p.choose(endpoint)
			return
		}
		c.Client.Sleep(retry)
	}
}

func (p *Page) serverButton() g.Node {
	name := text.T("Esta pestaña", "This tab")
	if !p.app.Client.Server.InTab() {
		_, name, _ = strings.Cut(p.app.Client.Server.Origin, "://")
	}
	health := "good"
	if !p.app.Healthy() {
		health = "bad"
	} else if p.app.Live.Board == nil {
		health = "warn"
	}
	return kit.Button("small server-button", func() { p.choosing = true }, h.ID("server"), h.Aria("haspopup", "dialog"),
		h.Span(kit.Class("dot", health)), h.Span(h.Class("server-label muted"), kit.T("Servidor ", "Server ")),
		h.Span(h.Class("server-name"), g.Text(name)), kit.Icon(kit.IconChevron))
}

func (p *Page) serverDialog() g.Node {
	dismiss := func() { p.choosing, p.addressError = false, nil }
	originNote := p.origin().MCP
	if p.host.Kind == "static" {
		originNote = text.T("Este sitio solo sirve archivos: no tiene cocina.", "This site only serves files: it has no kitchen.")
	}
	return kit.Dialog(text.T("¿Dónde corre el servidor?", "Where does the server run?"), dismiss,
		p.serverOption("tab", client.Server{}, true, text.T("En esta pestaña", "In this tab"), text.T(
			"El mismo servidor Go, compilado a WebAssembly. Funciona sin red y se puede rebobinar.",
			"The same Go server, compiled to WebAssembly. It works offline and can be rewound.")),
		p.serverOption("origin", p.origin(), p.host.Kind != "static", text.T("En el origen de esta página", "At this page's origin"), originNote),
		p.addressForm(),
		g.If(!p.app.May(protocol.Owner) && !p.app.Client.ShutOut, h.P(h.ID("own-role"), h.Class("muted"),
			g.Text(text.F("Este equipo tiene el rol «%s».", "This device has the role “%s”.", kit.RoleName(p.app.Client.Role))))),
		h.Div(h.Class("row end"),
			g.If(p.app.Client.HasToken(), kit.Button("quiet", func() { p.app.SetToken(""); p.app.Go(p.app.Live.Reread); dismiss() },
				h.ID("forget-token"), kit.T("Olvidar el token", "Forget the token"))),
			kit.Button("", dismiss, kit.T("Cerrar", "Close"))),
	)
}

func (p *Page) serverOption(id string, s client.Server, possible bool, title, note string) g.Node {
	return h.Button(h.Type("button"), h.Class("server-option"), h.Data("server", id), kit.Aria("pressed", s == p.app.Client.Server),
		g.If(!possible, h.Disabled()), dom.Click(func() { p.choose(s) }),
		h.Strong(g.Text(title)), h.Span(h.Class("muted"), g.Text(note)))
}

func (p *Page) addressForm() g.Node {
	current := p.app.Client.Server.MCP
	if p.app.Client.Server == p.origin() {
		current = ""
	}
	submit := func(e dom.Event) {
		s, err := client.ParseServer(e.Fields["url"])
		p.addressError = err
		if err == nil {
			p.chooseAddress(s, e.Fields["url"])
		}
	}
	return h.Form(h.ID("server-url"), kit.Class("server-option", kit.When(current != "", "current")), dom.On("submit", submit),
		h.Label(h.For("server-address"), h.Strong(kit.T("En otra dirección", "At another address"))),
		h.Div(h.Class("inline-form"),
			h.Input(h.ID("server-address"), h.Name("url"), h.InputMode("url"), h.AutoCapitalize("off"), h.SpellCheck("false"),
				h.Placeholder("http://127.0.0.1:3000/api/mcp"), dom.Suggest(current)),
			kit.Submit("primary", kit.T("Conectar", "Connect"))),
		kit.Problem(p.addressError),
	)
}
