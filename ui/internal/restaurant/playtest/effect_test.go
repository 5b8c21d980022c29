package playtest

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
)

const (
	nothingChanged = "No cambió nada"
	unknownEffect  = "No se sabe"
)

func TestAnEffectIsShownAsTheServerGaveIt(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.mustShow(r.effectLine(r.call("avanzar_pedido", "folio", "104")), `data-from="preparando" data-to="lista"`)
		r.mustShow(r.boardPanel(), `data-folio="104" data-estado="lista" data-state="lista" data-changed`)
		sellOut := func() dom.Element {
			return r.effectLine(r.call("marcar_disponibilidad", "platillo", "arrachera", "disponible", "false"))
		}
		r.mustShow(sellOut(), `data-from="disponible" data-to="agotado"`)
		r.mustShow(sellOut(), nothingChanged)
		r.mustShow(r.effectLine(r.call("avanzar_pedido", "folio", "9999")), nothingChanged)
		r.mustShow(r.effectLine(r.call("pedidos_activos")), nothingChanged)

		send := func(method, path string, body any) dom.Element {
			return r.effectLine(r.app.Client.Send(frames.JSONRequest(method, path, body)))
		}
		r.mustShow(send("POST", "api/comandas", wire.Order{Table: "7", Lines: []wire.Item{{Dish: "guacamole", Quantity: new(1)}}}), "No existía")
		r.mustShow(send("POST", "api/comandas/104/cancelar", wire.Cancellation{Reason: "x"}), `data-from="lista" data-to="cancelada"`)
		r.mustShow(send("PUT", "api/ajustes", map[string]string{"moneda": "EUR"}), "Guardó la carta o los ajustes")
	})
}

func TestAWriteThatNamesNoEffectIsNotSaidToHaveChangedNothing(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.rewrite = func(response *frames.Response) { // as a server that sends no effects
			response.Body = strings.ReplaceAll(response.Body, `efecto"`, `otro"`)
			response.Headers = response.Headers.With("Tizon-Efecto", "")
		}
		r.mustShow(r.effectLine(r.call("avanzar_pedido", "folio", "104")), unknownEffect)
		r.mustShow(r.effectLine(r.call("pedidos_activos")), nothingChanged)
		recall := frames.JSONRequest("POST", "api/comandas/104/regresar", wire.Recall{})
		r.mustShow(r.effectLine(r.app.Client.Send(recall)), unknownEffect)

		r.rewrite = func(response *frames.Response) { response.Status = 503 }
		r.mustShow(r.effectLine(r.app.Client.Send(recall)), unknownEffect)

		r.rewrite = func(response *frames.Response) { // the write works, but no board can be read
			if strings.Contains(response.Body, `"comandas":[`) {
				response.Status = 503
			}
		}
		settings := frames.JSONRequest("PUT", "api/ajustes", map[string]string{"moneda": "EUR"})
		r.mustShow(r.effectLine(r.app.Client.Send(settings)), "Guardó la carta o los ajustes")
	})
}

func TestAnEffectNamesItsPartLineEditOrCount(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		send := func(method, path, body string) dom.Element {
			return r.effectLine(r.app.Client.Send(frames.JSONRequest(method, path, json.RawMessage(body))))
		}
		order := frames.JSONRequest("POST", "api/comandas", json.RawMessage(
			`{"mesa":"7","lineas":[{"platillo":"arrachera","cantidad":2},{"platillo":"arrachera","cantidad":1,"nota":"luego","en_espera":true}]}`))
		folio := strconv.Itoa(restaurant.EffectOf(r.app.Client.Send(order)).Folio)
		ticket := "api/comandas/" + folio

		part := r.effectLine(r.call("avanzar_pedido", "folio", folio, "estacion", "parrilla"))
		r.mustShow(part, `data-from="recibida" data-to="preparando">Parrilla <span`)
		r.mustShow(r.effectLine(r.call("avanzar_pedido", "folio", folio, "desde", wire.Held)), ">En espera</span> → ")
		r.mustShow(r.effectLine(r.call("avanzar_pedido", "folio", folio, "lineas", "[2]")), `data-to="preparando">Línea 2 <span`)
		r.mustShow(send("POST", ticket+"/lineas/1/mover", `{"desde":"preparando","a":"lista"}`), `data-to="lista">Línea 1 <span`)
		r.mustShow(send("PATCH", ticket+"/lineas/2", `{"alergia":"nuez"}`), ">Línea 2 · cambió la alergia </span>")
		r.mustShow(send("POST", ticket+"/lineas/1/anular", `{"motivo":"x","cantidad":1}`), ">Línea 1 · porciones anuladas </span>")
		r.mustShow(send("PATCH", ticket, `{"mesa":"11"}`), ">cambió de mesa </span>")
		r.mustShow(r.effectLine(r.call("marcar_disponibilidad", "platillo", "arrachera", "disponible", "true", "quedan", "3")), ">Porciones: 3 </span>")
	})
}

func TestACallOnAStaleBoardShowsItsRealEffectOrThatItIsUnknown(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(remote)
		r.rewrite = func(response *frames.Response) {
			if response.Headers.Get("ETag") != "" {
				response.Status = 503
			}
		}
		r.browser.Until("the board to go stale", func() bool { return r.app.Live.Trouble != nil })
		r.mustShow(r.effectLine(r.call("avanzar_pedido", "folio", "104")), `data-from="preparando" data-to="lista"`)

		r.browser.Serve = func(context.Context, string, frames.Request) (frames.Response, error) {
			return frames.Response{}, errors.New("the answer was lost")
		}
		r.mustShow(r.effectLine(r.call("avanzar_pedido", "folio", "104")), unknownEffect)
	})
}
