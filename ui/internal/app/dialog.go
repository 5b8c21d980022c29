package app

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// CloseDialog closes [App.Dialog].
func (a *App) CloseDialog() { a.Dialog = nil }

// CopyText puts content on the clipboard, and then shows the message done. If the browser
// does not allow that, it shows the content in a dialog.
func (a *App) CopyText(content, done string) {
	a.Go(func() {
		if a.Platform.Copy(content) == nil {
			a.Notify(done)
			return
		}
		a.Dialog = func() g.Node {
			return kit.Dialog(text.T("Cópialo a mano", "Copy it by hand"), a.CloseDialog,
				kit.Field(text.T("El navegador no dio acceso al portapapeles.", "The browser gave no access to the clipboard."),
					h.Textarea(h.Class("code-field"), kit.Verbatim(), h.ReadOnly(), h.Rows("10"), g.Text(content))),
				h.Div(h.Class("row end"), kit.Button("", a.CloseDialog, kit.T("Cerrar", "Close"))))
		}
	})
}
