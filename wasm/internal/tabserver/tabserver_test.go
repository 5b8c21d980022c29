package tabserver

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/wasm/bridge"
)

const (
	frozen = "2026-03-14T20:30:00Z"
	order  = `{"mesa":"7","lineas":[{"platillo":"arrachera","cantidad":1}]}`
)

func call(t *testing.T, s *Server, route, header, body string, status int) bridge.Reply {
	t.Helper()
	method, path, _ := strings.Cut(route, " ")
	header = "content-type:application/json\n" + header
	reply := bridge.Serve(s, bridge.Request{Method: method, URL: "http://localhost" + path, Header: header, Body: strings.NewReader(body)})
	if reply.Status != status {
		t.Fatalf("%s %s: status %d, want %d: %s", route, body, reply.Status, status, reply.Body)
	}
	return reply
}

func board(t *testing.T, s *Server) (text string, version int) {
	t.Helper()
	var b struct{ Version int }
	body := call(t, s, "GET /api/tablero", "", "", 200).Body
	if err := json.Unmarshal(body, &b); err != nil {
		t.Fatal(err)
	}
	return string(body), b.Version
}

func TestRewindAndRestartReturnToEarlierBoards(t *testing.T) {
	s := New(frozen)
	seeded, _ := board(t, s)
	call(t, s, "POST /api/comandas", "", order, 201)
	ordered, version := board(t, s)
	call(t, s, "POST /api/comandas", "", order, 201)

	for _, step := range []struct{ route, body, want string }{
		{"POST /tab/rebobinar", fmt.Sprintf(`{"version":%d}`, version), ordered},
		{"POST /tab/reiniciar", "", seeded},
	} {
		woke := call(t, s, step.route, "", step.body, 204).Wake
		if got, _ := board(t, s); got != step.want || !woke {
			t.Errorf("%s: woke the boards: %v; left\n%s", step.route, woke, got)
		}
	}
}

func TestRestartSetsTheClock(t *testing.T) {
	s := New("")
	for _, step := range []struct {
		body   string
		frozen bool
	}{{`{"ahora":"` + frozen + `"}`, true}, {`{}`, false}} {
		call(t, s, "POST /tab/reiniciar", "", step.body, 204)
		got, _ := board(t, s)
		if strings.Contains(got, `"reloj_fijo":true`) != step.frozen || strings.Contains(got, `"ahora":"`+frozen) != step.frozen {
			t.Errorf("after %s the board is %.200s", step.body, got)
		}
	}
}

func TestBadInputChangesNothing(t *testing.T) {
	s := New(frozen)
	call(t, s, "POST /api/comandas", "", order, 201)
	before, version := board(t, s)
	for _, body := range []string{"", "{}", `{"version":null}`, `{"version":-1}`, `{"version":"1"}`, fmt.Sprintf(`{"version":%d}`, version+1)} {
		call(t, s, "POST /tab/rebobinar", "", body, 400)
	}
	for _, body := range []string{"{", `{"ahora":5}`, `{"ahora":"ayer"}`} {
		call(t, s, "POST /tab/reiniciar", "", body, 400)
	}
	if after, _ := board(t, s); after != before {
		t.Error("the board changed")
	}
}

func TestAPageClockThatCannotBeUsedIsReported(t *testing.T) {
	for _, now := range []string{"ayer", "0001-01-01T00:00:00Z", "1970-01-01T23:59:59Z", "9000-01-01T00:00:00Z"} {
		testkit.Says(t, string(call(t, New(now), "GET /api/tablero", "", "", 400).Body), now)
	}
	for _, now := range []string{"1970-01-02T00:00:00Z", "8999-12-31T23:59:59Z"} {
		call(t, New(now), "POST /api/comandas", "", order, 201)
	}
}

func TestOnlyAChangeWakesAHeldBoard(t *testing.T) {
	s := New(frozen)
	_, etag, _ := strings.Cut(call(t, s, "GET /api/tablero", "", "", 200).Header, "Etag:")
	etag, _, _ = strings.Cut(etag, "\n")
	waiting := "prefer:wait=25\nif-none-match:" + etag

	if held := call(t, s, "GET /api/tablero", waiting, "", 304); held.Hold != 25*time.Second || held.Wake {
		t.Errorf("an unchanged board is held for %v, and wakes others: %v", held.Hold, held.Wake)
	}
	if call(t, s, "POST /api/comandas", "", "{}", 422).Wake || !call(t, s, "POST /api/comandas", "", order, 201).Wake {
		t.Error("an order must wake the boards, and a refused one must not")
	}
	if hold := call(t, s, "GET /api/tablero", waiting, "", 200).Hold; hold != 0 {
		t.Errorf("a changed board is held for %v", hold)
	}
}

func TestTheHostsCountOfStreamsIsHeldToTheLimit(t *testing.T) {
	for open, status := range map[int]int{rpc.MaxStreams - 1: 200, rpc.MaxStreams: 429} {
		reply := bridge.Serve(New(frozen), bridge.Request{
			Method: "POST", URL: "http://localhost/api/mcp", Body: strings.NewReader(testkit.Listen(wire.MenuURI)), OpenStreams: open,
			Header: "content-type:application/json\nmcp-protocol-version:2026-07-28\nmcp-method:subscriptions/listen",
		})
		if held := reply.Position != ""; reply.Status != status || held != (status == 200) {
			t.Errorf("with %d open: status %d, held: %v", open, reply.Status, held)
		}
	}
}
