package practice

import (
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

func TestThePracticeKitchenIsGuardedAndStartsAgain(t *testing.T) {
	const order = `{"mesa":"7","lineas":[{"platillo":"arrachera","cantidad":1}]}`
	var p Kitchen
	now := func() time.Time { return time.Date(2026, 3, 14, 20, 30, 0, 0, time.UTC) }
	call := func(method, path, token, body string, status int) string {
		t.Helper()
		w, r := httptest.NewRecorder(), httptest.NewRequest(method, "http://localhost"+mountPath+path, strings.NewReader(body))
		r.Header.Set("Authorization", "Bearer "+token)
		if err := p.Serve(w, r, now); err != nil || w.Code != status {
			t.Fatalf("%s %s: status %d, want %d: %s%v", method, path, w.Code, status, w.Body, err)
		}
		return w.Body.String()
	}
	call("POST", "/api/comandas", "", order, 401)
	fresh := call("GET", "/api/tablero", protocol.PracticeToken, "", 200)
	call("POST", "/api/comandas", protocol.PracticeToken, order, 201)
	call("POST", "", "", "", 204)
	if got := call("GET", "/api/tablero", protocol.PracticeToken, "", 200); got != fresh {
		t.Errorf("started again, its board is %s", got)
	}
}
