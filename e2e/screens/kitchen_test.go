//go:build e2e

// Package screens_test drives the restaurant's screens in Chromium, against the
// real binary and the server in the tab.
package screens_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// kitchen is a `tizon serve --db` and a way to reach it behind the page's back.
type kitchen struct {
	*rig.Server
	t     testing.TB
	token string
	db    string
}

// newKitchen starts an empty kitchen, behind token unless that is empty.
func newKitchen(t testing.TB, token string, args ...string) *kitchen {
	t.Helper()
	k := &kitchen{t: t, db: filepath.Join(t.TempDir(), "cocina.db")}
	k.start("127.0.0.1:0", token, args)
	return k
}

func (k *kitchen) start(addr, token string, args []string) {
	k.t.Helper()
	cmd := exec.Command(rig.Executable(rig.Dist(k.t)), append([]string{"serve", "--addr", addr, "--db", k.db}, args...)...)
	cmd.Env = append(os.Environ(), "TIZON_TOKEN="+token)
	k.Server, k.token = rig.Start(k.t, cmd), token
}

// restart serves the same kitchen at the same address, with another token and flags.
func (k *kitchen) restart(token string, args ...string) {
	k.t.Helper()
	k.Stop()
	k.start(k.Addr(), token, args)
}

// stockedKitchen starts a kitchen that has the test menu and no token.
func stockedKitchen(t testing.TB) *kitchen {
	t.Helper()
	return newKitchen(t, "", "--menu", menuPath())
}

func menuPath() string { return filepath.Join(rig.Root(), "e2e", "screens", "testdata", "carta.csv") }

func (k *kitchen) call(method, path, body string) string {
	k.t.Helper()
	return rig.NewClient(k.t, k.URL).WithToken(k.token).Succeed(method, path, body)
}

type line struct {
	Dish     string `json:"platillo"`
	Quantity int    `json:"cantidad"`
	Note     string `json:"nota"`
}

type ticket struct {
	Folio  int    `json:"folio"`
	Table  string `json:"mesa"`
	State  string `json:"estado"`
	Reason string `json:"motivo"`
	Lines  []line `json:"lineas"`
}

type board struct {
	Settings map[string]string `json:"ajustes"`
	Open     []ticket          `json:"comandas"`
	Closed   []ticket          `json:"recientes"`
	Menu     []struct{}        `json:"carta"`
}

func (k *kitchen) board() board {
	k.t.Helper()
	return testkit.Decode[board](k.t, k.call("GET", "/api/tablero", ""))
}

// order places a ticket and returns its folio.
func (k *kitchen) order(table string, lines ...line) int {
	k.t.Helper()
	body, err := json.Marshal(map[string]any{"mesa": table, "lineas": lines})
	if err != nil {
		k.t.Fatal(err)
	}
	return testkit.Decode[ticket](k.t, k.call("POST", "/api/comandas", string(body))).Folio
}

func (k *kitchen) cancel(folio int, reason string) {
	k.t.Helper()
	k.call("POST", fmt.Sprintf("/api/comandas/%d/cancelar", folio), `{"motivo":`+rig.Quote(reason)+`}`)
}
