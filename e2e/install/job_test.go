//go:build e2e

package install

import (
	"context"
	"os/exec"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// checkBinary runs the main job over stdio and HTTP from an empty folder, and
// returns the HTTP server.
func checkBinary(t *testing.T, binary, version string) *rig.Server {
	t.Helper()
	t.Chdir(t.TempDir())
	if got := run(t, exec.Command(binary, "--version")); !strings.Contains(got, version) {
		t.Errorf("--version printed %q, want %s", got, version)
	}
	checkClient(t, &mcp.CommandTransport{Command: exec.Command(binary)}, version)
	testkit.Says(t, run(t, exec.Command(binary, "review", "--strict", "--", binary)), "5 tools")
	server := rig.Serve(t, binary)
	checkClient(t, &mcp.StreamableClientTransport{Endpoint: server.URL + "/api/mcp"}, version)
	return server
}

// checkClient has the official Go client list and call the demo's five tools.
func checkClient(t *testing.T, transport mcp.Transport, version string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), rig.Patience)
	defer cancel()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "install-test", Version: "0"}, nil).Connect(ctx, transport, nil)
	testkit.NoError(t, err)
	defer session.Close()
	if got := session.InitializeResult().ServerInfo.Version; got != version {
		t.Errorf("serverInfo reports %s, want %s", got, version)
	}
	arguments := map[string]map[string]any{
		"consultar_carta":       {},
		"pedidos_activos":       {},
		"resumen_del_turno":     {},
		"marcar_disponibilidad": {"platillo": "arrachera", "disponible": false},
		"avanzar_pedido":        {"folio": 101},
	}
	list, err := session.ListTools(ctx, nil)
	testkit.NoError(t, err)
	if len(list.Tools) != len(arguments) {
		t.Fatalf("%d tools are listed, want %d", len(list.Tools), len(arguments))
	}
	for _, tool := range list.Tools {
		result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool.Name, Arguments: arguments[tool.Name]})
		testkit.NoError(t, err)
		if result.IsError || len(result.Content) != 1 {
			t.Errorf("%s answered %+v", tool.Name, result.Content)
		}
	}
}

// checkPlayground uses every tool from each page in Chromium.
func checkPlayground(t *testing.T, pages ...string) {
	t.Helper()
	p := rig.Open(t, "", rig.PageOptions{})
	for _, url := range pages {
		p.Navigate(url)
		p.CallEveryTool()
	}
	p.CheckConsole()
}

// checkLabAndManual plays a challenge, and follows the page to the manual's way to install.
func checkLabAndManual(t *testing.T, page, clone string) {
	t.Helper()
	p := rig.Open(t, page+"#reto=honest", rig.PageOptions{Language: "en-US"})
	p.WaitFor("#lab:not([data-busy]) [data-pick]")
	p.Click("#lab-show")
	p.WaitFor(`#lab-table th[data-side=tizon][data-right=true]`)
	p.Navigate(rig.Eval[string](p, `document.querySelector("#lab .manual-link").href`))
	p.WaitText(":target", "A clear failure before a faked success")
	p.Navigate(page + "manual/install/")
	p.WaitText("main", clone)
	p.CheckConsole()
}
