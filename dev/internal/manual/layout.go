package manual

import (
	"bytes"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// layout returns a whole page. It needs no script: manual.js only applies the visitor's
// theme, and keeps the site for offline use.
func layout(p *page, contents []section, options Options) ([]byte, error) {
	body, err := p.html()
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = h.Doctype(h.HTML(h.Lang("en"), head(p, options),
		h.Body(h.Class("manual"), masthead(p, options),
			h.Div(h.Class("manual-columns"), h.Main(g.Raw(body)), navigation(p, contents)),
			h.Footer(h.A(h.Href(p.root()+"notices.txt"), g.Text("Third-party notices")))),
	)).Render(&out)
	return out.Bytes(), err
}

func head(p *page, options Options) g.Node {
	assets := p.root() + options.Assets
	title := p.title() + " · Tizón"
	if p.source == frontPage {
		title = "Tizón · Manual"
	}
	return h.Head(
		h.Meta(h.Charset("utf-8")),
		h.Meta(g.Attr("http-equiv", "Content-Security-Policy"), h.Content(options.Policy)),
		h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")),
		h.Meta(h.Name("color-scheme"), h.Content("light dark")),
		h.TitleEl(g.Text(title)),
		h.Link(h.Rel("icon"), h.Href(p.root()+"icon.svg"), h.Type("image/svg+xml")),
		g.Map([]string{"base.css", "page.css", "manual.css"}, func(name string) g.Node {
			return h.Link(h.Rel("stylesheet"), h.Href(assets+name))
		}),
		h.Script(h.Src(assets+"manual.js")),
	)
}

func masthead(p *page, options Options) g.Node {
	link := func(href, words string) g.Node { return h.A(h.Href(href), g.Text(words)) }
	return h.Header(h.Class("masthead"),
		h.A(h.Class("brand"), h.Href(p.root()), h.Img(h.Src(p.root()+"icon.svg"), h.Alt("")), g.Text("Tizón")),
		h.Nav(h.Class("nav"), h.Aria("label", "Site"),
			link(p.root()+"#reto=few", "Lab"),
			link(p.root(), "Playground"),
			h.A(h.Href("#manual-contents"), h.Aria("current", "true"), g.Text("Manual")),
			link(p.root()+address("docs/install.md"), "Install"),
			g.If(options.Repository != "", link(options.Repository, "Source"))))
}

// navigation lists every page, and the headings of this one. On a phone it follows the text.
func navigation(p *page, contents []section) g.Node {
	item := func(e entry) g.Node {
		here := e.source == p.source
		return h.Li(h.A(h.Href(p.root()+address(e.source)), g.If(here, h.Aria("current", "page")), g.Text(e.title)),
			g.If(here, h.Ul(g.Map(p.headings, func(heading heading) g.Node {
				return g.If(heading.level == 2, h.Li(h.A(h.Href("#"+heading.id), g.Text(heading.text))))
			}))))
	}
	return h.Nav(h.ID("manual-contents"), h.Aria("label", "Manual"),
		h.Ul(item(entry{"Overview", frontPage})),
		g.Map(contents, func(s section) g.Node {
			return g.Group{h.H2(g.Text(s.title)), h.Ul(g.Map(s.entries, item))}
		}))
}
