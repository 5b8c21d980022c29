//go:build e2e

package screens_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// tour calls look on every screen and dialog, each with something in it.
func (s screen) tour(menu string, look func()) {
	s.t.Helper()
	s.goTo("ordenar")
	s.Click(".order-dish:not([aria-disabled])")
	s.Click(".order-allergy")
	look()

	s.tourTables(look)

	s.goTo("cocina")
	s.WaitFor(".kds-allergy")
	look()
	for _, opener := range []string{".kds-cancel", ".kds-open-closed", ".kds-open-stock"} {
		s.tap(opener)
		s.WaitFor("dialog[open]")
		look()
		s.press(kb.Escape)
		s.WaitCount("dialog", 0)
	}

	for _, id := range []string{"pase", "turno", "ajustes", "carta"} {
		s.goTo(id)
		s.WaitFor(map[string]string{"pase": ".pass-waiting", "turno": ".closed-list", "ajustes": ".setup", "carta": ".stock-list"}[id])
		look()
	}
	s.drop(".carte", "carta.csv", menu)
	s.WaitFor(".carte-preview .carte-table")
	look()
	s.Click(`[data-tab="merged"]`)
	look()
}

// checkWidths looks for overflow of the page, and of the panes that scroll by
// themselves and would hide it, and goes back to a desktop's width.
func (s screen) checkWidths() {
	s.t.Helper()
	for _, width := range []int{360, 768, 1440} {
		s.SetViewport(width, 900)
		s.CheckOverflow()
		cut := rig.Eval[[]string](s.Page, `[...document.querySelectorAll("main, dialog, .card, .kds-ticket, .kds-stopped, .order-sheet, .order-lines, .order-dish, .stock-scroll")]
			.filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.localName + "." + e.className)`)
		if len(cut) > 0 {
			s.t.Errorf("at %d px on %s, the contents are wider than %q", width, rig.Eval[string](s.Page, "location.hash"), cut)
		}
	}
}

func TestEveryScreenIsAccessibleAndFits(t *testing.T) {
	t.Parallel()
	for theme, language := range map[string]string{"light": "es-MX", "dark": "en-US"} {
		t.Run(theme, func(t *testing.T) {
			s := openInTab(t, "ordenar", rig.PageOptions{Theme: theme, Language: language})
			s.tour(menuFile(t), func() {
				s.CheckAccessibility()
				s.checkWidths()
			})
			s.SetViewport(360, 740)
			s.goTo("ordenar")
			s.Click(".order-bar")
			s.CheckAccessibility()
			s.checkWidths()
			s.CheckConsole()
		})
	}
}

func TestWhatPeopleTypeStaysTextAndFits(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x id=planted>"'&amp;</p>`
	longest := func(limit int) string { return markup + strings.Repeat("W", limit-len(markup)) }
	cell := func(s string) string { return `"` + strings.ReplaceAll(s, `"`, `""`) + `"` }
	row := fmt.Sprintf("plantado,%s,%s,9999999999,%s\n", cell(longest(120)), cell(longest(80)), strings.Repeat("w", 40))
	menu := "Id,Platillo,Categoría,Precio,Estación\n" + row + row + "flan,Flan,Postres,60,fría\n"

	k := newKitchen(t, "")
	dish := testkit.Decode[struct {
		Carta []struct{ ID string }
	}](t, k.call("PUT", "/api/carta", menu)).Carta[0].ID
	lines := []line{{dish, 999, longest(490) + " alergia"}, {"flan", 1, longest(500)}}
	k.order(longest(60), lines...)
	cancelled := k.order(longest(60), lines...)

	s := open(t, k.URL+"/#cocina", rig.PageOptions{})
	s.WaitFor(card(cancelled))
	k.cancel(cancelled, longest(500))
	s.WaitText(".kds-stopped", markup)
	s.waitExactly(".kds-ticket h3", longest(60))
	s.WaitText(".kds-note", longest(500))
	s.tour(menu, func() {
		if n := s.Count("#planted"); n > 0 {
			t.Errorf("markup became %d elements", n)
		}
		s.checkWidths()
	})
	s.CheckConsole()
}
