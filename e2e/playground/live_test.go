//go:build e2e

package playground_test

import (
	"fmt"
	"io"
	"net/http/httptest"
	"net/http/httputil"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestAStdioClientsFramesAppearUnderWatch(t *testing.T) {
	cmd := exec.Command(rig.Executable(rig.Dist(t)), "stdio", "--watch", "127.0.0.1:0")
	stdin, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	replies, stdout := io.Pipe()
	cmd.Stdout = stdout
	s := rig.Start(t, cmd)
	client := mcp.NewClient(&mcp.Implementation{Name: "<b>sous-chef</b>", Version: "1"}, nil)
	session, err := client.Connect(t.Context(), &mcp.IOTransport{Reader: replies, Writer: stdin}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()

	p := open(t, s.URL, rig.PageOptions{})
	p.WaitFor("#watching")
	if _, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "avanzar_pedido", Arguments: map[string]any{"folio": 104}}); err != nil {
		t.Fatal(err)
	}
	p.WaitFor(ticket(104, "lista") + "[data-changed] [data-from=preparando]")
	p.WaitText(".exchange.open .exchange-client", "<b>sous-chef</b> · stdio")
	testkit.Says(t, p.Text(openResponse), "preparando → lista")

	p.Click("[data-action=edit]")
	sending(p, func() { p.Click("#editor [type=submit]") })
	p.WaitFor(`[data-closed="104"][data-changed]`)
}

func TestHTTPClientsAppearAndThePagesOwnCallsOnlyOnce(t *testing.T) {
	s := serve(t)
	p := open(t, s.URL, rig.PageOptions{})
	call(p, "resumen_del_turno")
	send(t, "POST", s.URL+"/api/mcp", advanceFrame(107))
	p.WaitText(".exchange:first-child .exchange-client", "HTTP")
	if n := p.Count(".exchange"); n != 3 {
		t.Errorf("a list and two calls show as %d exchanges", n)
	}
	testkit.Says(t, p.Text("#connect-command"), "claude mcp add --transport http tizon "+s.URL+"/api/mcp")
}

func TestAChangeElsewhereShowsWithoutPolling(t *testing.T) {
	const countBoardRequests = `const real = fetch; globalThis.boardRequests = 0;
		globalThis.fetch = (url, init) => { boardRequests += String(url).includes("api/tablero"); return real(url, init); };`
	p := open(t, serve(t, "--now", frozen).URL, rig.PageOptions{Script: countBoardRequests})
	got := rig.Eval[struct {
		Millis            []int
		Requests, Seconds int
	}](p, `(async () => {
		const Millis = [], requests = boardRequests, began = performance.now();
		for (const folio of [101, 102, 103, 104, 105]) {
			const gone = new Promise((resolve) => new MutationObserver(() => document.querySelector('[data-folio="' + folio + '"]') || resolve())
				.observe(document.body, { childList: true, subtree: true }));
			const start = performance.now();
			await fetch("api/comandas/" + folio + "/cancelar", { method: "POST", headers: { "Content-Type": "application/json" }, body: '{"motivo":"x"}' });
			await gone;
			Millis.push(Math.round(performance.now() - start));
		}
		return { Millis, Requests: boardRequests - requests, Seconds: Math.round((performance.now() - began) / 1000) };
	})()`)
	t.Logf("from each write to the page: %v ms", got.Millis)
	if got.Requests == 0 || got.Requests > len(got.Millis)+1+got.Seconds/25 {
		t.Errorf("%d changes cost %d requests for the board", len(got.Millis), got.Requests)
	}
}

func TestHiddenTabsLeaveTheirConnectionsToTheOneInSight(t *testing.T) {
	// Headless Chromium hides no tab, so the test says when one is hidden.
	const hooks = `let hidden = false; globalThis.held = 0;
		Object.defineProperty(document, "hidden", { get: () => hidden });
		globalThis.hide = (now) => { hidden = now; document.dispatchEvent(new Event("visibilitychange", { bubbles: true })); };
		const real = fetch;
		globalThis.fetch = (url, init) => {
			const holds = new Headers(init?.headers).has("Prefer");
			held += holds;
			return real(url, init).finally(() => { held -= holds; });
		};`
	s := serve(t, "--now", frozen)
	tabs := []*rig.Page{open(t, s.URL, rig.PageOptions{Script: hooks})}
	for range 5 {
		last := tabs[len(tabs)-1]
		last.Wait("held === 2") // the board and the feed
		last.Run("hide(true)")
		last.Wait("held === 0")
		tabs = append(tabs, last.NewTab(s.URL))
	}
	first, sixth := tabs[0], tabs[5]
	sixth.Wait("held === 2")
	send(t, "POST", s.URL+"/api/comandas/104/cancelar", `{"motivo":"x"}`)
	sixth.WaitCount(`[data-folio="104"]`, 0)
	if first.Count(`[data-folio="104"]`) != 1 {
		t.Error("a hidden tab followed the board")
	}
	first.Run("hide(false)")
	first.WaitCount(`[data-folio="104"]`, 0)
}

func TestTheFeedIsGivenUpBehindABalancer(t *testing.T) {
	db := filepath.Join(t.TempDir(), "kitchen.db")
	replicas := []string{serve(t, "--db", db, "--demo").Addr(), serve(t, "--db", db).Addr()}
	var feedRequests atomic.Int64
	balancer := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(forward *httputil.ProxyRequest) {
		r := forward.Out
		r.URL.Scheme, r.URL.Host = "http", replicas[0]
		if r.URL.Path == "/api/trafico" {
			r.URL.Host = replicas[feedRequests.Add(1)%2]
			r.Header.Del("Prefer")
		}
	}})
	t.Cleanup(balancer.Close)
	p := open(t, balancer.URL, rig.PageOptions{})
	p.WaitCount("#watching", 0)
	call(p, "avanzar_pedido", "folio", "104")
	p.WaitFor(ticket(104, "lista"))
	if n := feedRequests.Load(); n != 3 {
		t.Errorf("the feed was asked %d times, want until the first replica answered again", n)
	}
}

func TestAnUpdateTakesNoFocusTextOrScroll(t *testing.T) {
	s := serve(t)
	p := open(t, s.URL, rig.PageOptions{Height: 600})
	folio := value(p, field("avanzar_pedido", "folio"))
	p.Click(field("avanzar_pedido", "folio"))
	p.Do(chromedp.KeyEvent("77"))
	p.Run(`document.activeElement.setSelectionRange(1, 2);
		for (const id of ["frames-body", "board-body"]) document.getElementById(id).scrollTop = 120;
		const place = () => document.querySelector(".exchange.open").getBoundingClientRect().top, start = place();
		globalThis.state = () => JSON.stringify([
			document.activeElement.name, document.activeElement.value, document.activeElement.selectionStart,
			document.querySelector(".exchange.open").id, Math.abs(place() - start) < 2,
			document.getElementById("board-body").scrollTop > 0])`)
	before := rig.Eval[string](p, "state()")

	send(t, "POST", s.URL+"/api/comandas/"+folio+"/cancelar", `{"motivo":"se fue"}`)
	send(t, "POST", s.URL+"/api/mcp", advanceFrame(104))
	p.WaitFor(ticket(104, "lista"))
	p.WaitCount(".exchange", 2)
	if after := rig.Eval[string](p, "state()"); after != before {
		t.Errorf("before %s, after %s", before, after)
	}

	p.Run(`document.querySelector('[data-folio="107"] button').focus()`)
	p.Do(chromedp.KeyEvent("\r"))
	p.WaitFor(ticket(107, "preparando") + " button:focus")
}

func TestADoubleTapBumpsOneStep(t *testing.T) {
	p := open(t, staticSite(t), rig.PageOptions{})
	// The second tap waits for the board to move, the worst case, and is dated
	// 200 ms after the first however long that took. Every tap is dated far ahead
	// of the page's clock, so that none seems to come just after a render.
	const ahead = 10_000_000
	tap := func(folio, at, y int) {
		p.Run(fmt.Sprintf(`document.querySelector('[data-folio="%d"] button').dispatchEvent(Object.defineProperty(
			new MouseEvent("click", { bubbles: true, detail: 1, clientX: 900, clientY: %d }), "timeStamp", { value: %d }))`, folio, y, ahead+at))
	}
	tap(107, 1000, 100)
	p.WaitFor(ticket(107, "preparando"))
	tap(107, 1200, 100)
	tap(103, 5000, 300)
	p.WaitFor(`[data-closed="103"]`)
	tap(104, 5200, 300) // slid into the delivered ticket's place

	call(p, "resumen_del_turno")
	if n := p.Count(".exchange"); n != 4 || p.Count(ticket(107, "preparando")+","+ticket(104, "preparando")) != 2 {
		t.Errorf("two double taps made %d calls:\n%s", n-2, p.Text("#board"))
	}
}

func TestAStaleBoardSaysSoAndCatchesUpAlone(t *testing.T) {
	db := filepath.Join(t.TempDir(), "kitchen.db")
	s := serve(t, "--db", db, "--demo")
	p := open(t, s.URL, rig.PageOptions{})
	p.WaitFor(ticket(104, "preparando"))
	s.Stop()
	p.WaitText("#banner-stale", "desactualizado")
	call(p, "resumen_del_turno")
	testkit.Says(t, p.Text(".exchange.open"), "sin respuesta", "Revisa que el servidor")

	send(t, "POST", serve(t, "--db", db).URL+"/api/comandas/104/cancelar", `{"motivo":"se fue"}`)
	again := serve(t, "--db", db, "--addr", s.Addr())
	p.WaitCount(`#banner-stale, [data-folio="104"]`, 0)
	send(t, "POST", again.URL+"/api/mcp", advanceFrame(107))
	p.WaitFor(".exchange:first-child .exchange-client")
}

func TestMinutesTickFromTheServersClock(t *testing.T) {
	const skew = `const real = performance.now.bind(performance); globalThis.skew = 0; performance.now = () => real() + skew;`
	const age = `Number.parseInt(document.querySelector('[data-folio="107"] .slip-age').textContent)`
	p := open(t, serve(t).URL, rig.PageOptions{Script: skew, TimeZone: "Asia/Tokyo"})
	p.Run("skew = 90 * 60_000")
	p.Wait(age + " >= 91")
	p.WaitFor(`[data-folio="107"] .late`)

	p.Navigate(serve(t, "--now", "2026-11-01T06:05:00Z", "--tz", "America/New_York").URL)
	waitForTools(p)
	p.Run("skew = 90 * 60_000")
	call(p, "resumen_del_turno")
	if minutes, clock := rig.Eval[int](p, age), p.Text("#board .board-clock"); minutes != 1 || clock != "01:05" {
		t.Errorf("a frozen kitchen in New York shows %d minutes at %s", minutes, clock)
	}
}

func TestTheDinnerRushIsRepeatable(t *testing.T) {
	p := open(t, staticSite(t)+"?ahora="+frozen, rig.PageOptions{})
	rush := func() string {
		p.Click("#rush")
		p.WaitCount("[data-folio]", 7+12)
		return rig.Eval[string](p, `[...document.querySelectorAll(".slip-head, .slip-lines")].map((e) => e.textContent).join()`)
	}
	first := rush()
	p.Click("#reset")
	p.WaitCount("[data-folio]", 7)
	if second := rush(); second != first {
		t.Errorf("first:\n%s\nsecond:\n%s", first, second)
	}
}

func TestTheBoardFollowsAWatchedCallUntilItIsUsed(t *testing.T) {
	const inSight = `(() => {
		const mark = document.querySelector("#board [data-changed]").getBoundingClientRect();
		const panel = document.getElementById("board-body").getBoundingClientRect();
		return mark.top >= panel.top && mark.bottom <= panel.bottom;
	})()`
	s := serve(t)
	p := open(t, s.URL, rig.PageOptions{Width: 1280, Height: 720})
	advance := func(folio int, mark string) {
		send(t, "POST", s.URL+"/api/mcp", advanceFrame(folio))
		p.WaitFor(mark + "[data-changed]")
	}
	advance(103, `[data-closed="103"]`)
	p.Wait(inSight)
	advance(107, ticket(107, "preparando"))
	p.Wait(inSight)

	p.Run(`{
		const panel = document.getElementById("board-body");
		panel.dispatchEvent(new WheelEvent("wheel"));
		panel.scrollTop = 10;
	}`)
	advance(104, ticket(104, "lista"))
	advance(104, `[data-closed="104"]`)
	// The page scrolls from a 30 ms timer. Timers fire in order, so this later and longer one comes after it.
	if rig.Eval[bool](p, "new Promise((resolve) => setTimeout(resolve, 100)).then(() => "+inSight+")") {
		t.Error("the board moved while it was in use")
	}
}
