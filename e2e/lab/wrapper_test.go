//go:build e2e

package lab

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func goCommand(args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Dir = rig.Root()
	return cmd
}

func TestTheWrapperRunsOnStdio(t *testing.T) {
	requests := `{"jsonrpc":"2.0","id":0,"method":"tools/list"}` + "\n" + testkit.ToolCall("get_ticket", `{"folio":105}`) + "\n"
	outcome := rig.Run(t, goCommand("run", "./examples/wrapper", "--lang", "en"), requests)
	if outcome.Status != 0 {
		t.Fatalf("it ended with %d: %s", outcome.Status, outcome.Stderr)
	}
	testkit.Says(t, outcome.Stdout, `"api_request"`, "Remove a dish from the menu.", "Aguachile tatemado")
}

func TestTheWrapperIsOnlyInTheLabsModule(t *testing.T) {
	for _, platform := range [][]string{nil, {"GOOS=js", "GOARCH=wasm"}} {
		list := goCommand("list", "-e", "-f", `{{if eq .Name "main"}}{{.ImportPath}} {{join .Deps " "}} {{end}}`, "./native/...", "./wasm/...", "./worker/...")
		list.Env = append(list.Environ(), platform...)
		for line := range strings.Lines(string(testkit.Must(list.Output()))) {
			program, imports, _ := strings.Cut(line, " ")
			if has, isLab := strings.Contains(imports, "/examples/wrapper/wrap "), strings.HasSuffix(program, "/wasm/lab"); has != isLab {
				t.Errorf("%s has the wrapper: %t", program, has)
			}
		}
	}
}
