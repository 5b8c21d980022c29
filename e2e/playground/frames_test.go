//go:build e2e

package playground_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestTheFirstCallIsOneClickAndMovesATicket(t *testing.T) {
	for host, url := range map[string]string{"static": staticSite(t), "native": serve(t).URL} {
		t.Run(host, func(t *testing.T) {
			p := open(t, url, rig.PageOptions{})
			if n := p.Count("[data-folio][data-estado]"); n != 7 {
				t.Errorf("the demo's 7 open tickets appear %d times", n)
			}
			folio := value(p, field("avanzar_pedido", "folio"))
			p.WaitFor(ticket(folio, "recibida"))
			call(p, "avanzar_pedido")
			p.WaitFor(ticket(folio, "preparando") + "[data-changed] [data-from=recibida][data-to=preparando]")
			testkit.Says(t, p.Text(openRequest), `"tools/call"`, `{"folio":`+folio+`}`)
			testkit.Says(t, p.Text(openResponse), "recibida → preparando")

			for _, tool := range []string{"consultar_carta", "pedidos_activos", "resumen_del_turno", "marcar_disponibilidad"} {
				call(p, tool)
				if got := p.Text(".exchange.open .outcome"); got != "ok" || !json.Valid([]byte(p.Text(openResponse))) {
					t.Errorf("%s: %s, %s", tool, got, p.Text(openResponse))
				}
			}
			p.WaitFor("[data-dish=arrachera][data-changed] [data-from=disponible][data-to=agotado]")
			if requests, responses := p.Count("[data-frame=request]"), p.Count("[data-frame=response]"); requests != 6 || responses != 6 {
				t.Errorf("a list and five calls show %d requests and %d responses", requests, responses)
			}
			p.CheckConsole()
		})
	}
}

func TestAnExchangeCanBeStudied(t *testing.T) {
	p := open(t, staticSite(t), rig.PageOptions{Language: "en-US"})
	call(p, "avanzar_pedido", "folio", "9999")
	p.Click(".exchange.open summary")
	testkit.Says(t, rig.Eval[string](p, `document.querySelector(".exchange.open").innerText`),
		"isError", "HTTP 200", "Mcp-Name: avanzar_pedido", " ms", " B · ≈", "tokens (estimate)", "It changed nothing")
	notes := func() string {
		return rig.Eval[string](p, `[...document.querySelectorAll("[data-note]")].map((e) => getComputedStyle(e, "::after").content).join()`)
	}
	testkit.Says(t, notes(), "no protocol error")
	testkit.Says(t, rig.Eval[string](p, `document.querySelector("`+openRequest+`").innerText`), "clientInfo") // although it is folded
	p.Click(openRequest + " .json-unfold")
	testkit.Says(t, notes(), "In place of a handshake")
	p.Click(openRequest + " button")
	testkit.Says(t, notes(), "JSON-RPC 2.0")

	p.Click("[data-action=edit]")
	p.Fill("#editor [name=headers]", "not a header")
	p.Click("#editor [type=submit]")
	p.WaitText("#editor [role=alert]", "Line 1")
	p.Fill("#editor [name=headers]", "Content-Type: application/json\nAccept: application/json, text/event-stream")
	p.Fill("#editor [name=body]", `{"jsonrpc":`)
	sending(p, func() { p.Click("#editor [type=submit]") })
	testkit.Says(t, p.Text(".exchange.open .outcome"), "-32700")
	testkit.Says(t, notes(), "A protocol error")

	resend(p, "", advanceFrame(104))
	p.WaitFor(ticket(104, "lista") + "[data-changed]")
}

func TestAVisitorDoesByHandWhatALessonDoes(t *testing.T) {
	p := open(t, staticSite(t)+"#mcp", rig.PageOptions{Language: "en-US"})
	p.Click("[data-kind=resources]")
	const menu = `form[data-resource="tizon://carta"] `
	p.Click(menu + "[data-action=subscribe]")
	p.WaitText(menu+".tool-status", "notifications: 0")

	p.Click("[data-kind=tools]")
	call(p, "marcar_disponibilidad", "platillo", "tacos")
	p.WaitText("dialog #question", "Which one sold out?")
	checkLook(t, p, "the server's form")
	p.Run(`document.querySelector("#question select").value = "tacos-de-hongos"`)
	p.Click("#question [type=submit]")
	p.WaitFor("[data-dish=tacos-de-hongos].bad[data-changed]")

	p.Click("[data-kind=resources]")
	p.WaitText(menu+".tool-status", "notifications: 1")
	p.Click("[data-action=app]")
	p.Frame().WaitFor("[data-folio]")
	p.Click("#close-app")
	p.WaitFor("#board")

	link := shareLink(p)
	p.Navigate("about:blank")
	p.Navigate(link)
	p.WaitFor("[data-dish=tacos-de-hongos].bad")
	p.CheckConsole()
}

func TestTheLegacyEraShowsItsHandshake(t *testing.T) {
	p := open(t, staticSite(t), rig.PageOptions{})
	p.Click(`[data-era="2025-11-25"]`)
	p.WaitCount(".exchange", 4)
	call(p, "resumen_del_turno")
	got := rig.Eval[string](p, `[...document.querySelectorAll(".exchange-title strong")].map((e) => e.textContent).reverse().join(" ")`)
	if want := "tools/list initialize notifications/initialized tools/list resumen_del_turno"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if request := p.Text(openRequest); strings.Contains(request, "_meta") || p.Text(".exchange.open .outcome") != "ok" {
		t.Errorf("the legacy call was %s", request)
	}
}

func TestCopiedCurlSendsTheSameBytes(t *testing.T) {
	received := make(chan string, 8)
	echo := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		received <- r.Header.Get("X-Note") + "|" + string(body)
	}))
	defer echo.Close()
	s := serve(t)
	p := open(t, s.URL, rig.PageOptions{Script: fakeClipboard})
	run := func(command string) string {
		out, err := exec.CommandContext(t.Context(), "sh", "-c", command).CombinedOutput()
		if err != nil {
			t.Fatalf("%s\n%s: %v", command, out, err)
		}
		return string(out)
	}

	const awkward = "it's \"$(echo no)\" `x` \\n 100%s !! ñ"
	call(p, "consultar_carta", "nombre", awkward)
	testkit.Says(t, run(copiedCurl(p)), `"resultType":"complete"`, "$(echo no)")
	p.WaitCount(".exchange", 3) // curl's own call comes back through the traffic feed

	for _, body := range []string{awkward + "\n'", "@file", "-\t\x1b" + awkward} {
		resend(p, "X-Note: "+awkward, body)
		run(strings.Replace(copiedCurl(p), s.URL, echo.URL, 1))
		if got := <-received; got != awkward+"|"+body {
			t.Errorf("curl sent %q for the body %q", got, body)
		}
	}
}

func TestEffectsRewindAndReset(t *testing.T) {
	p := open(t, staticSite(t), rig.PageOptions{})
	call(p, "avanzar_pedido", "folio", "104")
	call(p, "avanzar_pedido", "folio", "104")
	p.WaitFor(`[data-closed="104"][data-changed] [data-from=lista][data-to=entregada]`)
	call(p, "marcar_disponibilidad")
	p.WaitFor("[data-dish=arrachera][data-changed]") // the panels scroll until then

	p.Click("#exchange-2 .exchange-head")
	p.WaitFor(`[data-closed="104"][data-changed] [data-from=preparando][data-to=lista]`)
	p.WaitCount("[data-changed]", 1)
	p.Click("[data-action=rewind]")
	p.WaitFor(ticket(104, "lista"))
	p.WaitFor("[data-dish=arrachera]:not(.bad)")
	p.WaitCount(".exchange", 2)

	call(p, "avanzar_pedido", "folio", "107")
	p.WaitFor(ticket(107, "preparando") + "[data-changed]")
	p.Click("#reset")
	p.WaitFor(ticket(104, "preparando"))
	p.WaitFor(ticket(107, "recibida"))
	p.WaitCount(".exchange", 1)
	p.CheckConsole()
}

func TestOverlappingCallsShareAHandshakeUntilItIsRewound(t *testing.T) {
	const overlap = `document.querySelector('[data-era="2025-11-25"]').click();
		for (const tool of ["pedidos_activos", "consultar_carta"]) document.querySelector("form[data-tool=" + tool + "]").requestSubmit()`
	expect := func(p *rig.Page, start string, exchanges int) {
		t.Helper()
		p.WaitText(".exchanges", "consultar_carta")
		p.WaitCount(".exchange", exchanges)
		got := rig.Eval[string](p, `[...document.querySelectorAll(".exchange-title strong")].map((e) => e.textContent).reverse().join(" ")`)
		if !strings.HasPrefix(got, start) || strings.Count(got, "initialize ") != 1 {
			t.Errorf("got %s", got)
		}
	}
	const greeted = "tools/list initialize notifications/initialized "
	s := serve(t)
	p := open(t, s.URL, rig.PageOptions{})
	p.Run(overlap)
	expect(p, greeted, 6)

	p.Navigate(s.URL + "/?servidor=tab")
	waitForTools(p)
	p.Run(overlap)
	expect(p, greeted, 6)
	p.Click("#exchange-1 .exchange-head")
	p.Click("#exchange-1 [data-action=rewind]")
	p.WaitCount(".exchange", 1)
	call(p, "consultar_carta")
	expect(p, greeted, 4)
}

func TestASubmittedFolioStaysAfterItsTicketIsDelivered(t *testing.T) {
	p := open(t, staticSite(t), rig.PageOptions{})
	folio := value(p, field("avanzar_pedido", "folio"))
	for range 4 {
		call(p, "avanzar_pedido")
	}
	testkit.Says(t, p.Text(".exchange.open"), `{"folio":`+folio+`}`, "isError")
}

func TestAnotherScreenStartsAtItsTopAndTheFormsKeepTheirText(t *testing.T) {
	p := open(t, staticSite(t), rig.PageOptions{Width: 360, Height: 500})
	p.Fill(field("consultar_carta", "nombre"), "taco")
	p.Run(`{
		const select = document.querySelector("form[data-tool] select");
		select.selectedIndex = 1;
		select.dispatchEvent(new Event("input", { bubbles: true }));
	}`)
	chosen := value(p, "form[data-tool] select")
	p.Run("scrollTo(0, 300)")
	p.Wait("scrollY === 300")
	goTo(p, "cocina")
	if y := rig.Eval[float64](p, "scrollY"); y != 0 {
		t.Errorf("the next screen starts %v px down", y)
	}
	goTo(p, "mcp")
	if name, choice := value(p, field("consultar_carta", "nombre")), value(p, "form[data-tool] select"); name != "taco" || choice != chosen {
		t.Errorf("the forms hold %q and %q, want taco and %q", name, choice, chosen)
	}
}
