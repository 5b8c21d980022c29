//go:build e2e

package protocol

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// node runs a script with a home of its own and none of the user's environment.
func node(t *testing.T, script string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "node", append([]string{filepath.Join(rig.Root(), script)}, args...)...)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + cmd.Dir, "MCP_INSPECTOR_SECRET_STORE=memory", "NO_COLOR=1"}
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return string(output)
}

// overBoth runs use with a command, and with a URL.
func overBoth(t *testing.T, use func(t *testing.T, target ...string)) {
	t.Run("stdio", func(t *testing.T) { use(t, rig.Binary(t), "stdio") })
	t.Run("http", func(t *testing.T) { use(t, rig.Serve(t, rig.Binary(t), "--now", frozenNow).URL+"/api/mcp") })
}

func TestTheTypeScriptClients(t *testing.T) {
	for _, client := range [][]string{{"v2", eras[0]}, {"v2", eras[1]}, {"v1", eras[1]}} {
		t.Run(client[0]+"/"+client[1], func(t *testing.T) {
			overBoth(t, func(t *testing.T, target ...string) {
				output := node(t, "e2e/protocol/client.js", slices.Concat(client, []string{string(testkit.Must(json.Marshal(fiveCalls)))}, target)...)
				testkit.Says(t, output, "5 tools", "refused: true",
					"tizon://carta starts with moneda", "tizon://tablero starts with ahora", "tizon://comandas/104 starts with folio", "tizon://turnos/hoy starts with fecha",
					"prompts: cierre_de_turno,repaso_de_estacion", "completed barra and 107", "Escribe el cierre", "la estación barra")
				if client[1] == eras[0] {
					testkit.Says(t, output, "No se eligió ningún platillo", "(tacos-de-hongos) ahora está agotado", "heard of tizon://carta")
				} else {
					testkit.Says(t, output, `No existe un platillo con id "tacos"`)
				}
				if client[0] == "v2" {
					testkit.Says(t, output, "spoke "+client[1])
				}
				for _, call := range fiveCalls {
					testkit.Says(t, output, call.want)
				}
			})
		})
	}
}

func TestTheInspectorCLI(t *testing.T) {
	overBoth(t, func(t *testing.T, target ...string) {
		inspect := func(args ...string) string {
			return node(t, "node_modules/.bin/mcp-inspector", slices.Concat([]string{"--cli"}, target, args)...)
		}
		listed := inspect("--method", "tools/list")
		for _, call := range fiveCalls {
			testkit.Says(t, listed, `"`+call.Name+`"`)
			testkit.Says(t, inspect("--method", "tools/call", "--tool-name", call.Name, "--tool-args-json", string(call.Arguments)), call.want)
		}
	})
}

var allPassed = regexp.MustCompile(`Passed: [1-9]\d*/\d+, 0 failed`)

// The other scenarios call fixture tools, which Tizón never gains.
func TestConformance(t *testing.T) {
	for name, start := range map[string]func(*testing.T) *rig.Server{
		"native": func(t *testing.T) *rig.Server { return rig.Serve(t, rig.Binary(t)) },
		"worker": func(t *testing.T) *rig.Server { return rig.Worker(t, rig.WorkerOptions{}) },
	} {
		t.Run(name, func(t *testing.T) {
			url := start(t).URL + "/api/mcp"
			for _, scenario := range []string{"server-initialize", "ping", "tools-list", "resources-list", "prompts-list", "dns-rebinding-protection"} {
				if output := node(t, "node_modules/.bin/conformance", "server", "--url", url, "--scenario", scenario); !allPassed.MatchString(output) {
					t.Errorf("%s:\n%s", scenario, output)
				}
			}
		})
	}
}
