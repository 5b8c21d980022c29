// Package page is what surrounds every screen: the navigation, the choice of
// server, language and theme, and the messages about the connection.
package page

import (
	"cmp"
	"slices"
	"strings"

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

// Host is what the loader knows about the page's surroundings.
type Host struct {
	Kind        string // "static", "native" or "worker"
	Demo        bool   // a Worker whose kitchens are demos
	Language    string // the browser's
	PrefersDark func() bool
}

// Page is the whole document's view.
type Page struct {
	// Loaded and Total count the bytes of the tab's server as they arrive.
	Loaded, Total int
	// ApplyUpdate is set once a newer build of the site is ready.
	ApplyUpdate func()

	app     *app.App
	host    Host
	screens []app.Screen
	replay  func(fragment string)

	offered       *client.Server // named by the address, and not yet accepted
	realKitchen   client.Server  // the latest seen that is not a demo; the tab if none
	choosing      bool
	demoFull      bool // the demo Worker had no kitchen for this visitor, so the tab runs one
	addressError  error
	tokenPutOffBy *app.Connection
	tokenTypedBy  *app.Connection // since it was last shut out
	pairing       bool            // a pairing link is being redeemed
	pairingOffer  *pairingOffer
	pairingError  error
}

// New returns the page, connected to the server that its address asks for. The
// first screen is the default; replay is given the fragment of a replay link.
func New(a *app.App, host Host, screens []app.Screen, replay func(fragment string)) *Page {
	p := &Page{app: a, host: host, screens: screens, replay: replay}
	text.Use(cmp.Or(a.Platform.Load("language"), host.Language))
	a.Platform.SetRootAttribute("lang", text.Language())
	a.Platform.SetRootAttribute("data-theme", a.Platform.Load("theme"))
	if strings.HasPrefix(p.app.Fragment(), frames.LinkPrefix) {
		a.Connect(client.Server{})
	} else {
		a.Connect(p.firstServer())
	}
	p.trackRealKitchen()
	p.Navigate()
	return p
}

// Navigate shows the screen that the address names, or follows the link it is.
// Going back or forward to a link does not replay it, which would wipe the work
// done since.
func (p *Page) Navigate() {
	p.followPairingLink()
	fragment, previous := p.app.Fragment(), p.app.Screen
	id, detail := app.SplitPlace(fragment)
	at := slices.IndexFunc(p.screens, func(s app.Screen) bool { return s.ID == fragment || s.ID == id && s.Enter != nil })
	screen := p.screens[max(at, 0)]
	p.app.Screen = screen.ID
	if screen.Enter != nil {
		screen.Enter(detail, previous != screen.ID)
	}
	p.setTitle()
	loading := previous == ""
	if !loading && previous != p.app.Screen {
		p.app.Platform.ScrollToTop("#main")
	}
	if strings.HasPrefix(fragment, frames.LinkPrefix) && (p.app.Platform.FirstVisit() || loading) {
		p.replay(fragment)
	}
	p.app.Redraw()
}

func (p *Page) screen() (s app.Screen, first bool) {
	at := slices.IndexFunc(p.screens, func(s app.Screen) bool { return s.ID == p.app.Screen })
	return p.screens[at], at == 0
}

func (p *Page) setTitle() {
	if s, first := p.screen(); first {
		p.app.Platform.SetTitle(text.T("Tizón · MCP, trama por trama", "Tizón · MCP, frame by frame"))
	} else {
		p.app.Platform.SetTitle(s.Title() + " · Tizón")
	}
}

// View renders the page.
func (p *Page) View() g.Node {
	p.forgetPromptOnceIn()
	return h.Div(h.Class("page"), dom.On("drop", p.drop),
		h.Header(h.Class("masthead"), kit.Brand(), p.navigation(),
			h.Div(h.Class("masthead-tools"), p.serverButton(), p.languageButton(), p.themeButton())),
		h.Main(h.ID("main"), dom.WithMessages(g.Group{p.stallWarning(), p.notice()}, p.banners(), p.content(), p.dialog())),
	)
}

func (p *Page) drop(e dom.Event) {
	if len(e.Files) == 0 {
		return
	}
	file := e.Files[0]
	if !file.IsJSONLines() {
		p.dropByName(file)
		return
	}
	// A backup and a log of frames have the same extension, so their content decides.
	p.app.Go(func() {
		content, err := file.Read()
		file.Read = func() ([]byte, error) { return content, err }
		at := slices.IndexFunc(p.screens, func(s app.Screen) bool { return s.Recognise != nil && s.Recognise(content) })
		if at < 0 {
			p.dropByName(file)
		} else {
			p.dropOn(at, file)
		}
	})
}

// dropByName offers a file to the screen in view, and then to the one that takes any.
func (p *Page) dropByName(file dom.File) {
	if s, _ := p.screen(); s.Claim == nil || !s.Claim(file) {
		p.dropOn(slices.IndexFunc(p.screens, func(s app.Screen) bool { return s.Drop != nil && s.Recognise == nil }), file)
	}
}

func (p *Page) dropOn(screen int, file dom.File) {
	if screen < 0 || p.app.Live.Board == nil || p.app.Client.ShutOut {
		return
	}
	if !p.app.May(protocol.Owner) {
		p.app.Fail(p.notAllowed())
		return
	}
	p.app.SetFragment(p.screens[screen].ID)
	p.Navigate()
	p.screens[screen].Drop(file)
}

func (p *Page) navigation() g.Node {
	return h.Nav(h.Class("nav"), h.Aria("label", text.T("Pantallas", "Screens")), g.Map(p.screens, func(s app.Screen) g.Node {
		if !p.app.May(s.Role) {
			return nil
		}
		return h.A(dom.Key(s.ID), h.Href("#"+s.ID), g.If(s.ID == p.app.Screen, h.Aria("current", "page")), g.If(s.Aside, g.Group{h.Class("nav-aside"), h.Title(s.Title())}),
			kit.Icon(s.Icon), h.Span(g.Text(s.Title())))
	}))
}

func (p *Page) content() g.Node {
	s, first := p.screen()
	switch {
	case p.pairing:
		return nil
	case first:
		return s.View()
	case p.app.Client.ShutOut:
		return p.shutOutView()
	case !p.app.May(s.Role):
		return p.notAllowedView(s)
	case p.app.Live.Board != nil:
		return s.View()
	case !p.app.Client.Server.HasBoard():
		return h.P(h.Class("empty"), kit.T(
			"Este servidor habla MCP, pero no es una cocina de Tizón. Elige otro para usar esta pantalla.",
			"This server speaks MCP but is not a Tizón kitchen. Choose another to use this screen."))
	}
	return h.P(h.Class("empty"), kit.T("Esperando a la cocina…", "Waiting for the kitchen…"))
}

func (p *Page) languageButton() g.Node {
	other, name := text.T("en", "es"), text.T("English", "Español")
	return kit.Button("quiet small", func() {
		text.Use(other)
		p.app.Platform.Store("language", other)
		p.app.Platform.SetRootAttribute("lang", other)
		p.setTitle()
	}, h.ID("language"), h.Lang(other), h.Aria("label", strings.ToUpper(other)+": "+name), h.Title(name), g.Text(strings.ToUpper(other)))
}

func (p *Page) themeButton() g.Node {
	label := text.T("Cambiar entre tema claro y oscuro", "Switch between the light and dark themes")
	return kit.Button("quiet small", p.switchTheme, h.ID("theme"), h.Aria("label", label), h.Title(label), kit.Icon(kit.IconTheme))
}

// switchTheme goes to the theme that the system did not ask for, or back to
// following the system.
func (p *Page) switchTheme() {
	theme := "dark"
	if p.host.PrefersDark() {
		theme = "light"
	}
	if p.app.Platform.Load("theme") == theme {
		theme = ""
	}
	p.app.Platform.Store("theme", theme)
	p.app.Platform.SetRootAttribute("data-theme", theme)
}

func (p *Page) notice() g.Node {
	n := p.app.Notice
	return h.Div(h.ID("notice"), h.Role("status"), g.Iff(n != nil, func() g.Node {
		return h.Div(kit.Class("toast", kit.When(n.Error, "bad")), dom.Key(n.Text),
			h.P(g.Text(frames.Clip(n.Text, 600))),
			kit.Button("quiet small", func() { p.app.Notice = nil }, h.Aria("label", text.T("Cerrar", "Close")), kit.Icon(kit.IconClose)))
	}))
}

func (p *Page) dialog() g.Node {
	switch {
	case p.pairing:
		return nil
	case p.pairingOffer != nil:
		return p.pairingOfferDialog()
	case p.pairingError != nil:
		return p.pairingErrorDialog()
	case p.choosing:
		return p.serverDialog()
	case p.app.Client.NeedsToken && p.tokenPutOffBy != p.app.Connection:
		return p.tokenDialog()
	}
	return nil
}
