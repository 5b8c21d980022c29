package api_test

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/journal"
)

const anOrder = `{"mesa":7,"lineas":[{"platillo":"arrachera","cantidad":2,"nota":"sin sal"}]}`

func TestAnOrderIsPlacedOnceForItsKey(t *testing.T) {
	f := newDemo(t)
	first := f.do("POST /api/comandas", anOrder, "Idempotency-Key: a").is(201, `{"folio":108,"mesa":"7","estado":"recibida"`)
	f.do("POST /api/comandas", "\uFEFF "+anOrder, "Idempotency-Key: a").is(201, first.Body.String()).has("Idempotent-Replayed", "true").has("Tizon-Efecto", "{}")
	first.has("Tizon-Efecto", `{"folio":108,"a":"recibida"}`)
	f.do("POST /api/comandas", strings.Replace(anOrder, "2", "3", 1), "Idempotency-Key: a").isProblem(422, "clave_reutilizada", "#108")
	f.do("POST /api/comandas", anOrder).is(201, `"folio":109`)
}

func TestCancelAndRecall(t *testing.T) {
	f := newDemo(t)
	f.do("POST /api/comandas/104/cancelar", `{"motivo":"se fue"}`).is(200, `"estado":"cancelada"`, `"motivo":"se fue"`)
	f.do("POST /api/comandas/100/regresar", `{"desde":"entregada"}`).is(200, `"estado":"lista"`)
	f.do("POST /api/comandas/100/regresar", `{"desde":"entregada"}`).isProblem(409, "estado_distinto", "está lista")
	f.do("GET /api/tablero", "").is(200, `"entregadas":8,"canceladas":4`)
}

func TestEachMistakeIsAProblemThatTeaches(t *testing.T) {
	f := newDemo(t)
	before := f.do("GET /api/diario", "").is(200).Body.String()
	line := func(fields string) string { return `{"mesa":"7","lineas":[{` + fields + `}]}` }
	for _, c := range []struct {
		request, body string
		status        int
		code, words   string
	}{
		{"POST /api/comandas", ``, 422, "dato_invalido", "Falta la mesa"},
		{"POST /api/comandas", `{"mesa":`, 400, "json_invalido", "incompleto"},
		{"POST /api/comandas", `[]`, 400, "json_invalido", "debe ser un objeto"},
		{"POST /api/comandas", anOrder + anOrder, 400, "json_invalido", "Sobra texto"},
		{"POST /api/comandas", "{\"mesa\":\"Jard\xedn\"}", 400, "json_invalido", "UTF-8"},
		{"POST /api/comandas", `{"mesa":true}`, 400, "json_invalido", "mesa debe ser un texto"},
		{"POST /api/comandas", `{"mesa":` + strings.Repeat("[", 100_000), 400, "json_invalido", "anidado"},
		{"POST /api/comandas", line(`"platillo":"arrachera","cantidad":1,"notas":"alergia"`), 400, "json_invalido", `campo "notas"`},
		{"POST /api/comandas", line(`"platillo":"arrachera","cantidad":1.5`), 400, "json_invalido", "cantidad debe ser un número entero"},
		{"POST /api/comandas", line(`"platillo":"arrachera"`), 422, "dato_invalido", "Falta la cantidad"},
		{"POST /api/comandas", line(`"platillo":"arrachera","cantidad":1000`), 422, "limite_excedido", "999"},
		{"POST /api/comandas", line(`"platillo":"arachera","cantidad":1`), 422, "platillo_desconocido", "menos: arrachera"},
		{"POST /api/comandas", line(`"platillo":"pulpo-a-las-brasas","cantidad":1`), 409, "platillo_agotado", "agotado"},
		{"POST /api/comandas", anOrder + strings.Repeat(" ", 256<<10), 413, "cuerpo_demasiado_grande", "256 KiB"},
		{"POST /api/comandas/9/cancelar", `{"motivo":"x"}`, 404, "folio_desconocido", `101 (mesa "4"), 102`},
		{"POST /api/comandas/x/regresar", ``, 404, "folio_desconocido", "no es un folio"},
		{"POST /api/comandas/104/cancelar", `{}`, 422, "dato_invalido", "Falta el motivo"},
		{"POST /api/comandas/104/regresar", `{"desde":"x"}`, 422, "dato_invalido", "recibida, preparando"},
		{"PUT /api/carta", "precio\n25\n", 422, "carta_invalida", "nombre"},
		{"PUT /api/carta", strings.Repeat("x", 5<<20+1), 413, "cuerpo_demasiado_grande", "5 MiB"},
		{"PUT /api/categorias", `{"minutos":3}`, 422, "dato_invalido", "Falta la categoría"},
		{"PUT /api/ajustes", `{"moneda":"USD","zona":"CDMX"}`, 422, "dato_invalido", "IANA"},
		{"PUT /api/diario", before, 409, "cocina_no_vacia", "demostración"},
		{"GET /api/diario?tras=x", ``, 400, "dato_invalido", "tras"},
		{"GET /api/mcp", ``, 405, "metodo_no_permitido", "POST"},
		{"GET /api/nada", ``, 404, "ruta_desconocida", "GET /api/tablero"},
	} {
		f.do(c.request, c.body).isProblem(c.status, c.code, c.words)
	}
	if f.do("GET /api/diario", "").Body.String() != before {
		t.Error("a refused request changed the journal")
	}
}

func TestAnOwnersKitchenFromMenuToBackup(t *testing.T) {
	const file = "Platillo;Precio;Categoría\nArrachera;385,50;Cortes\nPesca;variable;Mar\n"
	f := newFixture(t, journal.NewMemory(), api.Options{})
	f.do("POST /api/carta/previa", file).is(200, `"precio_centavos":38550`, `"avisos":[{"fila":3,`)
	f.do("GET /api/tablero", "").is(200, `"carta":[]`)
	f.do("PUT /api/carta", file).is(200, `"estacion":"cocina","minutos":15`)
	f.do("PUT /api/categorias", `{"categoria":"cortes","estacion":"Parrilla","minutos":9}`).is(200, `{"nombre":"Cortes","platillos":1,"estacion":"parrilla","minutos":9}`)
	f.do("PUT /api/ajustes", `{"moneda":"eur"}`).is(200, `{"zona":"America/Mexico_City","corte":"04:00","moneda":"EUR"}`)
	f.do("POST /api/comandas", anOrder).is(201, `"folio":1,`, `"limite_min":9`)

	restored := newFixture(t, journal.NewMemory(), api.Options{})
	start, rest := f.do("GET /api/diario?limite=3", "").Body.String(), f.do("GET /api/diario?tras=3", "").Body.String()
	restored.do("PUT /api/diario", start).is(200, `"registros":3`, `"faltan":1`)
	restored.do("PUT /api/diario", rest).isProblem(409, "cocina_no_vacia", "3 registros")
	restored.do("PUT /api/diario?continuar=1", rest).is(200, `"version":4`)
	restored.do("PUT /api/diario?reanudar=1", start+rest).is(200, `{"registros":0,"version":4}`)
	restored.do("GET /api/tablero", "").is(200, f.do("GET /api/tablero", "").Body.String())
}

func TestMCPOverHTTP(t *testing.T) {
	const (
		asJSON = "Content-Type: application/json; charset=utf-8"
		call   = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"avanzar_pedido","arguments":{"folio":104},` +
			`"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}`
		initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"x","version":"1"}}}`
	)
	f := newDemo(t)
	modern := []string{asJSON, "MCP-Protocol-Version: 2026-07-28", "Mcp-Method: tools/call"}
	f.do("POST /api/mcp", call, "Content-Type: text/plain").is(415, "application/json")
	f.do("POST /api/mcp", call, append(modern, "Mcp-Name: consultar_carta")...).is(400, `"code":-32020`)
	f.do("POST /api/mcp", call+strings.Repeat(" ", 256<<10), modern...).is(413, `"id":1`, "256 KiB")
	f.do("POST /api/mcp", call, append(modern, "Mcp-Name: avanzar_pedido")...).is(200, "preparando → lista")
	f.do("POST /api/mcp", initialize, asJSON, "Mcp-Session-Id: made-up").is(200, `"serverInfo"`).has("Mcp-Session-Id", "")
	f.do("POST /api/mcp", `{"jsonrpc":"2.0","method":"notifications/initialized"}`, asJSON).is(202)
}

// A hookedJournal runs a function before each read.
type hookedJournal struct {
	journal.Store
	before func(ctx context.Context, after int64) error
}

func (j *hookedJournal) Read(ctx context.Context, after int64, limit int) ([]journal.Record, error) {
	if j.before != nil {
		if err := j.before(ctx, after); err != nil {
			return nil, err
		}
	}
	return j.Store.Read(ctx, after, limit)
}

func (j *hookedJournal) Append(ctx context.Context, records []journal.Record) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return j.Store.Append(ctx, records)
}

func TestOneClientCannotCancelAnothersCall(t *testing.T) {
	j := &hookedJournal{Store: journal.NewMemory()}
	f := newFixture(t, j, api.Options{Demo: true})
	j.before = func(context.Context, int64) error {
		f.do("POST /api/mcp", `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`, "Content-Type: application/json").is(202)
		return nil
	}
	f.do("POST /api/mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"avanzar_pedido","arguments":{"folio":104}}}`,
		"Content-Type: application/json").is(200, "preparando → lista")
}

func TestOurFailuresAreLoggedAndNotShown(t *testing.T) {
	var log strings.Builder
	j := &hookedJournal{Store: journal.NewMemory()}
	f := newFixture(t, j, api.Options{Demo: true, Log: slog.New(slog.NewTextHandler(&log, nil))})

	j.before = func(context.Context, int64) error { return errors.New("db.internal is down") }
	down := f.do("GET /salud", "").isProblem(503, "almacen_no_disponible", "no está disponible")
	j.before = func(context.Context, int64) error { panic("db.internal exploded") }
	exploded := f.do("POST /api/comandas", anOrder).isProblem(500, "fallo_interno", "fallo interno")
	if strings.Contains(down.Body.String()+exploded.Body.String(), "db.internal") || strings.Count(log.String(), "db.internal") != 2 {
		t.Errorf("replies: %s%s\nlog: %s", down.Body, exploded.Body, &log)
	}
	j.before = nil
	f.do("GET /salud", "").is(200, `{"estado":"ok"}`)
}

func TestABackupThatFailsHalfWayIsNotEndedCleanly(t *testing.T) {
	j := &hookedJournal{Store: journal.NewMemory()}
	f := newFixture(t, j, api.Options{Demo: true})
	for range 1000 {
		f.do("POST /api/comandas", anOrder).is(201)
	}
	j.before = func(_ context.Context, after int64) error {
		if after == 1000 {
			return errors.New("down")
		}
		return nil
	}
	defer func() {
		if err, _ := recover().(error); !errors.Is(err, http.ErrAbortHandler) {
			t.Errorf("the handler ended with %v", err)
		}
	}()
	f.do("GET /api/diario", "")
}
