package worker

import (
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/wasm/bridge"
)

func TestAWorkerIsClosedUntilItHasATokenOrIsDeclaredPublic(t *testing.T) {
	const strong = "una-frase-larga-que-nadie-adivina"
	s := service.Of(server.NewMCPServer("test", "1"))
	for _, c := range []struct {
		token, public, header string
		status                int
		says                  string
	}{
		{"", "", "", 403, "TIZON_PUBLIC"},
		{"", "perhaps", "", 403, "TIZON_PUBLIC"},
		{"", "true", "", 200, "result"},
		{"", "true", "origin:https://elsewhere.example", 403, "TIZON_ORIGINS"},
		{strong, "", "", 401, "Bearer TOKEN"},
		{strong, "true", "", 401, "Bearer TOKEN"},
		{strong, "", "authorization:Bearer " + strong, 200, "result"},
		{"1234", "", "authorization:Bearer 1234", 403, "easy to guess"},
	} {
		variables := map[string]string{"TIZON_TOKEN": c.token, "TIZON_PUBLIC": c.public}
		reply := bridge.Serve(Handler(s, func(name string) string { return variables[name] }), bridge.Request{
			Method: "POST", URL: "https://mine.example/api/mcp", Header: "content-type:application/json\n" + c.header,
			Body: strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"ping"}`),
		})
		if reply.Status != c.status || !strings.Contains(string(reply.Body), c.says) {
			t.Errorf("%+v: got %d %s", c, reply.Status, reply.Body)
		}
	}
}
