//go:build e2e

package screens_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

const (
	mostDishes  = 5000
	mostTickets = 2000
)

func longMenu() string {
	var menu strings.Builder
	menu.WriteString("Platillo,Categoría,Precio,Estación\n")
	for i := range mostDishes {
		fmt.Fprintf(&menu, "Guiso número %d,Sección %d,%d,línea %d\n", i, i%100, 50+i%300, i%4)
	}
	return menu.String()
}

// fullKitchen is at the limits of its menu and of its open tickets.
func fullKitchen(t testing.TB) *kitchen {
	t.Helper()
	k := newKitchen(t, "")
	k.call("PUT", "/api/carta", longMenu())
	dish := func(i int) string { return fmt.Sprint("guiso-numero-", i%mostDishes) }
	for i := range mostTickets {
		k.order(fmt.Sprint(i%40), line{dish(i), 2, "sin cebolla"}, line{dish(i * 7), 1, ""}, line{dish(i * 13), 1, ""})
	}
	return k
}

// work does a little of everything on a full kitchen, and calls look after each.
func (s screen) work(look func()) {
	s.t.Helper()
	s.goTo("cocina")
	s.WaitText(".kds-rail .work-pager", "de 2000")
	s.tap(`.kds-ticket[data-estado="recibida"] .kds-bump`)
	s.WaitFor(`.kds-ticket[data-estado="preparando"]`)
	s.tap(`.kds-ticket[data-estado="preparando"] .kds-recall`)
	s.waitCount(`.kds-ticket[data-estado="preparando"]`, 0)
	s.Click(".kds-rail .work-next")
	s.WaitText(".kds-rail .work-pager", "25–48")
	s.Click(".kds-rail .work-previous")
	look()

	s.goTo("ordenar")
	s.Click("#order-search")
	s.press("4999 numero")
	s.waitCount(".order-dish", 1)
	s.press(kb.Enter)
	s.WaitText(".order-line", "Guiso número 4999")
	s.press(kb.Enter)
	s.Wait(`document.activeElement.id === "order-table"`)
	look()

	s.goTo("turno")
	s.waitExactly(`[data-figure="open"]`, "2000")
	look()

	s.goTo("carta")
	s.WaitText(".carte-dishes .work-pager", "de 5000")
	look()
}

func TestAFullKitchenIsDrawnAPageAtATime(t *testing.T) {
	s := open(t, fullKitchen(t).URL+"/#cocina", rig.PageOptions{})
	bounded := func() {
		if n := s.count("main *"); n > 1500 {
			t.Errorf("%s holds %d elements", rig.Eval[string](s.Page, "location.hash"), n)
		}
	}
	s.work(bounded)
	s.drop(".carte", "larga.csv", longMenu())
	s.WaitText(".carte-preview .work-pager", "de 5000")
	bounded()
}

// BenchmarkFullKitchen reports the longest main-thread task, from the first board
// on. Chromium reports none under 50 ms.
func BenchmarkFullKitchen(b *testing.B) {
	s := open(b, fullKitchen(b).URL+"/#cocina", rig.PageOptions{})
	s.WaitFor(".kds-ticket")
	s.Run(`globalThis.tasks = [0]; new PerformanceObserver((list) => tasks.push(...list.getEntries().map((e) => e.duration))).observe({ type: "longtask" })`)
	for b.Loop() {
		s.work(func() {})
	}
	b.ReportMetric(rig.Eval[float64](s.Page, "Math.max(...tasks)"), "longest-task-ms")
	b.ReportMetric(rig.Eval[float64](s.Page, "tasks.length - 1"), "tasks-over-50ms")
}
