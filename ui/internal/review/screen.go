// Package review shows the review of a server's tools: on a screen of its own, for a list
// that is pasted, dropped or fetched, and beside the frames of someone else's server.
// The rules run in the page, so a pasted list is sent nowhere and is not stored.
package review

import (
	"errors"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	rules "github.com/tizon-mcp/tizon/internal/review"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

type screen struct {
	app     *app.App
	latest  int // counts the reviews asked for, so that a slow one cannot replace a later one
	waiting bool
	subject string // what was reviewed, if it has a name
	outcome outcome
}

// Screen returns #revisar.
func Screen(a *app.App) app.Screen {
	s := &screen{app: a}
	// It takes every file that is dropped on it, which would otherwise go to the kitchen as a menu.
	claim := func(file dom.File) bool {
		s.open(file)
		return true
	}
	return app.Screen{ID: "revisar", Icon: kit.IconSearch, Title: title, View: s.view, Claim: claim}
}

func title() string { return text.T("Revisión", "Review") }

// start replaces the report with the outcome of some work, which may block.
func (s *screen) start(subject string, work func() outcome) {
	s.latest++
	mine := s.latest
	s.waiting, s.subject, s.outcome = true, subject, outcome{}
	s.app.Go(func() {
		if result := work(); mine == s.latest {
			s.waiting, s.outcome = false, result
			s.app.Redraw()
			s.app.Platform.JumpTo("#review-result-title")
		}
	})
}

func (s *screen) paste(e dom.Event) {
	s.start("", func() outcome { return reviewSaved([]byte(e.Fields["list"])) })
}

func (s *screen) open(file dom.File) {
	s.start(file.Name, func() outcome {
		if file.Size > rules.MaxBytes {
			return outcome{err: errors.New(text.F("El archivo pasa de %d MiB.", "The file is over %d MiB.", rules.MaxBytes>>20))}
		}
		saved, err := file.Read()
		if err != nil {
			return outcome{err: err}
		}
		return reviewSaved(saved)
	})
}

func reviewSaved(saved []byte) outcome {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), saved)
	if err != nil {
		return outcome{err: err}
	}
	return reviewOf(string(decoded), false)
}

func (s *screen) connect(e dom.Event) {
	address := strings.TrimSpace(e.Fields["url"])
	s.start(address, func() outcome { return reviewAddress(s.app.Platform, address) })
}

func (s *screen) reviewServerInUse() {
	c := s.app.Client
	subject := c.Server.MCP
	if c.Server.InTab() {
		subject = "Tizón"
	}
	s.start(subject, func() outcome { return reviewAnswer(c, c.List("tools/list")) })
}

func (s *screen) view() g.Node {
	return h.Div(h.ID("review"), h.Class("screen review-screen"),
		h.Div(h.Class("stack"),
			h.H2(kit.T("¿Qué tal está tu servidor?", "How does your server do?")),
			h.P(h.Class("muted"), kit.T(
				"Compara sus herramientas con lo que aceptan los hosts y con las decisiones del laboratorio. No llama a ninguna, y no da puntuación.",
				"Hold its tools to what hosts accept, and to the lab's decisions. No tool is called, and there is no score.")),
			s.pasteForm(), s.addressForm(),
			h.Div(h.Class("card stack"),
				h.H3(kit.T("Por stdio, o en CI", "Over stdio, or in CI")),
				h.P(h.Class("muted"), kit.T("Una página no puede iniciar un programa. Pon el comando de tu servidor después de --.",
					"A page cannot start a program. Put your server's command after the --.")),
				command(s.app, "tizon review -- node server.js"))),
		h.Section(h.ID("review-result"), h.Class("stack"), h.Aria("labelledby", "review-result-title"),
			h.H2(h.ID("review-result-title"), h.TabIndex("-1"), kit.T("Informe", "Report")),
			g.If(s.subject != "", h.P(h.Class("muted"), h.Code(kit.Verbatim(), g.Text(rules.Printable(s.subject, 200))))),
			s.result()))
}

func (s *screen) result() g.Node {
	switch {
	case s.waiting:
		return h.P(h.Class("muted"), h.Role("status"), kit.T("Leyendo la lista…", "Reading the list…"))
	case s.latest == 0:
		return h.Div(h.Class("stack"),
			h.P(h.Class("muted"), kit.T("Aquí saldrá lo que se encuentre, empezando por lo peor.", "What is found will show here, worst first.")),
			h.Div(kit.Button("", s.reviewServerInUse, h.ID("review-own"), kit.T("Probar con el servidor en uso", "Try it on the server in use"))))
	}
	return s.outcome.view(s.app)
}

func (s *screen) pasteForm() g.Node {
	return h.Form(h.ID("review-paste"), h.Class("card stack"), dom.On("submit", s.paste),
		h.H3(h.Label(h.For("review-list"), kit.T("Pega un tools/list, o suelta su archivo", "Paste a tools/list, or drop its file"))),
		// A browser's spelling checker or translator may send text to its maker.
		h.Textarea(h.ID("review-list"), h.Name("list"), h.Rows("6"), h.SpellCheck("false"), h.AutoComplete("off"), h.AutoCapitalize("off"), kit.Verbatim(),
			h.Placeholder(`{"tools": [{"name": …}]}`), h.Aria("describedby", "review-private")),
		h.Div(h.Class("row"),
			kit.Submit("primary", kit.T("Revisar", "Review")),
			h.Label(h.Class("button"), kit.Icon(kit.IconUpload), kit.T("Elegir archivo", "Choose a file"), kit.FileInput("review-file", s.open))),
		h.P(h.ID("review-private"), h.Class("muted"), kit.T("No sale de esta pestaña, y funciona sin red.", "It never leaves this tab, and works offline.")))
}

func (s *screen) addressForm() g.Node {
	return h.Form(h.ID("review-connect"), h.Class("card stack"), dom.On("submit", s.connect),
		h.H3(h.Label(h.For("review-address"), kit.T("O conéctate a su dirección", "Or connect to its address"))),
		h.Div(h.Class("inline-form"),
			h.Input(h.ID("review-address"), h.Name("url"), h.InputMode("url"), h.AutoCapitalize("off"), h.SpellCheck("false"), h.Placeholder("https://example.com/mcp")),
			kit.Submit("", kit.T("Conectar", "Connect"))))
}
