package labserver

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

func send(t *testing.T, lab http.Handler, method, path, body string, status int) string {
	t.Helper()
	in, out := httptest.NewRequest(method, Prefix+path, strings.NewReader(body)), httptest.NewRecorder()
	in.Header.Set("Content-Type", "application/json")
	if lab.ServeHTTP(out, in); out.Code != status {
		t.Fatalf("%s %s: %d %s, want %d", method, path, out.Code, out.Body, status)
	}
	return out.Body.String()
}

func TestEachKitchenStartsTheSameAndKeepsToItself(t *testing.T) {
	lab := New()
	board := func(address string) string { return send(t, lab, "GET", address+"/api/tablero", "", 200) }
	send(t, lab, "POST", "wrapper/a/reiniciar", "", 204)
	send(t, lab, "POST", "tizon/a/reiniciar", "", 204)
	first := board("tizon/a")
	if board("wrapper/a") != first {
		t.Fatal("the two servers start from different boards")
	}
	send(t, lab, "POST", "wrapper/a/api/mcp", testkit.ToolCall("delete_dish", `{"id":"guacamole"}`), 200)
	if board("wrapper/a") == first || board("tizon/a") != first {
		t.Error("a call must change its own kitchen, and no other")
	}
	send(t, lab, "POST", "wrapper/a/reiniciar", "", 204)
	if board("wrapper/a") != first {
		t.Error("a kitchen that was started again is not fresh")
	}
}

func TestWhatTheLabLacksIsRefused(t *testing.T) {
	lab := New()
	testkit.Says(t, send(t, lab, "POST", "other/a/reiniciar?idioma=en", "", 404), "tizon and wrapper")
	testkit.Says(t, send(t, lab, "GET", "tizon/a/api/tablero", "", 404), "no tiene esa cocina")
	for i := range maxKitchens {
		send(t, lab, "POST", "tizon/"+strconv.Itoa(i)+"/reiniciar", "", 204)
	}
	testkit.Says(t, send(t, lab, "POST", "tizon/more/reiniciar?idioma=en", "", 422), "limit of 32")
	send(t, lab, "POST", "tizon/0/reiniciar", "", 204)
}
