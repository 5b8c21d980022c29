package command

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func run(t *testing.T, dir, stdin, program string, args ...string) rig.Outcome {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	return rig.Run(t, cmd, stdin)
}

// folderWithMenu has a name that every kind of quoting must survive.
func folderWithMenu(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "el Tizón d'oro & $más")
	testkit.NoError(t, os.Mkdir(dir, 0o755))
	testkit.NoError(t, os.WriteFile(filepath.Join(dir, "carta.csv"), []byte("nombre,precio\nSope,25\nTotal,25\n"), 0o644))
	return dir
}

func TestAMistakeNamesItsCauseAndCreatesNothing(t *testing.T) {
	taken := rig.Serve(t, rig.Binary(t)).Addr()
	for words, args := range map[string]string{
		"choose another port: --addr": "serve --db c.db --addr " + taken,
		"set TIZON_TOKEN":             "serve --db c.db --addr 0.0.0.0:0",
		"without a token":             "stdio --db c.db --watch :0",
		"write HOST:PORT":             "serve --db c.db --addr 127.0.0.1",
		"--origins: ":                 "serve --db c.db --origins example.com",
		"--tz: ":                      "--db c.db --tz CDMX",
		"--cutoff: ":                  "--db c.db --cutoff 4am",
		"--now: ":                     "--db c.db --now ayer",
		"falta.csv":                   "--db c.db --menu falta.csv",
		"c.db":                        "export --db c.db",
		"there is no folder":          "config cursor --db falta/c.db",
		"unknown kind":                "config cursor --db mysql://localhost/c",
		"~/.pgpass":                   "config claude-code --db postgres://ana:a${b}@localhost/c",
		"tizon --help":                "cocinar",
		"claude-desktop":              "config emacs",
	} {
		dir := t.TempDir()
		out := run(t, dir, "", rig.Binary(t), strings.Fields(args)...)
		testkit.Says(t, out.Stderr, words)
		if files := testkit.Must(os.ReadDir(dir)); out.Status == 0 || out.Stdout != "" || len(files) > 0 {
			t.Errorf("%s: status %d, stdout %q, files %v", args, out.Status, out.Stdout, files)
		}
	}
}

func TestHelpVersionAndMenuPreview(t *testing.T) {
	dir, tizon := folderWithMenu(t), rig.Binary(t)
	testkit.Says(t, run(t, dir, "", tizon, "help", "serve").Stdout, "--addr", "$TIZON_DB")
	version := strings.TrimPrefix(strings.TrimSpace(run(t, dir, "", tizon, "--version").Stdout), "tizon ")
	testkit.Says(t, run(t, dir, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}`, tizon).Stdout, `"version":"`+version+`"`)
	testkit.Says(t, run(t, dir, "", tizon, "menu", "carta.csv").Stdout, "sope  Sope", "25.00", "fila 3: ")
	testkit.Says(t, run(t, dir, "", tizon, "menu", "--json", "carta.csv").Stdout, `"carta":[{"id":"sope"`, `"omitidas":[{"fila":3,"motivo":`)
	chosen := []string{"--column", "nombre=Gericht, deutsch", "--column", "precio=Preis"}
	testkit.NoError(t, os.WriteFile(filepath.Join(dir, "karte.csv"), []byte("Gericht, deutsch;Preis\nSuppe;6,50\nFisch;variable\n"), 0o644))
	testkit.Says(t, run(t, dir, "", tizon, append([]string{"menu", "karte.csv"}, chosen...)...).Stdout, "suppe  Suppe", "6.50", "sin precio  cocina")
	testkit.Says(t, run(t, dir, testkit.ToolCall("consultar_carta", "{}"), tizon, append([]string{"--menu", "karte.csv"}, chosen...)...).Stdout, "6.50", "sin precio fijo")
}

func TestADatabaseKeepsItsKitchenAndIsNeverSeededUnasked(t *testing.T) {
	dir, tizon := folderWithMenu(t), rig.Binary(t)
	testkit.Says(t, run(t, dir, testkit.ToolCall("consultar_carta", "{}"), tizon, "--db", "c.db").Stdout, "La carta está vacía")
	run(t, dir, testkit.ToolCall("marcar_disponibilidad", `{"platillo":"sope","disponible":false}`), tizon, "--db", "c.db", "--menu", "carta.csv", "--currency", "EUR")
	testkit.Says(t, run(t, dir, testkit.ToolCall("consultar_carta", "{}"), tizon, "--db", "c.db", "--menu", "carta.csv", "--demo").Stdout, "1 platillo, 1 agotado", "EUR")
	server := rig.Serve(t, tizon, "--db", filepath.Join(dir, "c.db"), "--demo")
	rig.NewClient(t, server.URL).Want("GET", "/api/tablero", "", 200, `"demo":false`)

	t.Setenv("TIZON_DB", "demo.db")
	t.Setenv("TIZON_DEMO", "true")
	t.Setenv("TIZON_KITCHEN", "")
	testkit.Says(t, run(t, dir, testkit.ToolCall("avanzar_pedido", `{"folio":104}`), tizon).Stdout, "preparando → lista")
	testkit.Says(t, run(t, dir, testkit.ToolCall("avanzar_pedido", `{"folio":104}`), tizon).Stdout, "lista → entregada")
}

func TestEachHostsSetUpStartsTheSameKitchenFromAnywhere(t *testing.T) {
	dir := folderWithMenu(t)
	for host, section := range map[string]string{"claude-desktop": "mcpServers", "cursor": "mcpServers", "vscode": "servers"} {
		var config map[string]map[string]struct {
			Command string
			Args    []string
		}
		printed := run(t, dir, "", rig.Binary(t), "config", host, "--db", "c.db", "--menu", "carta.csv", "--watch", "127.0.0.1:0")
		testkit.NoError(t, json.Unmarshal([]byte(printed.Stdout), &config))
		server := config[section]["tizon"]
		out := run(t, t.TempDir(), testkit.ToolCall("consultar_carta", "{}"), server.Command, server.Args...)
		testkit.Says(t, out.Stdout, "- sope, ")
		testkit.Says(t, out.Stderr, "watching")
	}
	testkit.Must(os.Stat(filepath.Join(dir, "c.db")))
}

func TestLogsHoldNoTokenAndNoNote(t *testing.T) {
	t.Setenv("TIZON_TOKEN", "secreto-uno")
	server := rig.Serve(t, rig.Binary(t), "--log-level", "debug", "--log-format", "json")
	for path, body := range map[string]string{
		"/api/comandas":              `{"mesa":"7","lineas":[{"platillo":"arrachera","cantidad":1,"nota":"secreto-dos"}]}`,
		"/api/comandas/104/cancelar": `{"motivo":"secreto-tres"}`,
		"/api/mcp":                   testkit.ToolCall("pedidos_activos", `{"estacion":"secreto-cuatro"}`),
	} {
		testkit.Says(t, rig.NewClient(t, server.URL).WithToken("secreto-uno").Do("POST", path, body).Body, "secreto-")
	}
	server.Stop()
	testkit.Says(t, server.Stderr(), `"msg":"tool called"`)
	for line := range strings.Lines(server.Stderr()) {
		if !json.Valid([]byte(line)) || strings.Contains(line, "secreto") {
			t.Errorf("log line: %s", line)
		}
	}
}
