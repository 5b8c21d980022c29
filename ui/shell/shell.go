// Package shell renders the document that a browser paints before any
// WebAssembly has arrived.
package shell

import (
	"io"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/opening"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	title       = "Tizón · MCP, trama por trama"
	description = "Un servidor MCP para la cocina de un restaurante, en tu navegador: llama a una herramienta, lee sus tramas y mira moverse la comanda. " +
		"An MCP playground: call a tool, read its frames, watch the ticket move."
)

// stylesheets are the files of ui/web, in the order in which they apply.
var stylesheets = []string{
	"base.css", "page.css", "playground.css", "frames.css", "opening.css", "course.css",
	"widget.css", "order.css", "tables.css", "rail.css", "display.css", "pass.css", "shift.css", "menu.css", "settings.css",
}

// Render writes index.html. Assets is the folder of the built files, relative to
// the page and ending in a slash.
func Render(w io.Writer, assets string) error {
	return h.Doctype(h.HTML(h.Lang("es"), head(assets), h.Body(h.Div(h.ID("app"), loading())))).Render(w)
}

func head(assets string) g.Node {
	meta := func(name, content string) g.Node { return h.Meta(h.Name(name), h.Content(content)) }
	og := func(name, content string) g.Node { return h.Meta(g.Attr("property", "og:"+name), h.Content(content)) }
	return h.Head(
		h.Meta(h.Charset("utf-8")),
		meta("viewport", "width=device-width, initial-scale=1"),
		h.TitleEl(g.Text(title)),
		meta("description", description),
		meta("color-scheme", "light dark"),
		meta("theme-color", "#171311"),
		meta("referrer", "no-referrer"),
		og("type", "website"), og("title", title), og("description", description),
		og("image", "og.png"), og("image:width", "1200"), og("image:height", "630"),
		meta("twitter:card", "summary_large_image"),
		h.Link(h.Rel("icon"), h.Href("icon.svg"), h.Type("image/svg+xml")),
		h.Link(h.Rel("apple-touch-icon"), h.Href("icon-192.png")),
		h.Link(h.Rel("manifest"), h.Href("manifest.webmanifest")),
		g.Map(stylesheets, func(name string) g.Node {
			return h.Link(h.Rel("stylesheet"), h.Href(assets+name))
		}),
		h.Script(h.Src(assets+"first-paint.js")),
		h.Script(h.Type("module"), h.Src(assets+"boot.js")),
	)
}

// loading is the page until the module replaces it. The empty navigation takes the
// room of the real one, so that the opening stays where it is.
func loading() g.Node {
	return g.Group{
		h.Header(h.Class("masthead"), kit.Brand(),
			h.Div(h.Class("nav"), h.Aria("hidden", "true"), h.A(kit.Icon(""), g.Text("\u00a0")))),
		h.Main(h.ID("shell"), openingIn("en"), openingIn("es"),
			h.Div(h.ID("boot"),
				h.Progress(h.ID("boot-progress"), h.Aria("labelledby", "boot-status")),
				h.P(h.ID("boot-status"), h.Role("status"), g.Text("Encendiendo el carbón…")),
				h.Div(h.ID("boot-error"), h.Class("callout bad"), h.Role("alert"), g.Attr("hidden")),
				h.NoScript(h.P(h.Class("callout bad"), g.Text("Para llamar al servidor hacen falta JavaScript y WebAssembly. "),
					h.Span(h.Lang("en"), g.Text("Calling the server needs JavaScript and WebAssembly.")))))),
	}
}

// openingIn renders the opening in one language. opening.css shows the visitor's.
func openingIn(language string) g.Node {
	defer text.Use(text.Language())
	text.Use(language)
	return opening.View()
}
