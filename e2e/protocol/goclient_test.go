package protocol

import (
	"context"
	"encoding/json"
	"os/exec"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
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
	heard := make(chan string, 10)
	client := mcp.NewClient(&mcp.Implementation{Name: "go-sdk", Version: "1"}, &mcp.ClientOptions{
		ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			return &mcp.ElicitResult{Action: "accept", Content: map[string]any{"platillo": "tacos-de-hongos"}}, nil
		},
		ResourceUpdatedHandler: func(_ context.Context, r *mcp.ResourceUpdatedNotificationRequest) { heard <- r.Params.URI },
	})
	client.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if method == "notifications/subscriptions/acknowledged" {
				heard <- method
			}
			return next(ctx, method, request)
		}
	})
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
	useResourcesAndPrompts(t, session)
	useSubscriptionAndForm(t, session, heard)
	if err := session.Close(); err != nil {
		t.Error(err)
	}
}

func useResourcesAndPrompts(t *testing.T, session *mcp.ClientSession) {
	ctx := t.Context()
	says := func(result any, phrases ...string) {
		t.Helper()
		testkit.Says(t, string(testkit.Must(json.Marshal(result))), phrases...)
	}
	says(testkit.Must(session.ListResources(ctx, nil)), wire.MenuURI, wire.BoardURI)
	says(testkit.Must(session.ListResourceTemplates(ctx, nil)), "tizon://comandas/{folio}")
	for _, uri := range []string{wire.MenuURI, wire.BoardURI, "tizon://comandas/104", "tizon://turnos/hoy"} {
		says(testkit.Must(session.ReadResource(ctx, &mcp.ReadResourceParams{URI: uri})), "Arrachera")
	}
	_, err := session.ReadResource(ctx, &mcp.ReadResourceParams{URI: "tizon://comandas/999"})
	testkit.WantError(t, err, "Folios abiertos")

	says(testkit.Must(session.ListPrompts(ctx, nil)), "cierre_de_turno", "repaso_de_estacion")
	says(testkit.Must(session.GetPrompt(ctx, &mcp.GetPromptParams{Name: "cierre_de_turno"})), "Entregadas: 9")
	says(testkit.Must(session.GetPrompt(ctx, &mcp.GetPromptParams{Name: "repaso_de_estacion", Arguments: map[string]string{"estacion": "barra"}})), "cacahuate")
	says(testkit.Must(session.Complete(ctx, &mcp.CompleteParams{
		Ref: &mcp.CompleteReference{Type: "ref/prompt", Name: "repaso_de_estacion"}, Argument: mcp.CompleteParamsArgument{Name: "estacion", Value: "pa"},
	})), `["parrilla"]`)
	says(testkit.Must(session.Complete(ctx, &mcp.CompleteParams{
		Ref: &mcp.CompleteReference{Type: "ref/resource", URI: "tizon://comandas/{folio}"}, Argument: mcp.CompleteParamsArgument{Name: "folio", Value: "107"},
	})), `["107"]`)
}

// useSubscriptionAndForm wants both in 2026-07-28, and a refusal of each before it.
func useSubscriptionAndForm(t *testing.T, session *mcp.ClientSession, heard <-chan string) {
	sellOutTacos := func() string {
		result := testkit.Must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: "marcar_disponibilidad", Arguments: map[string]any{"platillo": "tacos", "disponible": false}}))
		return result.Content[0].(*mcp.TextContent).Text
	}
	hear := func(want string) {
		select {
		case got := <-heard:
			testkit.Says(t, got, want)
		case <-time.After(testkit.Patience):
			t.Fatalf("never heard %s", want)
		}
	}
	err := session.Subscribe(t.Context(), &mcp.SubscribeParams{URI: wire.MenuURI})
	if session.InitializeResult().ProtocolVersion != eras[0] {
		testkit.WantError(t, err, "subscriptions/listen")
		testkit.Says(t, sellOutTacos(), "Ids válidos")
		return
	}
	testkit.NoError(t, err)
	hear("acknowledged")
	testkit.Says(t, sellOutTacos(), "(tacos-de-hongos) ahora está agotado")
	hear(wire.MenuURI)
	testkit.NoError(t, session.Unsubscribe(t.Context(), &mcp.UnsubscribeParams{URI: wire.MenuURI}))
}
