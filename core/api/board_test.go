package api_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func TestTheBoardHasTheContractsShape(t *testing.T) {
	board := newDemo(t).do("GET /api/tablero", "").is(200,
		`"ahora":"2026-03-14T20:30:00Z"`,
		`{"folio":104,"mesa":"7","estado":"preparando","creada":"2026-03-14T20:08:00Z","minutos":22,"limite_min":18,"retrasada":true,`+
			`"lineas":[{"platillo":"arrachera","nombre":"Arrachera","cantidad":2,"estacion":"parrilla","nota":"término medio",`,
		`"recientes":[{"folio":100,`,
		`{"id":"arrachera","nombre":"Arrachera","categoria":"Cortes","precio_centavos":38500,"estacion":"parrilla","minutos":18,"disponible":true}`,
		`"resumen":{"entregadas":9,"canceladas":3,"retrasadas":2,"espera_promedio_min":14.4,`,
		`"turno":{"inicio":"2026-03-14T10:00:00Z","fin":"2026-03-15T10:00:00Z","fecha":"2026-03-14"}`,
	)
	if !json.Valid(board.Body.Bytes()) {
		t.Error("the board is not JSON")
	}
	newFixture(t, journal.NewMemory(), api.Options{}).do("GET /api/tablero", "").is(200,
		`{"version":0,`, `"estaciones":[],"comandas":[],"recientes":[],"carta":[],"categorias":[]`)
}

func TestTheETagChangesExactlyWhenTheBoardDoes(t *testing.T) {
	f := newDemo(t)
	f.now = f.now.Add(time.Second)
	seen := func() string { return "If-None-Match: " + f.do("GET /api/tablero", "").Header().Get("ETag") }

	tag := seen()
	f.now = f.now.Add(time.Second)
	f.do("GET /api/tablero", "", tag).is(304)
	f.do("GET /api/tablero", "").is(200, `"ahora":"2026-03-14T20:30:02Z"`)
	f.now = f.now.Add(time.Minute)
	f.do("GET /api/tablero", "", tag).is(200, `"minutos":23`)

	tag = seen()
	f.do("POST /api/comandas/104/regresar", "").is(200)
	f.do("GET /api/tablero", "", tag).is(200, `"mesa":"7","estado":"recibida"`)

	// Another journal of the same length, as after a restart of the demo.
	tag, other := seen(), newDemo(t)
	other.now = f.now
	other.do("POST /api/comandas/102/regresar", "").is(200)
	other.do("GET /api/tablero", "", tag).is(200)
}

func TestACallerThatHasTheMenuGetsOnlyItsStock(t *testing.T) {
	f := newDemo(t)
	known := wire.KnownHeader + ": " + f.do("GET /api/tablero", "").Header().Get(wire.KnownHeader)
	f.do("POST /api/mcp", testkit.ToolCall("marcar_disponibilidad", `{"platillo":"arrachera","disponible":true,"quedan":3}`), "Content-Type: application/json").is(200)
	f.do("POST /api/comandas", `{"mesa":"1","lineas":[{"platillo":"arrachera","cantidad":1}]}`).is(201)
	if short := f.do("GET /api/tablero", "", known).is(200, `"arrachera":{"disponible":true,"quedan":2}`, `"recientes":[]`, `"recientes_conocidas":[100,`); strings.Contains(short.Body.String(), `"carta"`) {
		t.Error("an order brought the menu again")
	}
	newDemo(t).do("GET /api/tablero", "", known).is(200, `"existencias":{`) // another process
	f.do("GET /api/tablero", "", wire.KnownHeader+": other").is(200, `"carta":[{`)
	f.do("PATCH /api/platillos/arrachera", `{"precio_centavos":100}`).is(200)
	f.do("GET /api/tablero", "", known).is(200, `"carta":[{`)
}

func TestAChangeIsCompressedOnceForAllScreens(t *testing.T) {
	var compressions atomic.Int64
	f := newDemoOn(t, service.Host{Gzip: func([]byte) []byte {
		return fmt.Append(nil, "compression ", compressions.Add(1))
	}})
	for _, want := range []string{"compression 1", "compression 2"} {
		var screens sync.WaitGroup
		for range 20 {
			screens.Go(func() {
				f.do("GET /api/tablero", "", "Accept-Encoding: br, gzip").is(200, want).has("Content-Encoding", "gzip")
			})
		}
		screens.Wait()
		f.do("GET /api/tablero", "", "Accept-Encoding: gzip;q=0").is(200, `"carta":[{`).has("Content-Encoding", "")
		f.do("POST /api/comandas", `{"mesa":"1","lineas":[{"platillo":"arrachera","cantidad":1}]}`).is(201)
	}
}

func TestOnlyABoardThatIsUpToDateIsHeld(t *testing.T) {
	var f *fixture
	var held []time.Duration
	f = newDemoOn(t, service.Host{Hold: func(_ context.Context, _ int64, limit time.Duration) {
		held = append(held, limit)
		f.do("POST /api/comandas/104/regresar", "").is(200)
	}})
	tag := "If-None-Match: " + f.do("GET /api/tablero", "", "Prefer: wait=20").Header().Get("ETag")
	f.do("GET /api/tablero", "", tag).is(304)
	f.now = f.now.Add(time.Minute) // ticking minutes must not end a wait, or an idle board would spin
	f.do("GET /api/tablero", "", tag, "Prefer: respond-async, wait=999999").is(200, `"mesa":"7","estado":"recibida"`)
	f.do("GET /api/tablero", "", tag, "Prefer: wait=20").is(200)
	if len(held) != 1 || held[0] != 25*time.Second {
		t.Errorf("held for %v, want once for 25s", held)
	}
}
