//go:build e2e

package screens_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// badWiFi starts a kitchen with some tickets, and a proxy in front of it.
func badWiFi(t *testing.T, tickets int) (k *kitchen, proxy *rig.Proxy, folios []int) {
	t.Helper()
	k = stockedKitchen(t)
	for range tickets {
		folios = append(folios, k.order("1", line{Dish: "guacamole", Quantity: 1}))
	}
	return k, rig.NewProxy(t, k.URL), folios
}

func bumpButton(folio int) string {
	return fmt.Sprintf(`[data-folio="%d"] :is(.kds-bump, [data-action=bump])`, folio)
}

func (k *kitchen) advance(folio, steps int) {
	k.t.Helper()
	for range steps {
		k.call("POST", "/api/mcp", testkit.ToolCall("avanzar_pedido", fmt.Sprintf(`{"folio":%d}`, folio)))
	}
}

// wantOpen checks the states of the open tickets, in order.
func (k *kitchen) wantOpen(want ...string) {
	k.t.Helper()
	var got []string
	for _, open := range k.board().Open {
		got = append(got, open.State)
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		k.t.Errorf("the open tickets are %v, want %v", got, want)
	}
}

// aim returns the middle of an element, once no button on the page is pending or has
// moved lately.
func (s screen) aim(selector string) [2]float64 {
	s.t.Helper()
	s.WaitFor(selector)
	s.Wait(`performance.now() - lastClick > 550 && !document.querySelector("[data-pending]") &&
		![...document.querySelectorAll("[data-tap]")].some((e) => performance.now() - e.movedAt < 1250)`)
	return rig.Eval[[2]float64](s.Page, `((e) => {
		e.scrollIntoView({ block: "nearest", behavior: "instant" });
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(`+matches(selector)+`)`)
}

// tapAt taps whatever is at a point. The page reads the time from the event, so a
// test can set taps apart exactly, however slow the machine is.
func (s screen) tapAt(point [2]float64, when time.Time) {
	s.t.Helper()
	s.mouse(input.DispatchMouseEventTypeMousePressed, point, when)
	s.mouse(input.DispatchMouseEventTypeMouseReleased, point, when)
}

// waitOnTop returns once an element is in the window, with nothing over its middle.
func (s screen) waitOnTop(selector string) {
	s.t.Helper()
	s.Wait(`((e) => {
		const box = e?.getBoundingClientRect();
		return e?.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
	})(` + matches(selector) + `)`)
}

func (s screen) waitForStallWarning() {
	s.t.Helper()
	s.waitOnTop("#banner-stalled")
	if s.Count(".dot.good") > 0 {
		s.t.Error("the dot is green while a write is stalled")
	}
}

func TestABumpOnAStalledNetwork(t *testing.T) {
	t.Parallel()
	k, proxy, folios := badWiFi(t, 1)
	s := open(t, proxy.URL+"/#cocina", rig.PageOptions{Width: 1024, Height: 768})
	button := bumpButton(folios[0])
	point := s.aim(button)
	proxy.HoldRequests()
	s.tapAt(point, time.Now())
	if s.Count(button+"[data-pending][aria-disabled]") != 1 {
		t.Error("the button is not pending at once")
	}
	s.waitForStallWarning()
	s.tapAt(point, time.Now())

	// Left alone, the page gives up. The cook taps again, and then both requests arrive.
	s.WaitText(".toast", "no se confirmó")
	s.waitOnTop("#banner-stale")
	s.Click(button)
	s.WaitFor(button + "[data-pending]")
	proxy.Release()
	testkit.WaitUntil(t, "both requests to be served", func() bool {
		_, served := proxy.Writes()
		return served >= 2
	})
	s.WaitFor(`[data-folio][data-estado="preparando"]`)
	s.WaitCount("[data-pending], #banner-stalled, #banner-stale", 0)
	s.WaitFor("#server .dot.good")
	k.wantOpen("preparando")
	if sent, _ := proxy.Writes(); sent != 2 {
		t.Errorf("the page sent %d writes, want the first and the one after it gave up", sent)
	}
}

func TestASendOnAStalledNetwork(t *testing.T) {
	t.Parallel()
	k, proxy, _ := badWiFi(t, 0)
	s := open(t, proxy.URL+"/#ordenar", rig.PageOptions{Width: 360, Height: 640})
	s.addDish("guacamole")
	s.Click(".order-bar")
	s.Fill("#order-table", "7")
	proxy.HoldReplies()
	s.Click(".order-send")
	s.WaitFor(".order-send[aria-disabled]")
	s.Click(".order-bar")
	s.WaitFor(`.order-bar[aria-expanded="false"]`)
	s.waitForStallWarning()
	s.CheckOverflow()

	// The kitchen has the ticket, and the waiter cannot know it.
	s.Click("#banner-stalled button")
	s.waitOnTop(".order-doubt")
	proxy.Release()
	s.tap(".order-send")
	s.WaitCount(".order-line", 0)
	k.wantOpen("recibida")
}

func TestADoubleClickOnCallIsOneCall(t *testing.T) {
	t.Parallel()
	const form = "form[data-tool=avanzar_pedido] "
	k, proxy, folios := badWiFi(t, 1)
	s := open(t, proxy.URL, rig.PageOptions{})
	s.Fill(form+"[name=folio]", fmt.Sprint(folios[0]))
	point, start := s.aim(form+"[type=submit]"), time.Now()
	proxy.HoldRequests()
	s.tapAt(point, start)
	s.WaitFor(form + "[data-pending]")
	s.tapAt(point, start.Add(150*time.Millisecond))
	s.waitForStallWarning()
	s.CheckAccessibility()
	proxy.Release()
	s.WaitCount("[data-pending]", 0)
	k.wantOpen("preparando")

	// On a fast network the answer comes between the two clicks.
	point, start = s.aim(form+"[type=submit]"), time.Now()
	s.tapAt(point, start)
	s.WaitFor(`[data-folio][data-estado="lista"]`)
	s.WaitCount("[data-pending]", 0)
	s.tapAt(s.aim(form+"[type=submit]"), start.Add(150*time.Millisecond))
	s.WaitCount("[data-pending]", 0)
	k.wantOpen("lista")
}

func TestTapsWithASecondOfLatency(t *testing.T) {
	t.Parallel()
	for _, id := range []string{"cocina", "mcp"} {
		t.Run(id, func(t *testing.T) {
			k, proxy, folios := badWiFi(t, 3)
			s := open(t, proxy.URL+"/#"+id, rig.PageOptions{})
			s.WaitFor(bumpButton(folios[0]))
			proxy.SetLatency(time.Second)
			// tapWhenShown waits for the first ticket's new state, and then taps where its button was.
			tapWhenShown := func(state string, point [2]float64, when time.Time) {
				t.Helper()
				s.WaitCount(fmt.Sprintf(`[data-folio="%d"]:not([data-estado="%s"]), [data-pending]`, folios[0], state), 0)
				s.tapAt(point, when)
				s.WaitCount("[data-pending]", 0)
			}

			point, start := s.aim(bumpButton(folios[0])), time.Now()
			s.tapAt(point, start)
			tapWhenShown("preparando", point, start.Add(1250*time.Millisecond))
			k.wantOpen("preparando", "recibida", "recibida")

			// Another cook gets there a second earlier: the button changes, or another takes its place.
			point, start = s.aim(bumpButton(folios[0])), time.Now()
			k.advance(folios[0], 1)
			tapWhenShown("lista", point, start.Add(time.Second))
			k.wantOpen("lista", "recibida", "recibida")

			point, start = s.aim(bumpButton(folios[0])), time.Now()
			k.advance(folios[0], 1)
			tapWhenShown("entregada", point, start.Add(time.Second))
			k.wantOpen("recibida", "recibida")
		})
	}
}

func TestSomeoneElseActsJustBeforeATapInADialog(t *testing.T) {
	t.Parallel()
	k, proxy, folios := badWiFi(t, 2)
	k.advance(folios[0], 3)
	s := open(t, proxy.URL+"/#cocina", rig.PageOptions{Width: 1024, Height: 768})
	ignored := func(point [2]float64, start time.Time, name string) {
		t.Helper()
		s.tapAt(point, start.Add(300*time.Millisecond))
		s.WaitText("dialog .toast", name)
		s.waitOnTop("dialog .toast")
		if sent, _ := proxy.Writes(); sent != 0 {
			t.Errorf("the page sent %d writes", sent)
		}
		s.CheckAccessibility()
	}

	s.Click(".kds-open-stock")
	const dish = `dialog [data-dish="guacamole"] button`
	point, start := s.aim(dish), time.Now()
	k.call("POST", "/api/mcp", testkit.ToolCall("marcar_disponibilidad", `{"platillo":"guacamole","disponible":false}`))
	s.WaitText(dish, "Reponer")
	ignored(point, start, "Guacamole")
	s.Run(`document.querySelector("dialog").close()`)

	s.tap(".kds-open-closed")
	recall := func(folio int) string { return fmt.Sprintf(`dialog [data-closed="%d"] button`, folio) }
	_, start = s.aim(recall(folios[0])), time.Now()
	k.advance(folios[1], 3)
	ignored(s.aim(recall(folios[1])), start, fmt.Sprint("#", folios[1]))
	k.wantOpen()
}
