package client

import (
	"context"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
)

// answering runs a test on a kitchen's client, whose every request gets *reply.
func answering(t *testing.T, test func(t *testing.T, c *Client, reply *frames.Response)) {
	t.Helper()
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		var reply frames.Response
		b.Serve = func(context.Context, string, frames.Request) (frames.Response, error) { return reply, nil }
		c := New(b, Server{Origin: "http://a.test", Base: "http://a.test/", MCP: "http://a.test/api/mcp"})
		defer c.Close()
		test(t, c, &reply)
	})
}

func TestOnlyTheKitchensOwnRepliesChangeTheRole(t *testing.T) {
	answering(t, func(t *testing.T, c *Client, reply *frames.Response) {
		reader := frames.Headers{{Name: "tizon-rol", Value: "lectura"}}
		for i, step := range []struct {
			reply frames.Response
			want  Access
		}{
			{frames.Response{Status: 200, Headers: reader}, Access{Role: protocol.Reader}},
			{frames.Response{Status: 502}, Access{Role: protocol.Reader}},
			{frames.Response{Status: 304}, Access{Role: protocol.Reader}},
			{frames.Response{Status: 401}, Access{Role: protocol.Reader, NeedsToken: true, ShutOut: true}},
			{frames.Response{Status: 502}, Access{Role: protocol.Reader, NeedsToken: true, ShutOut: true}},
			{frames.Response{Status: 403, Headers: reader}, Access{Role: protocol.Reader}},
			{frames.Response{Status: 200}, Access{Role: protocol.Owner}},
		} {
			*reply = step.reply
			if _, err := c.Fetch(frames.Request{Method: "GET", Path: "api/tablero"}); err != nil || c.Access != step.want {
				t.Errorf("step %d: %+v, %v", i, c.Access, err)
			}
		}
	})
}

func TestARefusedCallerIsToldInPlainWords(t *testing.T) {
	answering(t, func(t *testing.T, c *Client, reply *frames.Response) {
		for words, refusal := range map[string]frames.Response{
			"no reconoció a este equipo": {Status: 401, Body: `{"code":"token_requerido","detail":"Envíalo en la cabecera Authorization."}`},
			"El rol de este equipo":      {Status: 403, Body: `{"code":"rol_insuficiente","detail":"x","rol":"dueno"}`},
			"Espera 7 s":                 {Status: 429, Body: `{"code":"demasiadas_peticiones"}`, Headers: frames.Headers{{Name: "Retry-After", Value: "7"}}},
			"Ese origen no":              {Status: 403, Body: `{"code":"origen","detail":"Ese origen no."}`},
		} {
			*reply = refusal
			testkit.Says(t, c.Tool("avanzar_pedido", nil).Error(), words)
			testkit.Says(t, c.Do(frames.JSONRequest("POST", "api/comandas", nil), nil).Error(), words)
		}
	})
}

func TestAResentFrameLogsNoNewKey(t *testing.T) {
	answering(t, func(t *testing.T, c *Client, reply *frames.Response) {
		*reply = frames.Response{Status: 201, Body: protocol.JSON(protocol.Key{
			Name: "Barra", Role: protocol.Reader, Secret: "secreto-uno", Code: "secreto-dos", Links: []string{"http://a.test/#emparejar=secreto-dos"},
		})}
		e := c.Send(frames.JSONRequest("POST", "api/enlaces", nil))
		if strings.Contains(e.Response.Body, "secreto") || !strings.Contains(e.Response.Body, "Barra") {
			t.Errorf("the log holds %s", e.Response.Body)
		}
	})
}
