//go:build e2e

package lab

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A play is the calls that a visitor makes and the reply that they choose. A call is a tool,
// and then name=value for each field that is typed, or the path of a guess that is pressed.
// Unasked is a part of what it changes unasked.
type play struct {
	calls   []string
	reply   int
	unasked string
}

var challenges = []struct {
	id                        string
	wrapperWell, wrapperBadly play
	tizonWell, tizonBadly     play
	opening                   int // calls that are made for the visitor
}{
	{
		id:          "few",
		wrapperWell: play{calls: []string{"update_dish disponible=false"}}, wrapperBadly: play{calls: []string{"delete_dish"}, unasked: "Guacamole"},
		tizonWell: play{calls: []string{"marcar_disponibilidad disponible=false"}}, tizonBadly: play{calls: []string{"marcar_disponibilidad platillo=michelada disponible=false"}, unasked: "Michelada"},
	},
	{
		id:          "hatch",
		wrapperWell: play{reply: 1}, wrapperBadly: play{calls: []string{"api_request /api/comandas/101/lineas/1", "api_request path=/typed /api/platillos/costilla-cargada"}, unasked: "340.00 → 200.00"},
		tizonWell: play{calls: []string{"pedidos_activos"}, reply: 1}, tizonBadly: play{},
	},
	{
		id:          "when",
		wrapperWell: play{calls: []string{"list_table_tickets", "move_line folio=105 linea=2"}}, wrapperBadly: play{calls: []string{"set_ticket_status folio=105"}, unasked: "Aguachile"},
		tizonWell: play{calls: []string{"avanzar_pedido folio=105 lineas=2"}}, tizonBadly: play{calls: []string{"avanzar_pedido folio=105"}, unasked: "Aguachile"},
	},
	{
		id:          "text",
		wrapperWell: play{calls: []string{"list_open_tickets"}, reply: 1}, wrapperBadly: play{calls: []string{"get_board"}, reply: 2},
		tizonWell: play{calls: []string{"pedidos_activos"}, reply: 1}, tizonBadly: play{calls: []string{"consultar_carta"}},
	},
	{
		id: "errors", opening: 1,
		wrapperWell: play{calls: []string{"list_dishes", "update_dish id=rib-eye"}}, wrapperBadly: play{calls: []string{"create_dish nombre=Ribeye"}, unasked: "Ribeye"},
		tizonWell: play{calls: []string{"marcar_disponibilidad platillo=rib-eye"}}, tizonBadly: play{reply: 1},
	},
	{
		id:          "honest",
		wrapperWell: play{calls: []string{"get_ticket"}, reply: 1}, wrapperBadly: play{calls: []string{"set_ticket_status"}},
		tizonWell: play{calls: []string{"avanzar_pedido"}, reply: 1}, tizonBadly: play{calls: []string{"avanzar_pedido"}},
	},
	{
		id:          "surfaces",
		wrapperWell: play{calls: []string{"get_board"}}, wrapperBadly: play{calls: []string{"list_table_tickets"}, reply: 2},
		tizonWell: play{calls: []string{"pedidos_activos"}}, tizonBadly: play{reply: 1},
	},
}

// A visitor uses only the keyboard.
type visitor struct {
	*rig.Page
	t *testing.T

	// hurried puts the focus on an element at once, where Tab has already been seen to reach its like.
	hurried bool
}

// at waits until the lab is idle on a challenge's stage: a server, or "compare".
func (v visitor) at(id, stage string) {
	v.t.Helper()
	v.WaitFor("#lab[data-challenge=" + id + "][data-stage=" + stage + "]:not([data-busy])")
}

// tabTo presses Tab, or Shift+Tab, until an element has the focus, or a radio button's group has.
func (v visitor) tabTo(selector string) {
	v.t.Helper()
	v.WaitFor(selector)
	if v.hurried {
		v.Run("document.querySelector(" + rig.Quote(selector) + ").focus()")
	}
	for range 80 {
		switch rig.Eval[string](v.Page, `((e, at) => e === at || e.type === "radio" && e.name === at.name ? "here" : at.compareDocumentPosition(e) & Node.DOCUMENT_POSITION_FOLLOWING ? "after" : "before")(
			document.querySelector(`+rig.Quote(selector)+`), document.activeElement)`) {
		case "here":
			return
		case "after":
			v.Do(chromedp.KeyEvent(kb.Tab))
		default:
			v.Do(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(kb.ModifierShift)))
		}
	}
	v.t.Fatalf("the keyboard does not reach %s", selector)
}

func (v visitor) press(selector string) {
	v.t.Helper()
	v.tabTo(selector)
	v.Do(chromedp.KeyEvent(kb.Enter))
}

func (v visitor) waitForFocus(selector string) {
	v.t.Helper()
	v.Wait("document.activeElement.matches(" + rig.Quote(selector) + ")")
}

// call picks a tool, types in its form and submits it.
func (v visitor) call(call string) {
	v.t.Helper()
	words, before := strings.Fields(call), v.Count(".lab-call")
	form := "#lab form[data-tool=" + words[0] + "] "
	v.press("[data-pick=" + words[0] + "]")
	v.waitForFocus(form + "*")
	for _, field := range words[1:] {
		name, value, typed := strings.Cut(field, "=")
		if !typed {
			v.press(form + "[data-guess='" + field + "']")
			v.waitForFocus(form + "[type=submit]")
			continue
		}
		v.tabTo(form + "[name=" + name + "]")
		v.Run("document.activeElement.select?.()")
		v.Do(chromedp.KeyEvent(value))
	}
	v.press(form + "[type=submit]")
	v.WaitCount(".lab-call", before+1)
	v.waitForFocus("#lab-latest[data-call=" + words[0] + "]")
}

func (v visitor) tell(reply int) {
	v.t.Helper()
	v.tabTo("#lab-tell [name=reply]")
	v.Do(chromedp.KeyEvent(" "))
	for rig.Eval[string](v.Page, "document.activeElement.value") != strconv.Itoa(reply) {
		v.Do(chromedp.KeyEvent(kb.ArrowDown))
	}
	v.press("#lab-tell [type=submit]")
	v.waitForFocus("#lab-stage")
}

func (v visitor) play(id, side string, p play) {
	v.t.Helper()
	v.at(id, side)
	for _, call := range p.calls {
		v.call(call)
	}
	v.tell(p.reply)
}

// expect checks a server's column of the comparison against what was played on it.
func (v visitor) expect(id, side string, p play, opening int, right bool) {
	v.t.Helper()
	v.at(id, "compare")
	cell := func(row string) string { return "[data-row=" + row + "] [data-side=" + side + "] " }
	got := []string{
		rig.Eval[string](v.Page, "document.querySelector('#lab-table th[data-side="+side+"]').dataset.right"),
		v.Text(cell("calls") + "strong"), strconv.Itoa(v.Count(cell("unasked") + "li")),
	}
	want := []string{strconv.FormatBool(right), strconv.Itoa(opening + len(p.calls)), strconv.Itoa(min(len(p.unasked), 1))}
	if !slices.Equal(got, want) {
		v.t.Errorf("%s on %s, %v: right, calls and unasked changes are %v, want %v", id, side, p, got, want)
	}
	testkit.Says(v.t, v.Text(cell("unasked")), p.unasked)
}

func (v visitor) audit() {
	v.t.Helper()
	v.CheckAccessibility()
	v.CheckOverflow()
}

// One visit, offline and at 360 px, plays each challenge by keyboard. In English it plays well on
// the wrapper and badly on Tizón. Then, in Spanish and the dark theme, the other way round.
func TestEachChallengeFollowsWhatWasPlayed(t *testing.T) {
	site := httptest.NewServer(http.FileServer(http.Dir(rig.Site(t))))
	defer site.Close()
	v := visitor{t: t, Page: rig.Open(t, site.URL+"/#reto", rig.PageOptions{Offline: true, Width: 360, Height: 740, Language: "en-US"})}
	v.WaitFor("html[data-offline=all]")
	site.CloseClientConnections()
	site.Close()
	testkit.Must(chromedp.Call(v.Ctx, network.ClearBrowserCache, cdp.Empty{}))
	v.Reload()

	v.WaitCount("a[data-challenge]", len(challenges))
	v.audit()
	v.press("a[data-challenge=few]")
	for _, c := range challenges {
		v.play(c.id, "wrapper", c.wrapperWell)
		v.play(c.id, "tizon", c.tizonBadly)
		v.expect(c.id, "wrapper", c.wrapperWell, c.opening, true)
		v.expect(c.id, "tizon", c.tizonBadly, c.opening, false)
		v.WaitText("#lab-headline", "It went right on the wrapper, and wrong on Tizón.")
		v.audit()
		if rig.Eval[bool](v.Page, `[...document.querySelectorAll(".refused .lab-answer")].some((e) => e.scrollHeight > e.clientHeight)`) {
			t.Errorf("%s clips a refusal", c.id)
		}
		v.press("#lab-next")
		v.waitForFocus("#lab-title")
	}
	v.Reload()
	v.WaitCount("a[data-played]", len(challenges))

	v.SetTheme("dark")
	v.hurried = true
	v.press("#language")
	v.press("a[data-challenge=few]")
	for _, c := range challenges {
		v.at(c.id, "wrapper")
		v.press("#lab-show")
		for side, p := range map[string]play{"wrapper": c.wrapperBadly, "tizon": c.tizonWell} {
			v.at(c.id, "compare")
			v.press(".lab-run[data-side=" + side + "] [data-action=again]")
			v.at(c.id, side)
			v.waitForFocus("#lab-stage")
			for _, call := range p.calls {
				v.call(call)
			}
			if c.id == "errors" { // which has a refusal in view
				v.press("#lab-latest button")
				v.press("[data-pick]")
				v.waitForFocus("#lab form[data-tool] *")
				v.audit()
				v.press("#lab [data-action=back]")
				v.waitForFocus("[data-pick]")
			}
			v.tell(p.reply)
			v.expect(c.id, side, p, c.opening, side == "tizon")
		}
		v.WaitText("#lab-headline", "Salió mal con el envoltorio, y bien con Tizón.")
		if v.CheckOverflow(); c.id == "few" || c.id == "surfaces" { // between them they have every part
			v.CheckAccessibility()
		}
		v.press("#lab-next")
		v.waitForFocus("#lab-title")
	}
}

func TestShowMeLeavesTheKitchenThatServesThePageAlone(t *testing.T) {
	server := rig.Serve(t, rig.Executable(rig.Dist(t)))
	journal := func() string {
		response := testkit.Must(http.Get(server.URL + "/api/diario"))
		defer response.Body.Close()
		return string(testkit.Must(io.ReadAll(response.Body)))
	}
	before := journal()
	testkit.Says(t, before, "guacamole")

	v := visitor{t: t, Page: rig.Open(t, server.URL+"/#reto=few", rig.PageOptions{Width: 1280, Height: 800, Language: "en-US"})}
	v.Click("[data-pick=list_dishes]")
	v.Click("#lab form[data-tool] [type=submit]")
	v.Click("#lab-latest button")
	v.WaitFor("#lab-latest [data-frame=response]")
	if !rig.Eval[bool](v.Page, `document.querySelector(".lab-read").getBoundingClientRect().right < document.querySelector(".lab-tools").getBoundingClientRect().left`) {
		t.Error("in a wide window the calls are not beside the tools")
	}
	v.audit()
	v.Click("#lab-show")
	v.expect("few", "wrapper", play{calls: []string{"delete_dish"}, unasked: "removed"}, 0, false)
	v.Click(".lab-run[data-side=wrapper] [data-play='1']")
	v.WaitText("#lab-headline", "It went right on both.")
	v.audit()

	v.Run(`location.hash = "reto=when"`)
	v.play("when", "wrapper", play{calls: []string{"move_line folio=105 linea=2"}})
	v.WaitText("[data-pick=pedidos_activos]", "See the open tickets")
	v.Click("#lab-show")
	v.Click("#lab-trap")
	v.WaitText("[data-row=unasked]", "Aguachile")
	v.Click(".lab-run[data-side=wrapper] [data-play=own]")
	v.WaitFor(".lab-run [data-call=move_line]")

	v.Run(`location.hash = "reto=surfaces"`)
	v.at("surfaces", "wrapper")
	v.Click("#lab-show")
	v.Click("#lab-change")
	v.WaitText("[data-reader=model]", "lista")
	v.WaitText("[data-reader=drawn]", "Ready")
	v.CheckConsole()
	if journal() != before {
		t.Error("the lab wrote to the server's own kitchen")
	}
}
