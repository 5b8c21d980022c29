//go:build e2e

package worker

import (
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// activity is what a probed Worker has done: the paths that ran it, and its calls to objects.
type activity struct {
	Paths []string
	Calls int
}

// seen returns a probed Worker's activity since it was last asked.
func seen(t *testing.T, s *rig.Server) activity {
	t.Helper()
	return testkit.Decode[activity](t, root(t, s).Want("GET", "/probe/seen", "", 200).Body)
}

// Local workerd never marks an error, so the probe throws those that Cloudflare describes.
func failedCalls(t *testing.T, s *rig.Server) {
	const retryable = `{"retryable":true}`
	c := stocked(t, s, "unsteady")
	for _, test := range []struct {
		failures, method, path, body string
		status, calls                int
		says                         string
	}{
		{retryable + "," + retryable, "GET", "/api/tablero", "", 200, 3, "Arrachera"},
		{retryable + "," + retryable + "," + retryable, "GET", "/api/tablero", "", 503, 3, "almacen_no_disponible"},
		{`{"retryable":true,"overloaded":true}`, "GET", "/api/tablero", "", 503, 1, "servidor_ocupado"},
		{`{"remote":true}`, "GET", "/api/tablero", "", 503, 1, "almacen_no_disponible"},
		{retryable, "POST", "/api/comandas", orderOf("7", 1, 1, ""), 503, 1, "pudo haberse guardado"},
		{retryable, "DELETE", "/api/platillos/elote", "", 503, 1, "pudo haberse guardado"},
	} {
		root(t, s).Want("POST", "/probe/fail", "["+test.failures+"]", 200)
		seen(t, s)
		c.Want(test.method, test.path, test.body, test.status, test.says)
		if calls := seen(t, s).Calls; calls != test.calls {
			t.Errorf("%s %s, failing with %s, made %d calls, want %d", test.method, test.path, test.failures, calls, test.calls)
		}
	}
}
