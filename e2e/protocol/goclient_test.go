package protocol

import (
	"encoding/json"
	"os/exec"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// fiveCalls is what every independent client runs, and what it must read.
var fiveCalls = []struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
	want      string
}{
	{"consultar_carta", []byte(`{"nombre":"arrachera"}`), "385.00"},
	{"pedidos_activos", []byte(`{"solo_retrasadas":true}`), "RETRASADA"},
	{"resumen_del_turno", []byte(`{}`), "Entregadas: 9"},
	{"marcar_disponibilidad", []byte(`{"platillo":"arrachera","disponible":false}`), "ahora está agotado"},
	{"avanzar_pedido", []byte(`{"folio":104,"desde":"preparando"}`), "preparando → lista"},
}

var eras = []string{"2026-07-28", "2025-11-25"}

func TestTheOfficialGoClient(t *testing.T) {
	for _, version := range eras {
		t.Run("stdio/"+version, func(t *testing.T) {
			useGoClient(t, version, &mcp.CommandTransport{Command: exec.Command(rig.Binary(t), "--now", frozenNow)})
		})
		t.Run("http/"+version, func(t *testing.T) {
			useGoClient(t, version, &mcp.StreamableClientTransport{Endpoint: rig.Serve(t, rig.Binary(t), "--now", frozenNow).URL + "/api/mcp"})
		})
	}
}

func useGoClient(t *testing.T, version string, transport mcp.Transport) {
	client := mcp.NewClient(&mcp.Implementation{Name: "go-sdk", Version: "1"}, nil)
	session := testkit.Must(client.Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: version}))
	if got := session.InitializeResult().ProtocolVersion; got != version {
		t.Errorf("spoke %s", got)
	}
	if listed := testkit.Must(session.ListTools(t.Context(), nil)).Tools; len(listed) != 5 {
		t.Errorf("%d tools", len(listed))
	}
	for _, call := range fiveCalls {
		result := testkit.Must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: call.Name, Arguments: call.Arguments}))
		testkit.Says(t, result.Content[0].(*mcp.TextContent).Text, call.want)
	}
	if !testkit.Must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: "avanzar_pedido"})).IsError {
		t.Error("a call with no folio was not refused")
	}
	if err := session.Close(); err != nil {
		t.Error(err)
	}
}
