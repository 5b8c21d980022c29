//go:build e2e

package screens_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"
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
	s.WaitText(".kds-more", "más")
	s.tap(`.kds-ticket[data-estado="recibida"] .kds-bump`)
	s.WaitFor(`.kds-ticket[data-estado="preparando"]`)
	s.tap(`.kds-ticket[data-estado="preparando"] .kds-recall`)
	s.WaitCount(`.kds-ticket[data-estado="preparando"]`, 0)
	s.Click(".kds-more")
	s.Click(".kds-earlier")
	look()

	s.goTo("pase")
	s.WaitText(".pass-counts", "2000 en cocina")
	look()

	s.goTo("ordenar")
	s.Click("#order-search")
	s.press("4999 numero")
	s.WaitCount(".order-dish", 1)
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
	s.drop(".carte", "larga.csv", longMenu())
	s.WaitText(".carte-preview .work-pager", "de 5000")
	look()
	s.Click(".carte-discard")
}

func TestAFullKitchenIsDrawnAPageAtATime(t *testing.T) {
	t.Parallel()
	s := open(t, fullKitchen(t).URL+"/#cocina", rig.PageOptions{})
	s.work(func() {
		if n := s.Count("main *"); n > 1500 {
			t.Errorf("%s holds %d elements", rig.Eval[string](s.Page, "location.hash"), n)
		}
	})
}

// BenchmarkFullKitchen reports the page's longest tasks, once it has loaded.
func BenchmarkFullKitchen(b *testing.B) {
	s := open(b, fullKitchen(b).URL+"/#cocina", rig.PageOptions{})
	s.WaitFor(".kds-ticket")
	millis := s.traceTasks(func() {
		for b.Loop() {
			s.work(func() {})
		}
	})
	b.ReportMetric(millis[len(millis)-1], "longest-task-cpu-ms")
	b.ReportMetric(millis[len(millis)-10], "tenth-longest-cpu-ms")
}

// traceTasks returns the CPU time of each task that the page's main thread ran
// during work, shortest first. Unlike wall time, it holds on a busy machine.
func (s screen) traceTasks(work func()) (millis []float64) {
	s.t.Helper()
	type thread struct{ PID, TID int }
	var (
		main  = map[thread]bool{}
		tasks = map[thread][]float64{}
		done  = make(chan struct{})
	)
	err := chromedp.Listen(s.Ctx, func(event any) {
		switch event := event.(type) {
		case *tracing.EventTracingComplete:
			close(done)
		case *tracing.EventDataCollected:
			for _, raw := range event.Value {
				var e struct {
					thread
					Name   string
					Micros float64 `json:"tdur"`
					Args   struct{ Name string }
				}
				_ = json.Unmarshal(raw, &e) // other events have other shapes
				if main[e.thread] = main[e.thread] || e.Args.Name == "CrRendererMain"; e.Name == "RunTask" {
					tasks[e.thread] = append(tasks[e.thread], e.Micros/1000)
				}
			}
		}
	})
	_, startErr := chromedp.Call(s.Ctx, tracing.Start, tracing.StartParams{
		TraceConfig: &tracing.TraceConfig{IncludedCategories: []string{"disabled-by-default-devtools.timeline"}}})
	work()
	_, endErr := chromedp.Call(s.Ctx, tracing.End, cdp.Empty{})
	if err := errors.Join(err, startErr, endErr); err != nil {
		s.t.Fatal(err)
	}
	<-done
	for t, own := range tasks {
		if main[t] {
			millis = append(millis, own...)
		}
	}
	slices.Sort(millis)
	return millis
}
