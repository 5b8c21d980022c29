package command

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type outcome struct {
	stdout, stderr string
	status         int
}

func run(t *testing.T, dir, stdin, program string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func says(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("missing %q in:\n%.2000s", phrase, text)
		}
	}
}

// folderWithMenu has a name that every kind of quoting must survive.
func folderWithMenu(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "el Tizón d'oro & $más")
	must(0, os.Mkdir(dir, 0o755))
	must(0, os.WriteFile(filepath.Join(dir, "carta.csv"), []byte("nombre,precio\nSope,25\nPesca,variable\n"), 0o644))
	return dir
}

func call(tool, arguments string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"` + tool + `","arguments":` + arguments + "}}\n"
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
		"tizon --help":                "cocinar",
		"claude-desktop":              "config emacs",
	} {
		dir := t.TempDir()
		out := run(t, dir, "", rig.Binary(t), strings.Fields(args)...)
		says(t, out.stderr, words)
		if files := must(os.ReadDir(dir)); out.status == 0 || out.stdout != "" || len(files) > 0 {
			t.Errorf("%s: status %d, stdout %q, files %v", args, out.status, out.stdout, files)
		}
	}
}

func TestHelpVersionAndMenuPreview(t *testing.T) {
	dir, tizon := folderWithMenu(t), rig.Binary(t)
	says(t, run(t, dir, "", tizon, "help", "serve").stdout, "--addr", "$TIZON_DB")
	version := strings.TrimPrefix(strings.TrimSpace(run(t, dir, "", tizon, "--version").stdout), "tizon ")
	says(t, run(t, dir, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}`, tizon).stdout, `"version":"`+version+`"`)
	says(t, run(t, dir, "", tizon, "menu", "carta.csv").stdout, "sope  Sope", "25.00", "fila 3: ")
	says(t, run(t, dir, "", tizon, "menu", "--json", "carta.csv").stdout, `"carta":[{"id":"sope"`, `"omitidas":[{"fila":3,"motivo":`)
}

func TestADatabaseKeepsItsKitchenAndIsNeverSeededUnasked(t *testing.T) {
	dir, tizon := folderWithMenu(t), rig.Binary(t)
	says(t, run(t, dir, call("consultar_carta", "{}"), tizon, "--db", "c.db").stdout, "La carta está vacía")
	run(t, dir, call("marcar_disponibilidad", `{"platillo":"sope","disponible":false}`), tizon, "--db", "c.db", "--menu", "carta.csv", "--currency", "EUR")
	says(t, run(t, dir, call("consultar_carta", "{}"), tizon, "--db", "c.db", "--menu", "carta.csv", "--demo").stdout, "1 platillo, 1 agotado", "EUR")
	board := must(http.Get(rig.Serve(t, tizon, "--db", filepath.Join(dir, "c.db"), "--demo").URL + "/api/tablero"))
	defer board.Body.Close()
	says(t, string(must(io.ReadAll(board.Body))), `"demo":false`)

	t.Setenv("TIZON_DB", "demo.db")
	t.Setenv("TIZON_DEMO", "true")
	t.Setenv("TIZON_KITCHEN", "")
	says(t, run(t, dir, call("avanzar_pedido", `{"folio":104}`), tizon).stdout, "preparando → lista")
	says(t, run(t, dir, call("avanzar_pedido", `{"folio":104}`), tizon).stdout, "lista → entregada")
}

func TestEachHostsSetUpStartsTheSameKitchenFromAnywhere(t *testing.T) {
	dir := folderWithMenu(t)
	for host, section := range map[string]string{"claude-desktop": "mcpServers", "cursor": "mcpServers", "vscode": "servers"} {
		var config map[string]map[string]struct {
			Command string
			Args    []string
		}
		printed := run(t, dir, "", rig.Binary(t), "config", host, "--db", "c.db", "--menu", "carta.csv", "--watch", "127.0.0.1:0")
		must(0, json.Unmarshal([]byte(printed.stdout), &config))
		server := config[section]["tizon"]
		out := run(t, t.TempDir(), call("consultar_carta", "{}"), server.Command, server.Args...)
		says(t, out.stdout, "- sope, ")
		says(t, out.stderr, "watching")
	}
	must(os.Stat(filepath.Join(dir, "c.db")))
}

func TestLogsHoldNoTokenAndNoNote(t *testing.T) {
	t.Setenv("TIZON_TOKEN", "secreto-uno")
	server := rig.Serve(t, rig.Binary(t), "--log-level", "debug", "--log-format", "json")
	for path, body := range map[string]string{
		"/api/comandas":              `{"mesa":"7","lineas":[{"platillo":"arrachera","cantidad":1,"nota":"secreto-dos"}]}`,
		"/api/comandas/104/cancelar": `{"motivo":"secreto-tres"}`,
		"/api/mcp":                   call("pedidos_activos", `{"estacion":"secreto-cuatro"}`),
	} {
		request := must(http.NewRequest(http.MethodPost, server.URL+path, strings.NewReader(body)))
		request.Header = http.Header{"Authorization": {"Bearer secreto-uno"}, "Content-Type": {"application/json"}}
		response := must(http.DefaultClient.Do(request))
		says(t, string(must(io.ReadAll(response.Body))), "secreto-")
		response.Body.Close()
	}
	server.Stop()
	says(t, server.Stderr(), `"msg":"tool called"`)
	for line := range strings.Lines(server.Stderr()) {
		if !json.Valid([]byte(line)) || strings.Contains(line, "secreto") {
			t.Errorf("log line: %s", line)
		}
	}
}
