package playtest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/callview"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/logview"
)

func TestAVisitorSubscribesToAResource(t *testing.T) {
	run(t, func(r *rig) {
		const form, button = `data-resource="tizon://comandas/{folio}"`, `data-action="subscribe"`
		r.connect(tab)
		r.click(`data-kind="resources"`)
		r.fire("input", dom.Event{Value: "104"}, form, "<input")
		r.click(form, button)
		r.find(form, `class="dot good"`)
		stream := r.open()
		r.click(`data-folio="104"`, `data-action="bump"`)
		r.pause(time.Minute)
		r.mustShow(r.find(form), "avisos: 1", "Dejar de escuchar")
		testkit.Says(r.t, stream.Events[len(stream.Events)-1], "notifications/resources/updated", "tizon://comandas/104")
		if r.click(form, button); stream.Pending {
			r.t.Error("the stream is still open")
		}
	})
}

func TestAVisitorAnswersTheServersFormOrPlaysAClientWithout(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		vague := func() *frames.Exchange {
			return r.call("marcar_disponibilidad", "platillo", "tacos", "disponible", "false")
		}
		before := r.soldOut()
		vague()
		r.mustShow(r.find("<dialog"), "¿Cuál se agotó?", `value="tacos-de-hongos">Tacos de hongos`)
		r.click(`id="decline"`)
		if r.pause(time.Second); r.has("<dialog") || !slices.Equal(r.soldOut(), before) {
			r.t.Errorf("declined, %v are sold out", r.soldOut())
		}

		vague()
		r.fire("close", dom.Event{}, "<dialog")
		r.click(`data-action="answer"`)
		r.submit(`id="question"`, "platillo", "tacos-de-hongos")
		r.find(`data-dish="tacos-de-hongos" class="bad" data-changed`)

		r.fire("change", dom.Event{}, `id="shows-forms"`)
		if e := vague(); e.Answer.Outcome != frames.Refused || r.has("<dialog") || strings.Contains(e.Request.Body, "elicitation") {
			r.t.Errorf("a client without forms sent %s, and got %s", e.Request.Body, e.Response.Body)
		}
	})
}

func TestAVisitorOpensTheAppFromItsToolOrItsResource(t *testing.T) {
	for kind, form := range map[string]string{"tools": toolForm("pedidos_activos"), "resources": `data-resource="ui://tizon/tablero"`} {
		run(t, func(r *rig) {
			r.connect(tab)
			r.click(`data-kind="` + kind + `"`)
			r.click(form, `data-action="app"`)
			r.find(`data-app="running"`)
			if r.pause(time.Second); !slices.Contains(r.browser.Revealed, "#mcp-app-title") || r.open().Tool != "pedidos_activos" {
				r.t.Errorf("it revealed %v, and opened %s", r.browser.Revealed, r.open().Method)
			}
			r.click(`id="close-app"`)
			r.boardPanel()
		})
	}
}

func TestABumpInTheAppStaysInViewWhileTheAppPolls(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.take("app")
		r.browser.FromFrame(`{"id":2,"method":"tools/call","params":{"name":"avanzar_pedido","arguments":{"folio":104}}}`)
		testkit.Says(r.t, r.find(`class="toast`).Text(), "avanzar_pedido")
		r.pause(time.Second)
		r.browser.ScrolledTo = nil
		r.browser.FromFrame(`{"id":3,"method":"resources/read","params":{"uri":"tizon://tablero"}}`)
		r.pause(time.Second)
		if e := r.open(); e.Tool != "avanzar_pedido" || !slices.Contains(r.browser.ScrolledTo, logview.Row(e)) {
			r.t.Errorf("%s is open, and the panels went to %v", e.Method, r.browser.ScrolledTo)
		}
	})
}

func TestTabbingIntoAPromptsFieldBringsItsSuggestions(t *testing.T) {
	run(t, func(r *rig) {
		const form = `data-prompt="repaso_de_estacion"`
		r.connect(tab)
		r.click(`data-kind="prompts"`)
		r.fire("focusin", dom.Event{}, form, "<input")
		r.mustShow(r.find(form, `class="completions"`), ">parrilla<", ">barra<")
	})
}

func TestARushIsTwelveOrdersOfWhatThereIs(t *testing.T) {
	for _, c := range []struct {
		left      string
		onlyThose bool
	}{{"4", false}, {"12", true}} {
		run(t, func(r *rig) {
			r.connect(tab)
			for _, d := range r.app.Live.Board.Menu {
				if c.onlyThose {
					r.call("marcar_disponibilidad", "platillo", d.ID, "disponible", "false")
				}
			}
			r.call("marcar_disponibilidad", "platillo", "rib-eye", "disponible", "true", "quedan", c.left)
			before := len(r.app.Live.Board.Open)
			r.click(`id="rush"`)
			r.finishJob()
			if placed := len(r.app.Live.Board.Open) - before; placed != 12 || r.app.Notice != nil {
				r.t.Errorf("with %s rib eyes it placed %d orders, and said %v", c.left, placed, r.app.Notice)
			}
		})
	}
}

func TestALinkKeepsItsEraAndClosesWhatWasClosed(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		listen := func() *frames.Exchange {
			r.pause(time.Second)
			return r.app.Client.Listen(frames.Object{{Name: "resourceSubscriptions", Value: []string{wire.MenuURI}}}, nil)
		}
		closed := listen()
		r.call("marcar_disponibilidad", "platillo", "arrachera", "disponible", "false")
		r.pause(time.Second)
		r.app.Client.Stop(closed)
		listen()
		r.click(`data-era="2025-11-25"`)
		r.pause(time.Second)
		_, fragment, requests := r.share()
		if requests[closed.N-1].StopAfter != 2 {
			r.t.Errorf("the link closes it after %d requests", requests[closed.N-1].StopAfter)
		}

		r.app.Client.SetEra(frames.Modern)
		r.goTo(fragment)
		r.finishJob()
		r.call("resumen_del_turno")
		var got []string
		for _, e := range r.log() {
			got = append(got, e.Method+" "+dom.Inspect(callview.Badge(e)).Text())
		}
		want := []string{"tools/list ok", "subscriptions/listen cerrada", "tools/call ok", "subscriptions/listen abierta",
			"initialize ok", "notifications/initialized notificación", "tools/list ok", "tools/call ok"}
		if !slices.Equal(got, want) || !r.has(`aria-pressed="true" data-era="2025-11-25"`) {
			r.t.Errorf("it replayed as %q, in %s", got, r.app.Client.Era)
		}
	})
}
