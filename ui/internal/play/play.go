// Package play is the playground's own screen, for any server. It puts the forms beside
// the log of frames that they send. A page may add a third [Panel], and a [Guide].
package play

import (
	"cmp"
	"context"
	"strings"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/apphost"
	"github.com/tizon-mcp/tizon/ui/internal/callview"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/forms"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/logview"
	"github.com/tizon-mcp/tizon/ui/internal/replay"
	"github.com/tizon-mcp/tizon/ui/internal/text"
	"github.com/tizon-mcp/tizon/ui/internal/traffic"
)

// ScreenID is the playground's address, as in #mcp.
const ScreenID = "mcp"

// A Panel is the column beside the forms and the frames. It knows what some servers are
// about, and so may also add to the other two.
type Panel struct {
	// ID is that of its section. The heading's is ID-title, and the body's is ID-body.
	ID    string
	Title func() string
	// Shown reports whether the panel suits the server in use.
	Shown func() bool
	// View returns what goes beside its title, and its body.
	View func() (actions, body g.Node)

	// The rest are optional.

	// Hints suggests values to the tools' forms.
	Hints func() forms.Hints
	// Effect says what an exchange changed, and Action adds a button to it.
	Effect, Action func(*frames.Exchange) g.Node
	// Opened is as in [logview.Selection].
	Opened func(e *frames.Exchange, asked bool)
	// Mark selects the part of its body that matters just now. On a phone, going to the panel goes there.
	Mark string
	// Listed is called with the answer to each tools/list, failures too.
	Listed func(frames.Answer)
	// Connect words the footer, which tells how to connect Claude Code to the server.
	Connect func() (lead, command string)
}

// A Guide leads a reader through the playground, as package course does.
type Guide interface {
	// Page goes above the playground, Bar in its heading, and Lesson before its panels.
	// Any may be nil.
	Page() g.Node
	Bar() g.Node
	Lesson() g.Node
	// Interrupt stops the lesson under way and leaves it in view. Close also takes it away.
	Interrupt()
	Close()
}

type noGuide struct{}

func (noGuide) Page() g.Node   { return nil }
func (noGuide) Bar() g.Node    { return nil }
func (noGuide) Lesson() g.Node { return nil }
func (noGuide) Interrupt()     {}
func (noGuide) Close()         {}

// Playground is the screen.
type Playground struct {
	Guide Guide
	// Visit is its state for the server in use, and is replaced with the connection.
	Visit *Visit

	app       *app.App
	onWorker  bool
	panels    []Panel
	notes     callview.Notes
	positions map[client.Server]*traffic.Position
	loaded    bool // the page has gone to its first address
}

// New returns the playground. onWorker says that a Worker served the page, so
// that its origin has no traffic feed to ask for.
func New(a *app.App, onWorker bool) *Playground {
	p := &Playground{Guide: noGuide{}, app: a, onWorker: onWorker, notes: callview.FirstNotes(), positions: map[client.Server]*traffic.Position{}}
	p.Visit = p.newVisit()
	a.Connected.Listen(func() {
		if p.Visit.Conn != a.Connection {
			p.Visit.Apps.Close()
			p.Visit = p.newVisit()
		}
		if !a.IsMonitored() { // otherwise whoever monitors it calls ListOnce, once it answers
			p.Visit.List()
		}
	})
	a.Navigated.Listen(p.followLink)
	a.LanguageChanged.Listen(func() { p.Visit.listInNewLanguage() })
	return p
}

// AddPanel offers a third column. The first that suits the server in use is shown.
func (p *Playground) AddPanel(panel Panel) { p.panels = append(p.panels, panel) }

// panel returns the one that is shown, or the zero Panel.
func (p *Playground) panel() Panel {
	for _, panel := range p.panels {
		if panel.Shown() {
			return panel
		}
	}
	return Panel{}
}

// Effect says what an exchange changed, if the panel in view can tell.
func (p *Playground) Effect(e *frames.Exchange) g.Node {
	if effect := p.panel().Effect; effect != nil {
		return effect(e)
	}
	return nil
}

// Screen returns the playground as the navigation knows it.
func (p *Playground) Screen() app.Screen {
	claim := func(file dom.File) bool {
		if file.IsJSONLines() {
			replay.Import(p.app, p.Visit.Selection, file)
		}
		return file.IsJSONLines()
	}
	return app.Screen{ID: ScreenID, Icon: kit.IconBraces, Title: func() string { return text.T("Herramientas", "Tools") }, View: p.view, Claim: claim}
}

func (p *Playground) newVisit() *Visit {
	a, server := p.app, p.app.Client.Server
	selection := logview.NewSelection(a, a.Client, p.notes)
	selection.Opened = func(e *frames.Exchange, asked bool) {
		if opened := p.panel().Opened; opened != nil && selection == p.Visit.Selection {
			opened(e, asked)
		}
	}
	p.positions[server] = cmp.Or(p.positions[server], &traffic.Position{})
	v := &Visit{
		Conn: a.Connection, Selection: selection, Forms: forms.NewPanel(a, selection), Apps: &apphost.Slot{},
		app: a, log: logview.NewList(selection), mayHaveFeed: !p.onWorker || !strings.HasPrefix(a.Folder(), server.Origin+"/"),
	}
	v.Feed = &traffic.Feed{App: a, Conn: v.Conn, Position: p.positions[server], Screen: ScreenID, Show: v.follow}
	a.Client.OnExchange = v.follow
	v.listed = func(answer frames.Answer) {
		if listed := p.panel().Listed; listed != nil && v == p.Visit {
			listed(answer)
		}
	}
	v.Forms.Tools.Relist = v.List
	v.Forms.Tools.ShowApp = func(uri string, call *frames.Exchange) {
		_, err := v.OpenApp(uri, call)
		a.Fail(err)
		v.Selection.Show(call)
		a.Platform.Reveal("#" + appPanel + "-title")
	}
	v.Forms.Tools.CallOffered = func(tool frames.Tool, fields map[string]string) {
		a.AcceptOffer()
		p.Visit.Forms.Tools.Call(tool, fields, p.Visit.WaitUntilLoaded)
	}
	v.Forms.SwitchEra = func(era frames.Era) {
		p.Guide.Interrupt() // its captions were chosen for the other era
		v.switchEra(era)
	}
	return v
}

// followLink replays the link that the address is, if it is one. Going back or forward to
// a link does not replay it, which would wipe the work done since.
func (p *Playground) followLink() {
	loading := !p.loaded
	p.loaded = true
	if !strings.HasPrefix(p.app.Fragment(), frames.LinkPrefix) || !p.app.Platform.FirstVisit() && !loading {
		return
	}
	requests, err := frames.DecodeLink(p.app.Fragment())
	if err != nil {
		p.app.Fail(err)
		return
	}
	p.replay(requests)
}

func (p *Playground) replay(requests []frames.Linked) {
	p.app.UseTab()
	p.Guide.Close()
	v := p.Visit
	v.StartJob("replay", func(ctx context.Context) error {
		if err := replay.Send(ctx, v.Conn, requests); err != nil {
			return err
		}
		// The forms need the list, but the log should hold the link's calls alone.
		list, err := v.Conn.Client.Fetch(frames.Modern.Call(1, "tools/list", nil))
		if err != nil {
			return err
		}
		v.Forms.Tools.Take(list.Answer())
		p.app.Notify(text.F("Llamadas repetidas en un servidor nuevo, en esta pestaña: %d.", "Calls replayed on a fresh server in this tab: %d.", len(requests)))
		return nil
	})
}
