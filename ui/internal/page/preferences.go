package page

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func (p *Page) languageButton() g.Node {
	other, name := text.T("en", "es"), text.T("English", "Español")
	return kit.Button("quiet small", func() {
		text.Use(other)
		p.app.Platform.Store("language", other)
		p.app.Platform.SetRootAttribute("lang", other)
		p.setTitle()
		p.app.LanguageChanged.Announce()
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

func (p *Page) manualLink() g.Node {
	return g.If(p.Manual != "", h.A(h.ID("manual"), h.Class("button quiet small"), h.Href(p.Manual), kit.Icon(kit.IconBook), h.Span(h.Class("wide-label"), g.Text("Manual"))))
}
