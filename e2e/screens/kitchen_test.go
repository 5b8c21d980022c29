//go:build e2e

// Package screens_test drives the restaurant's screens in Chromium, against the
// real binary and the server in the tab.
package screens_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

// kitchen is a `tizon serve --db` and a way to reach it behind the page's back.
type kitchen struct {
	*rig.Server
	t     testing.TB
	token string
}

// newKitchen starts an empty kitchen, behind token unless that is empty.
func newKitchen(t testing.TB, token string, args ...string) *kitchen {
	t.Helper()
	args = append([]string{"serve", "--addr", "127.0.0.1:0", "--db", filepath.Join(t.TempDir(), "cocina.db")}, args...)
	cmd := exec.Command(rig.Executable(rig.Dist(t)), args...)
	cmd.Env = append(os.Environ(), "TIZON_TOKEN="+token)
	return &kitchen{rig.Start(t, cmd), t, token}
}

// stockedKitchen starts a kitchen that has the test menu and no token.
func stockedKitchen(t testing.TB) *kitchen {
	t.Helper()
	return newKitchen(t, "", "--menu", menuPath())
}

func menuPath() string { return filepath.Join(rig.Root(), "e2e", "screens", "testdata", "carta.csv") }

func (k *kitchen) call(method, path, body string) []byte {
	k.t.Helper()
	request, err := http.NewRequestWithContext(k.t.Context(), method, k.URL+path, strings.NewReader(body))
	if err != nil {
		k.t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/json")
	if k.token != "" {
		request.Header.Set("Authorization", "Bearer "+k.token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		k.t.Fatal(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= 300 {
		k.t.Fatalf("%s %s: %s %s %v", method, path, response.Status, answer, err)
	}
	return answer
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

func decode[T any](t testing.TB, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in %s", err, data)
	}
	return value
}

func (k *kitchen) board() board {
	k.t.Helper()
	return decode[board](k.t, k.call("GET", "/api/tablero", ""))
}

// order places a ticket and returns its folio.
func (k *kitchen) order(table string, lines ...line) int {
	k.t.Helper()
	body, err := json.Marshal(map[string]any{"mesa": table, "lineas": lines})
	if err != nil {
		k.t.Fatal(err)
	}
	return decode[ticket](k.t, k.call("POST", "/api/comandas", string(body))).Folio
}

func (k *kitchen) cancel(folio int, reason string) {
	k.t.Helper()
	k.call("POST", fmt.Sprintf("/api/comandas/%d/cancelar", folio), `{"motivo":`+rig.Quote(reason)+`}`)
}
