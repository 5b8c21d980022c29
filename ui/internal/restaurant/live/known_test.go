package live

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
)

// demoServer is the real handler over a new demo, on a frozen clock.
func demoServer(t *testing.T) http.Handler {
	store, now := journal.NewMemory(), time.Date(2026, 3, 14, 20, 30, 0, 0, time.UTC)
	testkit.NoError(t, demo.Seed(t.Context(), store, now, kitchen.Settings{}))
	return api.New(testkit.Must(kitchen.Open(t.Context(), store, kitchen.Options{Now: func() time.Time { return now }})), api.Options{})
}

func ask(server http.Handler, r frames.Request) frames.Response {
	in, out := httptest.NewRequest(r.Method, "/"+r.Path, strings.NewReader(r.Body)), httptest.NewRecorder()
	in.Header.Set("Content-Type", "application/json")
	for _, header := range r.Headers {
		in.Header.Set(header.Name, header.Value)
	}
	server.ServeHTTP(out, in)
	response := frames.Response{Status: out.Code, Body: out.Body.String()}
	for name := range out.Header() {
		response.Headers = response.Headers.With(name, out.Header().Get(name))
	}
	return response
}

// randomChange returns a write to a ticket, the stock or the menu. It may be refused.
func randomChange(random *rand.Rand, b *wire.Board) frames.Request {
	dish, folio, n := b.Menu[random.IntN(4)], 101+random.IntN(12), 1+random.IntN(3)
	tool := func(name, arguments string) frames.Request {
		return frames.Request{Method: "POST", Path: "api/mcp", Body: testkit.ToolCall(name, arguments)}
	}
	changes := []frames.Request{
		tool("avanzar_pedido", fmt.Sprintf(`{"folio":%d}`, folio)),
		tool("marcar_disponibilidad", fmt.Sprintf(`{"platillo":%q,"disponible":%t}`, dish.ID, !dish.Available)),
		tool("marcar_disponibilidad", fmt.Sprintf(`{"platillo":%q,"disponible":true,"quedan":%d}`, dish.ID, n)),
		{Method: "POST", Path: "api/comandas", Body: fmt.Sprintf(`{"mesa":"1","lineas":[{"platillo":%q,"cantidad":%d}]}`, dish.ID, n)},
		{Method: "POST", Path: fmt.Sprintf("api/comandas/%d/cancelar", folio), Body: `{"motivo":"x"}`},
		{Method: "POST", Path: fmt.Sprintf("api/comandas/%d/regresar", folio-4)},
		{Method: "PATCH", Path: fmt.Sprintf("api/comandas/%d", folio-4), Body: fmt.Sprintf(`{"mesa":"%d"}`, n)},
		{Method: "POST", Path: "api/platillos", Body: fmt.Sprintf(`{"nombre":"Especial %d"}`, folio)},
		{Method: "PATCH", Path: "api/platillos/" + dish.ID, Body: fmt.Sprintf(`{"precio_centavos":%d}`, n*100)},
		{Method: "DELETE", Path: "api/platillos/" + b.Menu[len(b.Menu)-1].ID},
		{Method: "PUT", Path: "api/categorias", Body: fmt.Sprintf(`{"categoria":%q,"minutos":%d}`, dish.Category, n)},
	}
	return changes[random.IntN(len(changes))]
}

// Two kitchens with different histories take turns to answer, as after rollbacks. Now and
// then the request loses its digests, as with a server that does not know them.
func TestThePagesBoardIsThePlainOneAfterAnyChanges(t *testing.T) {
	for seed := range uint64(5) {
		platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) { followRandomChanges(t, b, seed) })
	}
}

func followRandomChanges(t *testing.T, b *platformtest.Browser, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	server, other := demoServer(t), demoServer(t)
	withoutMenu, wentBack := 0, 0
	b.Serve = func(_ context.Context, _ string, r frames.Request) (frames.Response, error) {
		if random.IntN(10) == 0 {
			r.Headers = r.Headers.With(wire.KnownHeader, "")
		}
		response := ask(server, r)
		withoutMenu += strings.Count(response.Body, `"existencias"`)
		return response, nil
	}
	v := New(b, client.New(b, client.Server{}))
	v.Refresh()
	for step := range 80 {
		before, wasShown := v.Board, protocol.JSON(v.Board)
		for range random.IntN(3) {
			ask(server, randomChange(random, before))
		}
		if random.IntN(8) == 0 {
			server, other = other, server
		}
		v.Refresh()
		plain := testkit.Decode[wire.Board](t, ask(server, frames.Request{Method: "GET", Path: "api/tablero"}).Body)
		// The page reads an empty list as none.
		got, want := strings.ReplaceAll(protocol.JSON(v.Board), "[]", "null"), strings.ReplaceAll(protocol.JSON(plain), "[]", "null")
		if got != want || protocol.JSON(before) != wasShown {
			t.Fatalf("seed %d, step %d: the earlier board changed, or the page has\n%s\nwant\n%s", seed, step, got, want)
		}
		if v.Version() < before.Version {
			wentBack++
		}
	}
	if withoutMenu < 10 || wentBack == 0 {
		t.Errorf("seed %d tried %d boards without a menu, and %d whose version went down", seed, withoutMenu, wentBack)
	}
}
