// Package shell renders the document that a browser paints before any
// WebAssembly has arrived.
package shell

import (
	"io"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/opening"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	title       = "Tizón · MCP, trama por trama"
	description = "Un servidor MCP para la cocina de un restaurante, en tu navegador: llama a una herramienta, lee sus tramas y mira moverse la comanda. " +
		"An MCP playground: call a tool, read its frames, watch the ticket move."
)

// plainStylesheets are the files of ui/web that any page needs, in the order in which they apply.
var plainStylesheets = []string{"base.css", "page.css", "playground.css", "frames.css"}

// stylesheets are those of Tizón's own page.
var stylesheets = slices.Concat(plainStylesheets, []string{
	"board.css", "opening.css", "course.css", "lab.css", "review.css",
	"widget.css", "order.css", "tables.css", "rail.css", "display.css", "pass.css", "shift.css", "menu.css", "settings.css",
})

// Render writes the index.html of Tizón's own page. Assets is the folder of the built
// files, relative to the page and ending in a slash.
func Render(w io.Writer, assets string) error {
	og := func(name, content string) g.Node { return h.Meta(g.Attr("property", "og:"+name), h.Content(content)) }
	preview := g.Group{
		meta("description", description),
		og("type", "website"), og("title", title), og("description", description),
		og("image", "og.png"), og("image:width", "1200"), og("image:height", "630"),
		meta("twitter:card", "summary_large_image"),
	}
	// The empty navigation takes the room of the real one, so that the opening stays where it is.
	masthead := g.Group{kit.Brand(kit.IconFlame, "Tizón"), h.Div(h.Class("nav"), h.Aria("hidden", "true"), h.A(kit.Icon(""), g.Text("\u00a0")))}
	return h.Doctype(h.HTML(h.Lang("es"), h.Data("name", "Tizón"), head(title, assets, stylesheets, preview), body(masthead, openingIn("en"), openingIn("es")))).Render(w)
}

// RenderPlain is [Render] for the page of ui/plain, which it heads with a server's name.
func RenderPlain(w io.Writer, assets, name string) error {
	return h.Doctype(h.HTML(h.Lang("en"), h.Data("name", name), head(name, assets, plainStylesheets), body(kit.Brand(kit.IconBraces, name)))).Render(w)
}

func meta(name, content string) g.Node { return h.Meta(h.Name(name), h.Content(content)) }

func head(name, assets string, sheets []string, more ...g.Node) g.Node {
	return h.Head(
		h.Meta(h.Charset("utf-8")),
		meta("viewport", "width=device-width, initial-scale=1"),
		h.TitleEl(g.Text(name)),
		meta("color-scheme", "light dark"),
		meta("theme-color", "#171311"),
		meta("referrer", "no-referrer"),
		g.Group(more),
		h.Link(h.Rel("icon"), h.Href("icon.svg"), h.Type("image/svg+xml")),
		h.Link(h.Rel("apple-touch-icon"), h.Href("icon-192.png")),
		h.Link(h.Rel("manifest"), h.Href("manifest.webmanifest")),
		g.Map(sheets, func(file string) g.Node {
			return h.Link(h.Rel("stylesheet"), h.Href(assets+file))
		}),
		h.Script(h.Src(assets+"first-paint.js")),
		h.Script(h.Type("module"), h.Src(assets+"boot.js")),
	)
}

// body is the page until the module replaces it.
func body(masthead g.Node, content ...g.Node) g.Node {
	return h.Body(h.Div(h.ID("app"),
		h.Header(h.Class("masthead"), masthead),
		h.Main(h.ID("shell"), g.Group(content),
			h.Div(h.ID("boot"),
				h.Progress(h.ID("boot-progress"), h.Aria("labelledby", "boot-status")),
				h.P(h.ID("boot-status"), h.Role("status"), g.Text("…")),
				h.Div(h.ID("boot-error"), h.Class("callout bad"), h.Role("alert"), g.Attr("hidden")),
				h.NoScript(h.P(h.Class("callout bad"), h.Span(h.Lang("es"), g.Text("Para llamar al servidor hacen falta JavaScript y WebAssembly. ")),
					h.Span(h.Lang("en"), g.Text("Calling the server needs JavaScript and WebAssembly."))))))))
}

// openingIn renders the opening in one language. opening.css shows the visitor's.
func openingIn(language string) g.Node {
	defer text.Use(text.Language())
	text.Use(language)
	return opening.View()
}
