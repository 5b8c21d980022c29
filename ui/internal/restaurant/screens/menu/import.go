package menu

import (
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/longjson"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// importer takes a menu file through its preview to its import.
type importer struct {
	app  *restaurant.App
	file *menuFile // nil until one is chosen
}

// menuFile is one chosen file. Choosing another abandons it, and whatever is
// still being done for it.
type menuFile struct {
	name    string
	content string
	choices url.Values // of sheets, columns and answers to the preview, as the routes take them
	layout  wire.MenuLayout
	reads   int              // how many previews were asked for; only the last counts
	report  *wire.MenuReport // nil while it is read, and if it is refused
	busy    bool
	outcome outcome
	err     error
	tab     previewTab
	pager   widget.Pager

	offersPager widget.Pager
}

// An outcome is what is known of the last attempt to import a file that is still open.
type outcome int

const (
	notTried    outcome = iota
	stale               // it was refused, because the menu had changed under its preview
	unconfirmed         // no answer came, and the kitchen has not been reached since
	notImported         // no answer came, and the menu does not have the file so far
)

// recheckEvery is how often the kitchen is asked about an import that got no answer.
const recheckEvery = 2 * time.Second

func (m *importer) previewing() bool { return m.file != nil && m.file.report != nil }

// open previews a file, which changes nothing.
func (m *importer) open(chosen dom.File) {
	f := &menuFile{name: chosen.Name, choices: url.Values{}}
	m.file = f
	if chosen.Size > wire.MaxMenuBytes {
		f.err = errors.New(text.F("El archivo pasa del límite de %d MiB.", "The file is over the limit of %d MiB.", wire.MaxMenuBytes>>20))
		return
	}
	m.app.Go(func() {
		content, err := chosen.Read()
		if err != nil {
			f.err = errors.New(text.F("El navegador no pudo leer el archivo (%v).", "The browser could not read the file (%v).", err))
			return
		}
		f.content = string(content)
		if m.file == f {
			m.read("#carte-preview-title")
		}
	})
}

// read asks for the file's preview with its present choices, and then moves the focus.
func (m *importer) read(focus string) {
	f, c := m.file, m.app.Client
	f.reads++
	f.busy, f.outcome = true, notTried
	turn, request := f.reads, f.previewRequest()
	m.app.Go(func() {
		report, err := fetchReport(c, request, platform.Yielder(m.app.Platform))
		if m.file != f || f.reads != turn {
			return
		}
		f.report, f.err, f.busy = report, err, false
		var layout wire.MenuLayout // comes with a refusal if the file's table was found
		if json.Unmarshal(client.Refusal(err).Body, &layout) == nil && len(layout.Sheets)+len(layout.Columns) > 0 {
			f.layout = layout
		} else if err == nil {
			f.layout = report.MenuLayout
			m.chooseTab()
		}
		m.app.Redraw()
		m.app.Platform.Focus(focus)
		if err != nil && turn == 1 {
			m.app.Platform.Reveal(".carte-refused [role=alert]") // on a phone it is below the screen
		}
	})
}

func (f *menuFile) previewRequest() frames.Request {
	return frames.Request{Method: "POST", Path: f.path("api/carta/previa"), Body: f.content}
}

// path adds the file's choices to a route.
func (f *menuFile) path(route string) string {
	if len(f.choices) == 0 {
		return route
	}
	return route + "?" + f.choices.Encode()
}

func fetchReport(c *client.Client, request frames.Request, pause func()) (*wire.MenuReport, error) {
	body, err := c.FetchWhole(request)
	if err != nil {
		return nil, err
	}
	if request.Replaces() { // a preview changes nothing
		c.Log.NoteUnloggedWrite()
	}
	report, err := longjson.Decode[wire.MenuReport](body, pause)
	if err != nil || report.MenuVersion == "" {
		return nil, errors.New(text.T("La respuesta del servidor no es el informe de una carta.", "The server's answer is not a menu's report."))
	}
	return report, nil
}

// confirm imports the bytes that were previewed, with the same choices. If someone
// has changed the menu since, nothing is imported and the preview is made again.
func (m *importer) confirm() {
	f := m.file
	if f.busy {
		return
	}
	f.busy, f.err, f.outcome = true, nil, notTried
	f.choices.Set(wire.VersionParameter, f.report.MenuVersion)
	request := frames.Request{Method: "PUT", Path: f.path("api/carta"), Body: f.content}
	f.choices.Del(wire.VersionParameter)
	m.app.Write(restaurant.Write{Request: request, Unlogged: true}, func(err error) {
		switch refusal := client.Refusal(err); {
		case err == nil:
			m.imported(f)
		case m.file != f:
			m.app.Fail(err)
		case refusal.Code == wire.MenuChangedCode:
			m.recheck(f, stale)
		case isAnswer(err):
			f.busy, f.err = false, err
		default:
			f.outcome = unconfirmed
			m.recheck(f, notImported)
		}
	})
}

// isAnswer reports whether the kitchen decided on a request. After a lost
// connection or a failure of the server, a write may or may not have been made.
func isAnswer(err error) bool {
	status := client.Refusal(err).Status
	return err == nil || status >= 400 && status < 500
}

// recheck previews the file again to learn whether the menu has it. While the import is
// unconfirmed it asks until the kitchen answers. If the menu does not have the file, the
// new preview is shown with the given outcome.
func (m *importer) recheck(f *menuFile, otherwise outcome) {
	c, request := m.app.Client, f.previewRequest()
	f.reads++
	f.busy = true
	turn := f.reads
	wanted := func() bool { return m.file == f && f.reads == turn && !c.Closed() }
	m.app.Go(func() {
		for ; wanted(); c.Sleep(recheckEvery) {
			report, err := fetchReport(c, request, platform.Yielder(m.app.Platform))
			switch {
			case !wanted(), !isAnswer(err) && f.outcome == unconfirmed:
				continue
			case err != nil:
				f.busy, f.err = false, err
			case report.Unchanged:
				f.report = report
				m.app.Live.Refresh()
				m.imported(f)
			default:
				f.report, f.busy, f.outcome = report, false, otherwise
				m.chooseTab()
			}
			return
		}
	})
}

// noteBoard looks again at an import that seemed lost when the menu changes, since
// its request may have reached the kitchen late.
func (m *importer) noteBoard(before, after *wire.Board) {
	sameButForCount := func(a, b wire.Dish) bool { a.Left = b.Left; return a == b }
	if f := m.file; f != nil && f.outcome == notImported && !f.busy && before != nil && !slices.EqualFunc(before.Menu, after.Menu, sameButForCount) {
		f.outcome = unconfirmed
		m.recheck(f, notImported)
	}
}

func (m *importer) imported(f *menuFile) {
	m.app.Notify(text.F("Carta importada: %s.", "Menu imported: %s.", widget.DishCount(len(f.report.Dishes))))
	if m.file == f {
		m.close()
	}
}

func (m *importer) close() {
	m.file = nil
	m.app.Platform.Focus("#carte-file")
}

func (m *importer) view() g.Node {
	if m.previewing() {
		return m.preview()
	}
	return h.Div(h.Class("carte-import stack"),
		h.Div(kit.Class("carte-drop", kit.When(len(m.app.Live.Board.Menu) == 0, "carte-first")), kit.Icon(kit.IconUpload),
			h.Div(
				h.P(h.Strong(kit.T("Suelta tu carta en cualquier parte de la página", "Drop your menu anywhere on the page"))),
				h.P(h.Class("muted"), kit.T(
					"Excel (.xlsx), CSV o JSON, de Loyverse, Toast, Square, Clover, Shopify o tu hoja de cálculo. Nada cambia hasta que la revises.",
					"Excel (.xlsx), CSV or JSON, from Loyverse, Toast, Square, Clover, Shopify or your spreadsheet. Nothing changes until you have checked it."))),
			h.Label(h.Class("button primary"), kit.T("Elegir archivo", "Choose a file"),
				kit.FileInput("carte-file", m.open))),
		g.Iff(m.file != nil, func() g.Node { return m.status() }))
}

func (m *importer) status() g.Node {
	f := m.file
	if f.err == nil {
		return h.P(h.Class("callout info"), h.Role("status"), g.Text(text.F("Leyendo %s…", "Reading %s…", f.name)))
	}
	return h.Div(h.Class("carte-refused stack"),
		h.P(h.Strong(g.Text(text.F("No se puede importar %s. La carta sigue igual.", "%s cannot be imported. The menu is unchanged.", f.name)))),
		kit.Problem(f.err),
		m.columnChooser())
}
