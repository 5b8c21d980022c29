package command

import (
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestTheFlagAndTheVariableChooseEnglish(t *testing.T) {
	dir, tizon := folderWithMenu(t), rig.Binary(t)
	call := testkit.ToolCall("consultar_carta", `{"nombre":{}}`)
	testkit.Says(t, run(t, dir, call, tizon).Stdout, "Nada cambió")
	testkit.Says(t, run(t, dir, call, tizon, "--lang", "en").Stdout, "Nothing changed")
	testkit.Says(t, run(t, dir, "", tizon, "menu", "carta.csv").Stdout, "No se guardó nada")
	testkit.Says(t, run(t, dir, "", tizon, "--lang", "fr").Stderr, "--lang must be one of")

	t.Setenv("TIZON_LANG", "en")
	testkit.Says(t, run(t, dir, "", tizon, "menu", "carta.csv").Stdout, "Nothing was saved")
	testkit.Says(t, run(t, dir, "", tizon, "config", "claude-code").Stdout, "stdio --lang en")
	client := rig.NewClient(t, rig.Serve(t, tizon).URL)
	client.Want("POST", "/api/mcp", call, 200, "Nothing changed")
	client.Want("GET", "/nada", "", 404, "There is no such address")
	client.Want("GET", "/nada?idioma=es", "", 404, "No existe esa dirección")
}
