package serve

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/native/hold"
)

func newServer(t testing.TB) (*Server, journal.Store) {
	k, store := demoKitchen(t)
	return serverOf(k), store
}

func demoKitchen(t testing.TB) (*kitchen.Kitchen, journal.Store) {
	store := journal.NewMemory()
	if err := demo.Seed(t.Context(), store, time.Now(), kitchen.Settings{}); err != nil {
		t.Fatal(err)
	}
	return testkit.Must(kitchen.Open(t.Context(), store, kitchen.Options{})), store
}

func serverOf(k *kitchen.Kitchen) *Server {
	s := api.Service(k, api.Options{Log: slog.New(slog.DiscardHandler)})
	s.Shared = true
	return New(s, Plan{Access: access.Config{Keys: func() (keystore.Store, error) { return k.Keys, nil }}})
}

// A pipeListener connects in memory, so that a test runs on synctest's clock
// and waits out the real timeouts in no time.
type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (l pipeListener) Close() error   { close(l); return nil }
func (l pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

func (l pipeListener) send(text string) net.Conn {
	client, server := net.Pipe()
	l <- server
	if text != "" {
		testkit.Must(io.WriteString(client, text))
	}
	return client
}

func (l pipeListener) get(path, headers string) *http.Response {
	conn := l.send("GET " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" + headers + "\r\n")
	return testkit.Must(http.ReadResponse(bufio.NewReader(strings.NewReader(string(testkit.Must(io.ReadAll(conn))))), nil))
}

func start(t *testing.T, s *Server) (listener pipeListener, stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	listener, ended := make(pipeListener), make(chan error)
	go func() { ended <- s.Serve(ctx, listener) }()
	return listener, func() {
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
		time.Sleep(time.Second) // on the test's clock, for the poller to notice
	}
}

func TestAHeavyRequestWaitsItsTurnOrIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := newServer(t)
		l, stop := start(t, s)
		defer stop()
		const menu = "nombre,precio\nTaco,30\n"
		preview := func(body string) net.Conn {
			conn := l.send("POST /api/carta/previa HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: 22\r\n\r\n" + body)
			synctest.Wait()
			return conn
		}
		reply := func(conn net.Conn) string { return string(testkit.Must(io.ReadAll(conn))) }

		slow := preview(menu[:5])
		testkit.Says(t, reply(preview(menu)), "503", "servidor_ocupado", "Retry-After")
		queued := preview(menu)
		if status := l.get("/api/diario", "").StatusCode; status != http.StatusOK {
			t.Errorf("a backup beside them: %d", status)
		}
		testkit.Must(io.WriteString(slow, menu[5:]))
		testkit.Says(t, reply(slow), "200 OK")
		testkit.Says(t, reply(queued), "200 OK")
	})
}

func TestStalledClientsAreDroppedWhileOthersAreServed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := newServer(t)
		l, stop := start(t, s)
		defer stop()
		silent := l.send("")
		halfHeaders := l.send("POST /api/mcp HTTP/1.1\r\nHost: loc")
		halfBody := l.send("POST /api/comandas HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{")
		deaf := l.send("GET /api/tablero HTTP/1.1\r\nHost: localhost\r\n\r\n")
		if status := l.get("/api/tablero", "").StatusCode; status != http.StatusOK {
			t.Errorf("beside stalled clients: %d", status)
		}

		if reply := string(testkit.Must(io.ReadAll(halfBody))); !strings.Contains(reply, "cuerpo_incompleto") {
			t.Errorf("half a body got %q", reply)
		}
		time.Sleep(replyTimeout)
		for name, conn := range map[string]net.Conn{"silent": silent, "half the headers": halfHeaders, "deaf": deaf} {
			began := time.Now()
			if reply := testkit.Must(io.ReadAll(conn)); time.Since(began) > 0 || strings.Contains(string(reply), "200 OK") {
				t.Errorf("%s: still open, or answered: %.80q", name, reply)
			}
		}
	})
}

func TestAnOversizedBodyIsRefusedOnAConnectionThatGoesOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := newServer(t)
		l, stop := start(t, s)
		defer stop()
		conn := l.send("")
		defer conn.Close()
		replies, large := bufio.NewReader(conn), strings.Repeat(" ", 4<<20)
		for _, c := range [][2]string{
			{"POST /api/mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: 4194304\r\n\r\n" + large, "256 KiB"},
			{"POST /api/comandas HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n400000\r\n" + large + "\r\n0\r\n\r\n", "256 KiB"},
			{"GET /nada HTTP/1.1\r\nHost: localhost\r\n\r\n", "ruta_desconocida"},
			{"PUT /api/carta HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999\r\n\r\n", "5 MiB"},
		} {
			began := time.Now()
			testkit.Must(io.WriteString(conn, c[0]))
			reply := string(testkit.Must(io.ReadAll(testkit.Must(http.ReadResponse(replies, nil)).Body)))
			if !strings.Contains(reply, c[1]) || time.Since(began) > drainTimeout {
				t.Errorf("%.20s: %s after %v", c[0], reply, time.Since(began))
			}
			time.Sleep(2 * drainTimeout)
		}
	})
}

func TestAHeldBoardEndsOnAChangeOnItsLimitAndOnShutdown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, store := newServer(t)
		l, stop := start(t, s)
		held := func(meanwhile func()) (int, time.Duration) {
			tag, began := l.get("/api/tablero", "").Header.Get("ETag"), time.Now()
			time.AfterFunc(time.Second, meanwhile)
			return l.get("/api/tablero", "Prefer: wait=20\r\nIf-None-Match: "+tag+"\r\n").StatusCode, time.Since(began)
		}
		if status, took := held(func() {}); took != 20*time.Second {
			t.Errorf("idle: %d after %v", status, took)
		}
		otherProcess := testkit.Must(kitchen.Open(t.Context(), store, kitchen.Options{}))
		if status, took := held(func() { testkit.Must(otherProcess.Advance(t.Context(), kitchen.Selection{Folio: 104})) }); status != http.StatusOK || took > time.Second+hold.PollEvery {
			t.Errorf("another process's write: %d after %v", status, took)
		}
		stopped := make(chan struct{})
		if status, took := held(func() { stop(); close(stopped) }); status != http.StatusNotModified || took != time.Second {
			t.Errorf("shutdown: %d after %v", status, took)
		}
		<-stopped
	})
}

// TestMixedCallsLeaveNothingBehind counts what the server still holds, which
// does not depend on the machine's speed. The calls that write repeat a state,
// since a real change must grow a journal that lives in memory.
func TestMixedCallsLeaveNothingBehind(t *testing.T) {
	const meta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	calls := []struct{ method, name, params string }{
		{"initialize", "", `"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"c%d","version":"1"}`},
		{"tools/list", "", `"_meta":{"n":%d}`},
		{"tools/call", "", `"name":"consultar_carta","arguments":{"nombre":"%d"}`},
		{"tools/call", "", `"name":"avanzar_pedido","arguments":{"folio":1000%d}`},
		{"server/discover", "", meta + `,"n":%d`},
		{"tools/call", "pedidos_activos", meta + `,"name":"pedidos_activos","n":%d`},
		{"tools/call", "resumen_del_turno", meta + `,"name":"resumen_del_turno","n":%d`},
		{"tools/call", "marcar_disponibilidad", meta + `,"name":"marcar_disponibilidad","arguments":{"platillo":"arrachera","disponible":true},"n":%d`},
	}
	s, _ := newServer(t)
	handler := s.handler(t.Context())
	run := func(from, to int) (heap int64, goroutines int) {
		for n := from; n < to; n++ {
			c := calls[n%len(calls)]
			body := fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":%q,"params":{`+c.params+`}}`, n, c.method, n)
			r, w := httptest.NewRequest(http.MethodPost, "http://localhost/api/mcp", strings.NewReader(body)), httptest.NewRecorder()
			r.RemoteAddr = fmt.Sprint("127.0.0.1:", n)
			r.Header = http.Header{"Content-Type": {"application/json"}, "Mcp-Session-Id": {fmt.Sprint(n)}}
			if strings.Contains(body, meta) {
				r.Header["Mcp-Protocol-Version"], r.Header["Mcp-Method"], r.Header["Mcp-Name"] = []string{"2026-07-28"}, []string{c.method}, []string{c.name}
			}
			if handler.ServeHTTP(w, r); !strings.Contains(w.Body.String(), `"result"`) {
				t.Fatalf("%s: %s", body, w.Body)
			}
		}
		runtime.GC()
		runtime.GC() // the second empties sync.Pool
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc), runtime.NumGoroutine()
	}
	heapBefore, goroutinesBefore := run(0, 1000)
	heapAfter, goroutinesAfter := run(1000, 1000+soakCalls)
	t.Logf("%d calls: heap %d → %d bytes, goroutines %d → %d", soakCalls, heapBefore, heapAfter, goroutinesBefore, goroutinesAfter)
	if heapAfter-heapBefore > 256<<10 || goroutinesAfter > goroutinesBefore+1 {
		t.Error("the server kept something for each call")
	}
	runtime.KeepAlive(handler)
}
