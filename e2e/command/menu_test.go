package command

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestAHostThatStartsWithTheSameMenuFindsThePagesEdits(t *testing.T) {
	dir, tizon := folderWithMenu(t), rig.Binary(t)
	menu := filepath.Join(dir, "carta.csv")
	server := rig.Serve(t, tizon, "--menu", menu)
	page := rig.NewClient(t, server.URL)
	page.Succeed("PATCH", "/api/platillos/sope", `{"precio":"32,50"}`)
	page.Succeed("POST", "/api/platillos", `{"nombre":"Especial"}`)
	page.Succeed("POST", "/api/comandas", `{"mesa":"Terraza","lineas":[{"platillo":"sope","cantidad":1}]}`)
	server.Stop()

	var config struct {
		Servers map[string]struct {
			Command string
			Args    []string
		} `json:"mcpServers"`
	}
	printed := run(t, dir, "", tizon, "config", "cursor", "--menu", "carta.csv").Stdout
	testkit.Says(t, printed, "carta.db")
	testkit.NoError(t, json.Unmarshal([]byte(printed), &config))
	host := config.Servers["tizon"]
	calls := testkit.ToolCall("consultar_carta", "{}") + "\n" + testkit.ToolCall("pedidos_activos", "{}")
	testkit.Says(t, run(t, t.TempDir(), calls, host.Command, host.Args...).Stdout, "32.50", "Especial", "Terraza")

	temporary := rig.Serve(t, tizon, "--menu", menu, "--db", ":memory:")
	rig.NewClient(t, temporary.URL).Want("GET", "/api/tablero", "", 200, `"efimera":true`, `"precio_centavos":2500`)
}
