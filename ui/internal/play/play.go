// Package play is the playground's own screen: a form for each tool, resource and
// prompt, the frames that they send, the board on which their effects show, and the
// lessons of the course.
package play

import (
	"errors"
	"fmt"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/apphost"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/course"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const screenID = "mcp"

// Playground is the screen's state.
type Playground struct {
	app       *app.App
	onWorker  bool
	explained map[string]bool // the fields whose notes are open, by path
	feeds     map[client.Server]*feed
	newcomer  bool   // the page began with the opening
	page      string // the ID of the lesson or page of the course that is open, if any
	*visit
}

// visit is the state that belongs to one connection.
type visit struct {
	conn *app.Connection

	kind           string                // whether tools, resources or prompts are in view
	offered        map[string]*offerList // by kind
	completing     *completion
	cannotComplete bool // the server has no completion/complete

	tools      []frames.Tool
	toolsError error
	listing    chan struct{} // closed when the tools/list under way ends; nil if there is none
	suggested  suggestions
	entered    map[formField]string        // what was typed or submitted
	lastCall   *frames.Exchange            // the latest sent from a form
	answers    map[string]*frames.Exchange // the latest under each form, by its tool, resource or prompt
	calls      map[string]app.Subject      // the latest call from each tool's form
	click      dom.Event                   // on the button of the form that is being submitted
	overflowed overflowCache

	selection *selection
	pinned    bool                        // the user chose the selection, so new exchanges leave it
	rows      int                         // how many exchanges are listed
	previews  map[*frames.Exchange]g.Node // of the listed exchanges, rendered once
	dialog    func() g.Node

	job         *job
	lesson      *course.Run
	lessonEnded chan struct{} // closed once the latest lesson has tidied up
	lastApp     *apphost.Host // of the latest lesson that had one and has ended
	watching    bool
}

// job is a lesson, a rush or a replay. It stops when it is no longer the visit's.
type job struct{ name string }

// New returns the playground. onWorker says that a Worker served the page, so
// that its origin has no traffic feed to ask for.
func New(a *app.App, onWorker bool) *Playground {
	p := &Playground{app: a, onWorker: onWorker, explained: notesOpenAtFirst(), feeds: map[client.Server]*feed{}, visit: &visit{}}
	a.OnExchange = p.follow
	a.OnConnect = func() {
		if p.conn != a.Connection {
			p.endLesson()
			p.visit = &visit{
				conn: a.Connection, rows: rowsPerPage, kind: toolsKind,
				entered: map[formField]string{}, calls: map[string]app.Subject{}, offered: map[string]*offerList{},
				answers: map[string]*frames.Exchange{},
			}
		}
		if !a.Client.Server.HasBoard() {
			p.start()
		}
	}
	a.OnBoard(func(_, after *wire.Board) {
		p.suggested.update(after)
		if p.tools == nil && p.job == nil {
			p.start()
		}
	})
	return p
}

// Screen returns the playground as the navigation knows it.
func (p *Playground) Screen() app.Screen {
	return app.Screen{ID: screenID, Icon: kit.IconBraces, Title: func() string { return "MCP" }, View: p.view, Claim: p.importDropped}
}

// start lists the tools, after joining the server's traffic feed if it has one.
func (p *Playground) start() {
	v := p.visit
	if v.listing != nil {
		return
	}
	listing := make(chan struct{})
	v.listing = listing
	p.app.Go(func() {
		p.joinFeed(v)
		v.listTools()
		v.listing = nil
		p.app.Platform.Go(func() { close(listing) })
	})
}

// waitUntilLoaded waits for a new connection's board and list of tools, so that the
// next call has a board to show its effect on, and is the newest exchange.
func (p *Playground) waitUntilLoaded(v *visit) {
	v.conn.Live.Refresh()
	if v.listing != nil {
		p.app.Platform.Wait(v.listing)
	}
}

func (v *visit) listTools() { v.takeTools(v.conn.Client.List("tools/list")) }

func (v *visit) takeTools(answer frames.Answer) {
	const maxTools = 100
	if answer.Outcome != frames.Succeeded {
		v.toolsError = fmt.Errorf("tools/list: %s", frames.Clip(answer.Text, 600))
		return
	}
	v.tools, v.toolsError = frames.ReadTools(answer.Result), nil
	if len(v.tools) == 0 {
		v.tools, v.toolsError = []frames.Tool{}, errors.New(text.T("El servidor no ofrece herramientas.", "The server offers no tools."))
	} else if len(v.tools) > maxTools || answer.More {
		v.tools = first(v.tools, maxTools)
		v.toolsError = errors.New(text.F("Se muestran las primeras %d herramientas.", "The first %d tools are shown.", len(v.tools)))
	}
	if invalid := frames.InvalidTools(answer.Result); len(invalid) > 0 {
		v.toolsError = errors.Join(v.toolsError, errors.New(text.F(
			"Estas herramientas usan mal x-mcp-header, y el protocolo manda omitirlas: %s.",
			"These tools misuse x-mcp-header, so the protocol says to leave them out: %s.", excerpt(strings.Join(invalid, ", "), 600))))
	}
}

// begin stops the running job and starts another in the background. Its work
// asks running whether to go on, and starts once a stopped lesson has tidied up.
func (p *Playground) begin(name string, work func(v *visit, running func() bool) error) {
	v, j := p.visit, &job{name}
	v.job, v.pinned = j, false
	lessonEnded, lastApp := v.lessonEnded, v.lastApp
	p.app.Go(func() {
		if lessonEnded != nil {
			p.app.Platform.Wait(lessonEnded)
		}
		if lastApp != nil {
			lastApp.WaitUntilGone()
		}
		err := work(v, func() bool { return v.job == j && !v.conn.Client.Closed() })
		if v.job != j {
			return
		}
		v.job = nil
		if err != nil && !v.conn.Client.Closed() {
			p.app.Fail(err)
		}
		if v.tools == nil && v == p.visit {
			p.start()
		}
	})
}

func (p *Playground) running(name string) bool { return p.job != nil && p.job.name == name }

func (p *Playground) view() g.Node {
	return g.Group{p.coursePage(), h.Div(h.Class("play"),
		p.courseBar(),
		p.jumpBar(),
		h.Div(kit.Class("play-panels", kit.When(p.lesson != nil, "teaching")), p.lessonPanel(), p.surfacePanel(), p.framesPanel(), p.boardPanel()),
		p.connectBar(),
		g.Iff(p.dialog != nil, p.dialog),
	)}
}

func (p *Playground) closeDialog() { p.dialog = nil }

// panel is one of the three columns. Its body scrolls by itself.
func panel(id, title string, actions g.Node, body ...g.Node) g.Node {
	return h.Section(h.ID(id), h.Class("panel"), h.Aria("labelledby", id+"-title"),
		h.Div(h.Class("panel-head"), h.H2(h.ID(id+"-title"), h.TabIndex("-1"), g.Text(title)), actions),
		h.Div(h.ID(id+"-body"), h.Class("panel-body"), g.Attr("data-scroll"), g.Group(body)))
}

// jumpBar moves between the panels when they are stacked on a narrow screen.
func (p *Playground) jumpBar() g.Node {
	jump := func(id, label string) g.Node {
		return kit.Button("quiet small", func() { p.app.Platform.JumpTo("#" + id + "-title") }, g.Text(label))
	}
	return h.Div(h.Class("play-jump"),
		jump("tools", text.T("Servidor", "Server")),
		jump("frames", fmt.Sprintf("%s · %d", text.T("Tramas", "Frames"), len(p.conn.Client.Log.Exchanges))),
		jump("board", text.T("Tablero", "Board")))
}

// copyText puts content on the clipboard or, where that is not allowed, shows it.
func (p *Playground) copyText(content, done string) {
	p.app.Go(func() {
		if p.app.Platform.Copy(content) == nil {
			p.app.Notify(done)
			return
		}
		p.dialog = func() g.Node {
			return kit.Dialog(text.T("Cópialo a mano", "Copy it by hand"), p.closeDialog,
				kit.Field(text.T("El navegador no dio acceso al portapapeles.", "The browser gave no access to the clipboard."),
					h.Textarea(h.Class("code-field"), kit.Verbatim(), h.ReadOnly(), h.Rows("10"), g.Text(content))),
				h.Div(h.Class("row end"), kit.Button("", p.closeDialog, kit.T("Cerrar", "Close"))))
		}
	})
}

// optionalLabel names a button that has an icon. A narrow panel shows only the icon.
func optionalLabel(es, en string) g.Node {
	return g.Group{h.Title(text.T(es, en)), h.Span(h.Class("optional-label"), kit.T(es, en))}
}

func first[T any](list []T, n int) []T { return list[:min(n, len(list))] }

func excerpt(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return frames.Clip(s, limit) + "…"
}
