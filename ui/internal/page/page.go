// Package page is what surrounds every screen: the navigation, the choice of server,
// language and theme, and the messages about the connection. It suits any server. A page
// that knows what its server is about says so through an [Extension].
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
	Demo        bool   // a Worker with no token, which gives each visitor a demo
	Name        string // of the site, as its shell gives it
	Language    string // the browser's
	Newcomer    bool   // the shell showed its opening
	PrefersDark func() bool
}

// An Extension is what a product adds to the page. [New] gives each function a default that
// adds nothing.
type Extension struct {
	// Name and Icon head the page.
	Name, Icon string
	// Manual is the address of the product's manual. The header links to it unless it is "".
	Manual string
	// Entries are the screens that the navigation lists just now. By default it lists all.
	Entries func() []app.Screen
	// Arrive is called before the page goes to an address, and may change that address.
	Arrive func()
	// Cover, unless it returns nil, is shown in place of the screen and of any dialog.
	Cover func() g.Node
	// Banners and Dialog come before the page's own. Banners is by default [Servers.LeftBanner].
	Banners, Dialog func() g.Node
	// Lock words the request for a token.
	Lock func() Lock
	// Stale leads the banner about a server that answered before, and does not now.
	Stale func() string
}

// Page is the whole document's view.
type Page struct {
	Extension
	Servers *Servers
	// Loaded and Total count the bytes of the tab's server as they arrive.
	Loaded, Total int
	// ApplyUpdate is set once a newer build of the site is ready.
	ApplyUpdate func()

	app     *app.App
	host    Host
	screens []app.Screen
	token   *tokenPrompt
}

// New returns a page of some screens, the first of which is the default. It does nothing
// until [Page.Start].
func New(a *app.App, host Host, screens ...app.Screen) *Page {
	nothing := func() g.Node { return nil }
	p := &Page{app: a, host: host, screens: screens, Servers: &Servers{app: a, host: host}, Extension: Extension{
		Name: host.Name, Icon: kit.IconBraces, Arrive: func() {}, Cover: nothing, Entries: func() []app.Screen { return screens }, Dialog: nothing, Lock: PlainLock, Stale: notConnected,
	}}
	p.Banners, a.Navigate = p.Servers.LeftBanner, p.Navigate
	a.Connected.Listen(p.Servers.correctAddress)
	a.Navigated.Listen(p.Servers.correctAddress)
	p.token = &tokenPrompt{app: a, lock: func() Lock { return p.Lock() }}
	return p
}

// Start connects to the server that the address asks for, and shows the screen that it names.
func (p *Page) Start() {
	a := p.app
	text.Use(cmp.Or(a.Platform.Load("language"), p.host.Language))
	a.Platform.SetRootAttribute("lang", text.Language())
	a.Platform.SetRootAttribute("data-theme", a.Platform.Load("theme"))
	if strings.HasPrefix(a.Fragment(), frames.LinkPrefix) {
		a.Connect(client.Server{})
	} else {
		p.Servers.chosen = p.Servers.first()
		a.Connect(p.Servers.chosen)
	}
	p.Navigate()
}

// Navigate shows the screen that the address names.
func (p *Page) Navigate() {
	p.Arrive()
	previous := p.app.Screen
	screen, detail := p.screenAt(p.app.Fragment())
	p.app.Screen = screen.ID
	if previous != "" && previous != screen.ID {
		p.app.CloseDialog()
		p.app.Platform.ScrollToTop("#main")
	}
	if screen.Enter != nil {
		screen.Enter(detail, previous != screen.ID)
	}
	p.setTitle()
	p.app.Navigated.Announce()
	p.app.Redraw()
}

// screenAt returns the screen that a fragment belongs to, and the place within it.
func (p *Page) screenAt(fragment string) (screen app.Screen, detail string) {
	id, detail := app.SplitPlace(fragment)
	for _, s := range p.screens {
		if rest, claimed := strings.CutPrefix(fragment, s.Prefix); claimed && s.Prefix != "" {
			return s, rest
		}
		if s.ID == fragment || s.ID == id && s.Enter != nil {
			return s, detail
		}
	}
	return p.screens[0], ""
}

// Screen returns the screen with an ID.
func (p *Page) Screen(id string) (s app.Screen, found bool) {
	if at := slices.IndexFunc(p.screens, func(s app.Screen) bool { return s.ID == id }); at >= 0 {
		return p.screens[at], true
	}
	return app.Screen{}, false
}

func (p *Page) setTitle() {
	if s, _ := p.Screen(p.app.Screen); s.ID != p.screens[0].ID {
		p.app.Platform.SetTitle(s.Title() + " · " + p.Name)
	} else {
		p.app.Platform.SetTitle(p.Name + text.T(" · MCP, trama por trama", " · MCP, frame by frame"))
	}
}

// View renders the page.
func (p *Page) View() g.Node {
	p.token.forgetOnceIn()
	content := p.Cover()
	if content == nil {
		s, _ := p.Screen(p.app.Screen)
		content = g.Group{p.banners(), s.View(), g.Iff(p.app.Dialog != nil, p.app.Dialog), p.dialog()}
	}
	return h.Div(h.Class("page"), dom.On("drop", p.drop),
		h.Header(h.Class("masthead"), kit.Brand(p.Icon, p.Name), g.If(len(p.screens) > 1, p.navigation()),
			h.Div(h.Class("masthead-tools"), p.Servers.button(), p.manualLink(), p.languageButton(), p.themeButton())),
		h.Main(h.ID("main"), dom.WithMessages(g.Group{p.stallWarning(), p.notice()}, content)),
	)
}

func (p *Page) navigation() g.Node {
	return h.Nav(h.Class("nav"), h.Aria("label", text.T("Pantallas", "Screens")), g.Map(p.Entries(), func(s app.Screen) g.Node {
		if !p.app.May(s.Role) {
			return nil
		}
		return h.A(dom.Key(s.ID), h.Href("#"+s.ID), g.If(s.ID == p.app.Screen, h.Aria("current", "page")), g.If(s.Aside, g.Group{h.Class("nav-aside"), h.Title(s.Title())}),
			kit.Icon(s.Icon), h.Span(g.Text(s.Title())))
	}))
}

func (p *Page) notice() g.Node {
	n := p.app.Notice
	return h.Div(h.ID("notice"), h.Role("status"), g.Iff(n != nil, func() g.Node {
		return h.Div(kit.Class("toast", kit.When(n.Error, "bad")), dom.Key(n.Text),
			h.P(g.Text(protocol.Clip(n.Text, 600))),
			kit.Button("quiet small", func() { p.app.Notice = nil }, h.Aria("label", text.T("Cerrar", "Close")), kit.Icon(kit.IconClose)))
	}))
}

func (p *Page) dialog() g.Node {
	switch own := p.Dialog(); {
	case own != nil:
		return own
	case p.Servers.choosing:
		return p.Servers.dialog()
	}
	return p.token.dialog()
}
