package page

import (
	"fmt"
	"slices"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const serverParameter = "servidor"

// Servers is the choice of server: by the page's address, or in a dialog.
type Servers struct {
	// Home is the path, from the page's folder, of the server at its origin. It is "" or ends in a slash.
	Home string
	// OwnTool is a tool that only the product's own servers list. See [client.FindEndpoint].
	OwnTool string

	app          *app.App
	host         Host
	chosen       client.Server  // the latest that the address or the visitor named
	offered      *client.Server // named by the address, and not yet accepted
	choosing     bool
	addressError error
}

// Origin returns the server at the origin that served the page.
func (s *Servers) Origin() client.Server {
	server, _ := client.ParseServer(s.app.Folder() + s.Home + frames.MCPPath) // the tab, if the page came from a file
	return server
}

// Default returns the server for an address that names none.
func (s *Servers) Default() client.Server {
	if s.host.Kind == "static" {
		return client.Server{}
	}
	return s.Origin()
}

// first follows ?servidor=. A server on another origin is only offered,
// unless it was accepted on an earlier visit.
func (s *Servers) first() client.Server {
	asked := s.app.Platform.Parameter(serverParameter)
	switch asked {
	case "":
		return s.Default()
	case "tab":
		return client.Server{}
	}
	server, err := client.ParseServer(asked)
	switch {
	case err != nil:
		s.app.Fail(fmt.Errorf("?%s=: %w", serverParameter, err))
	case server.Origin == s.Origin().Origin, slices.Contains([]string{server.MCP, asked}, s.app.Platform.Load("server")):
		s.app.Go(func() { s.findEndpoint(server, asked) })
		return server
	default:
		s.offered, s.app.AcceptOffer = &server, func() { s.chooseAddress(server, asked) }
	}
	return s.Default()
}

// Choose connects, and notes the choice in the address so that a reload keeps it. It
// leaves any lesson or replay link, which would return to the tab.
func (s *Servers) Choose(server client.Server) {
	s.connect(server)
	s.app.SetFragment(s.app.Screen)
	s.app.Navigate()
}

func (s *Servers) connect(server client.Server) {
	s.chosen, s.choosing, s.offered, s.app.AcceptOffer, s.addressError = server, false, nil, nil, nil
	if server != s.app.Client.Server {
		s.app.Connect(server)
	}
	s.noteInAddress(server)
}

func (s *Servers) noteInAddress(server client.Server) {
	switch {
	case server == s.Default():
		s.app.Platform.SetParameter(serverParameter, "")
	case server.InTab():
		s.app.Platform.SetParameter(serverParameter, "tab")
	default:
		s.app.Platform.SetParameter(serverParameter, server.MCP)
		s.app.Platform.Store("server", server.MCP)
	}
}

// Left returns the server at another address that a lesson or a replay has left for the tab's.
func (s *Servers) Left() (server client.Server, left bool) {
	return s.chosen, s.app.Client.Server.InTab() && !s.chosen.InTab() && s.chosen != s.Default()
}

// correctAddress keeps the address from naming a server that the page has left. Going back
// brings an address from before that, so it also runs after each navigation.
func (s *Servers) correctAddress() {
	if _, left := s.Left(); left {
		s.noteInAddress(client.Server{})
	}
}

// LeftBanner offers the way back to the server that [Servers.Left] returns.
func (s *Servers) LeftBanner() g.Node {
	server, left := s.Left()
	return g.If(left, kit.Banner("sample", "warn",
		g.Group{h.Strong(kit.T("Este es el servidor de muestra de tu pestaña. ", "This is the sample server in your tab. ")),
			kit.T("Nada de lo que hagas aquí llega a ", "Nothing you do here reaches "), h.Code(g.Text(protocol.Clip(server.MCP, 300))), g.Text(".")},
		kit.Button("small primary", func() { s.Choose(server) }, h.ID("leave-sample"), kit.T("Volver a ese servidor", "Back to that server"))))
}

// chooseAddress is Choose for a server that was read from an address.
func (s *Servers) chooseAddress(server client.Server, address string) {
	s.Choose(server)
	s.app.Go(func() { s.findEndpoint(server, address) })
}

// findEndpoint covers an address that was taken for one of ours, such as one ending in
// /v1/rpc. For as long as none of ours answers there, it tries the address as a plain
// MCP endpoint, and moves to that if it is one.
func (s *Servers) findEndpoint(assumed client.Server, address string) {
	const loadCheck, retry = 50 * time.Millisecond, 10 * time.Second
	c := s.app.Connection
	waiting := func() bool { return !c.Client.Closed() && !c.Loaded() }
	for c.Client.Server == assumed && assumed.HasRoutes() && waiting() {
		if c.Trouble() == nil || c.Client.NeedsToken {
			c.Client.Sleep(loadCheck)
			continue
		}
		endpoint, found := client.FindEndpoint(s.app.Platform, assumed, address, s.OwnTool)
		if found && !c.Monitor.Refresh() && !c.Client.NeedsToken && waiting() {
			s.connect(endpoint)
			return
		}
		c.Client.Sleep(retry)
	}
}

func (s *Servers) button() g.Node {
	name := text.T("Esta pestaña", "This tab")
	if !s.app.Client.Server.InTab() {
		_, name, _ = strings.Cut(s.app.Client.Server.Origin, "://")
	}
	health := "good"
	if !s.app.Healthy() {
		health = "bad"
	} else if !s.app.Loaded() {
		health = "warn"
	}
	return kit.Button("small server-button", func() { s.choosing = true }, h.ID("server"), h.Aria("haspopup", "dialog"),
		h.Span(kit.Class("dot", health)), h.Span(h.Class("server-label wide-label muted"), kit.T("Servidor ", "Server ")),
		h.Span(h.Class("server-name"), g.Text(name)), kit.Icon(kit.IconChevron))
}

func (s *Servers) dialog() g.Node {
	dismiss := func() { s.choosing, s.addressError = false, nil }
	originNote := s.Origin().MCP
	if s.host.Kind == "static" {
		originNote = text.T("Este sitio solo sirve archivos: no tiene servidor.", "This site only serves files: it has no server.")
	}
	return kit.Dialog(text.T("¿Dónde corre el servidor?", "Where does the server run?"), dismiss,
		s.option("tab", client.Server{}, true, text.T("En esta pestaña", "In this tab"), text.T(
			"El mismo servidor Go, compilado a WebAssembly. Funciona sin red.",
			"The same Go server, compiled to WebAssembly. It works offline.")),
		s.option("origin", s.Origin(), s.host.Kind != "static", text.T("En el origen de esta página", "At this page's origin"), originNote),
		s.addressForm(),
		g.If(!s.app.May(protocol.Owner) && !s.app.Client.ShutOut, h.P(h.ID("own-role"), h.Class("muted"),
			g.Text(text.F("Este equipo tiene el rol «%s».", "This device has the role “%s”.", kit.RoleName(s.app.Client.Role))))),
		h.Div(h.Class("row end"),
			g.If(s.app.Client.HasToken(), kit.Button("quiet", func() { s.app.SetToken(""); s.app.Go(s.app.Monitor.Reread); dismiss() },
				h.ID("forget-token"), kit.T("Olvidar el token", "Forget the token"))),
			kit.Button("", dismiss, kit.T("Cerrar", "Close"))),
	)
}

func (s *Servers) option(id string, server client.Server, possible bool, title, note string) g.Node {
	return h.Button(h.Type("button"), h.Class("server-option"), h.Data("server", id), kit.Aria("pressed", server == s.app.Client.Server),
		g.If(!possible, h.Disabled()), dom.Click(func() { s.Choose(server) }),
		h.Strong(g.Text(title)), h.Span(h.Class("muted"), g.Text(note)))
}

func (s *Servers) addressForm() g.Node {
	current := s.app.Client.Server.MCP
	if s.app.Client.Server == s.Origin() {
		current = ""
	}
	submit := func(e dom.Event) {
		server, err := client.ParseServer(e.Fields["url"])
		s.addressError = err
		if err == nil {
			s.chooseAddress(server, e.Fields["url"])
		}
	}
	return h.Form(h.ID("server-url"), kit.Class("server-option", kit.When(current != "", "current")), dom.On("submit", submit),
		h.Label(h.For("server-address"), h.Strong(kit.T("En otra dirección", "At another address"))),
		h.Div(h.Class("inline-form"),
			h.Input(h.ID("server-address"), h.Name("url"), h.InputMode("url"), h.AutoCapitalize("off"), h.SpellCheck("false"),
				h.Placeholder("http://127.0.0.1:3000/api/mcp"), dom.Suggest(current)),
			kit.Submit("primary", kit.T("Conectar", "Connect"))),
		kit.Problem(s.addressError),
	)
}

func (s *Servers) offerBanner() g.Node {
	if s.offered == nil {
		return nil
	}
	return kit.Banner("offer", "info",
		g.Group{kit.T("El enlace propone otro servidor: ", "The link offers another server: "), h.Code(g.Text(protocol.Clip(s.offered.MCP, 300)))},
		kit.Button("small primary", s.app.AcceptOffer, h.ID("accept-offer"), kit.T("Conectar", "Connect")),
		kit.Button("small", func() { s.Choose(s.app.Client.Server) }, kit.T("No, gracias", "No, thanks")))
}
