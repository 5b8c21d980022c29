package serve

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// BenchmarkToolCalls makes the profile that guides a release's compiler: reads
// and writes over HTTP, in both eras. docs/performance.md has the command.
func BenchmarkToolCalls(b *testing.B) {
	s, _ := newServer(b)
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	ctx, stop := context.WithCancel(b.Context())
	ended := make(chan error)
	go func() { ended <- s.Serve(ctx, listener) }()

	for b.Loop() {
		for _, call := range [][2]string{
			{"pedidos_activos", `{}`},
			{"consultar_carta", `{}`},
			{"resumen_del_turno", `{}`},
			{"marcar_disponibilidad", `{"platillo":"arrachera","disponible":false}`},
			{"marcar_disponibilidad", `{"platillo":"arrachera","disponible":true}`},
		} {
			post(b, listener, testkit.ToolCall(call[0], call[1]), http.Header{"Mcp-Protocol-Version": {"2025-11-25"}})
			post(b, listener, testkit.ModernToolCall(call[0], call[1]),
				http.Header{"Mcp-Protocol-Version": {"2026-07-28"}, "Mcp-Method": {"tools/call"}, "Mcp-Name": {call[0]}})
		}
	}
	stop()
	testkit.NoError(b, <-ended)
}

func post(b *testing.B, listener net.Listener, message string, header http.Header) {
	request := testkit.Must(http.NewRequest(http.MethodPost, "http://"+listener.Addr().String()+"/api/mcp", strings.NewReader(message)))
	request.Header = header
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	testkit.NoError(b, err)
	defer response.Body.Close()
	if reply := string(testkit.Must(io.ReadAll(response.Body))); !strings.Contains(reply, `"content"`) || strings.Contains(reply, "isError") {
		b.Fatalf("%s gave %s", message, reply)
	}
}
