package protocol

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestNoAppLeavesNoTraceOfTheApp(t *testing.T) {
	requests := map[string]string{
		`"_meta":{"ui":{"resourceUri":"ui://tizon/tablero"}}`: `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`,
		`"uri":"ui://tizon/tablero"`:                          `{"jsonrpc":"2.0","id":1,"method":"resources/list"}`,
		`"mimeType":"text/html;profile=mcp-app"`:              `{"jsonrpc":"2.0","id":1,"method":"resources/read","params":{"uri":"ui://tizon/tablero"}}`,
		`, ui://tizon/tablero`:                                `{"jsonrpc":"2.0","id":1,"method":"resources/read","params":{"uri":"ui://otra"}}`,
	}
	stdio := func(request string, args ...string) string {
		return rig.Run(t, exec.CommandContext(t.Context(), rig.Binary(t), args...), request).Stdout
	}
	server := rig.NewClient(t, rig.Serve(t, rig.Binary(t), "--no-app").URL)
	for trace, request := range requests {
		testkit.Says(t, stdio(request, "stdio"), trace)
		without := stdio(request, "stdio", "--no-app")
		if !strings.Contains(without, `"id":1`) || strings.Contains(without, trace) {
			t.Errorf("with --no-app, %s gives %.300s", request, without)
		}
		server.Want("POST", "/api/mcp", request, 200, strings.TrimSpace(without))
	}
}

func TestTheSetUpKeepsNoAppFromItsVariable(t *testing.T) {
	t.Setenv("TIZON_NO_APP", "true")
	testkit.Says(t, rig.Run(t, exec.CommandContext(t.Context(), rig.Binary(t), "config", "claude-code"), "").Stdout, "stdio --no-app")
}
