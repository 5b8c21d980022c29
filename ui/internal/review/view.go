package review

import (
	"errors"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/lang"
	rules "github.com/tizon-mcp/tizon/internal/review"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// A rule shows a few places, and more behind a disclosure. The command lists them all.
const (
	placesShown = 8
	placesKept  = 300
)

func said(t lang.Text) string {
	language, _ := lang.Parse(text.Language())
	return t.In(language)
}

func (o outcome) view(a *app.App) g.Node {
	if o.report != nil {
		return reportView(o.report)
	}
	err := o.err
	if unreadable, ok := errors.AsType[rules.Error](err); ok {
		err = errors.New(said(unreadable.Text))
	}
	return g.Group{kit.Problem(err), o.instead(a)}
}

// instead gives the command to run when the page cannot reach a server.
func (o outcome) instead(a *app.App) g.Node {
	if o.command == "" {
		return nil
	}
	return h.Div(h.ID("review-instead"), h.Class("stack"),
		h.P(kit.T("En una terminal no hay CORS. Revísalo desde ahí:", "CORS does not apply in a terminal. Review it from there:")), command(a, o.command))
}

func command(a *app.App, line string) g.Node {
	return h.Div(h.Class("review-command"), h.Code(kit.Verbatim(), g.Text(line)),
		kit.Button("quiet small", func() { a.CopyText(line, text.T("Comando copiado.", "Command copied.")) }, kit.Icon(kit.IconCopy), kit.T("Copiar", "Copy")))
}

func reportView(r *rules.Report) g.Node {
	return h.Div(h.Class("review-report stack"),
		h.P(h.Class("review-verdict"), g.Text(said(r.Verdict()))),
		h.P(h.Class("muted"), g.Text(said(r.Size()))),
		g.Map(r.Groups, groupView),
		g.If(len(r.Costs) > 0, costsView(r)),
		h.Div(h.Class("review-omissions"), h.H3(kit.T("Lo que no se miró", "Not looked at")),
			h.Ul(g.Map(r.Omissions, func(o rules.Omission) g.Node { return h.Li(g.Text(said(o.What)+" "), challengeLink(o.Challenge)) }))))
}

func groupView(group rules.Group) g.Node {
	tone, level := "info", text.T("Nota", "Note")
	switch group.Level {
	case rules.Refused:
		tone, level = "bad", text.T("Rechazado", "Refused")
	case rules.Design:
		tone, level = "warn", text.T("Diseño", "Design")
	}
	count := len(group.Findings)
	rest := rules.Group{Findings: kit.First(group.Findings, placesKept)[min(count, placesShown):]}
	return h.Div(kit.Class("review-rule", tone), dom.Key(group.ID), h.Data("rule", group.ID),
		h.H3(h.Span(h.Class("badge"), g.Text(level)), g.Text(" "), h.Code(kit.Verbatim(), g.Text(group.ID)), h.Span(h.Class("muted"), g.Text(" × "+strconv.Itoa(count)))),
		h.P(g.Text(said(group.Why))),
		placesView(rules.Group{Findings: kit.First(group.Findings, placesShown)}),
		g.If(count > placesShown, h.Details(h.Summary(g.Text(text.F("%d más", "%d more", count-placesShown))), placesView(rest),
			g.If(count > placesKept, h.P(g.Text(text.F("Y %d más, que enumera tizon review --json.", "And %d more, which tizon review --json lists.", count-placesKept)))))),
		h.P(h.Strong(kit.T("Qué hacer: ", "What to do: ")), g.Text(said(group.Fix))),
		h.P(h.Class("row review-links"), challengeLink(group.Challenge),
			h.A(h.Href(group.Source), h.Target("_blank"), h.Rel("noreferrer"), kit.T("Fuente", "Source"))))
}

// placesView holds the server's own words, so a browser's translator is kept out of it.
func placesView(group rules.Group) g.Node {
	return h.Ul(h.Class("review-places"), kit.Verbatim(), g.Map(group.Repeats(), func(r rules.Repeat) g.Node {
		place := func(name string) g.Node { return g.If(name != "", g.Group{h.Code(g.Text(name)), g.Text(" ")}) }
		return h.Li(g.Map(r.Places, place), h.P(g.Text(said(r.Detail))))
	}))
}

func challengeLink(id string) g.Node {
	return g.If(id != "", h.A(h.Href("#reto="+id), kit.T("Pruébalo en el laboratorio", "Try it in the lab")))
}

func costsView(r *rules.Report) g.Node {
	row := func(name g.Node, tokens int) g.Node {
		return h.Tr(h.Th(h.Scope("row"), name), h.Td(g.Text(rules.Rough(tokens))))
	}
	var rows g.Group
	named, others, theirTokens := r.Dearest()
	for _, cost := range named {
		rows = append(rows, row(h.Code(kit.Verbatim(), g.Text(rules.Printable(cost.Tool, 128))), cost.ModelTokens))
	}
	if others > 0 {
		rows = append(rows, row(g.Text(text.F("Las demás (%d)", "The other %d", others)), theirTokens))
	}
	return h.Div(h.Class("review-costs"), h.H3(kit.T("Costo en cada conversación", "Cost in every conversation")),
		h.Table(h.THead(h.Tr(h.Th(h.Scope("col"), kit.T("Herramienta", "Tool")), h.Th(h.Scope("col"), kit.T("Tokens (estimados)", "Tokens (estimate)")))), h.TBody(rows)),
		h.P(challengeLink("few")))
}
