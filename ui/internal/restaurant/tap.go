package restaurant

import (
	"fmt"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Tap is the click handler, and the attributes, of a button that acts on a subject,
// in a list or in a dialog. Shown is whatever decides what the button does, such as
// the subject's state; it is "" for a button that always does the same.
//
// The button is [app.App.Busy] and ignores taps while its subject is pending. It ignores
// the second tap of a double tap. It also ignores, with a notice, a tap that comes just
// after a render moved the button or changed what it shows. The page measures that
// itself, so a screen need not say how it is laid out.
func (a *App) Tap(about Subject, shown string, click func()) g.Node {
	return g.Group{a.Busy(about), dom.Tap(fmt.Sprint(about, shown), func(e dom.Event) { a.tap(e, about, click) })}
}

func (a *App) tap(e dom.Event, about Subject, click func()) {
	switch {
	case a.Taps.Repeats(e, about), a.Pending(about):
	case !a.Taps.JustMoved(e):
		click()
	case about.words(a.Live.Board) == "":
		a.Notify(text.T("La pantalla acaba de cambiar. Revisa y toca otra vez.", "The screen just changed. Check it and tap again."))
	default:
		a.Notify(text.F("Acaba de moverse %s. Revisa y toca otra vez.", "Just moved: %s. Check it and tap again.", about.words(a.Live.Board)))
	}
}
