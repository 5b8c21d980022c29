//go:build e2e

package storage

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestARestoreOnTheWorker(t *testing.T) {
	worker := rig.Worker(t, rig.WorkerOptions{Vars: map[string]string{"TIZON_TOKEN": ownerToken}})
	source := serveKept(t, newFile(t), "--menu", menuFile)
	source.newKey(t, "Perdida")
	source.mustOrderEach(t, "1", "2")
	lines := strings.SplitAfter(source.http.Succeed(http.MethodGet, "/api/diario", ""), "\n")
	for name, query := range map[string]string{"restaurada": "?continuar=1", "mudada": "?continuar=1&conservar_llaves=1"} {
		c := client{rig.NewClient(t, worker.URL+"/cocinas/"+name).WithToken(ownerToken)}
		c.http.Want(http.MethodPut, "/api/diario"+query, strings.Join(lines[:3], ""), http.StatusOK, `"faltan":1`)
		c.http.Want(http.MethodGet, "/api/tablero", "", http.StatusOK, `"restauracion":{"registros":3,"total":4}`)
		_, err := c.order("early")
		testkit.WantError(t, err, "status 409", "restauracion_incompleta")
		c.http.Want(http.MethodPut, "/api/diario"+query, lines[3], http.StatusOK)
		c.mustOrder(t, "3")
		keys := testkit.Decode[protocol.Keys](t, c.http.Succeed(http.MethodGet, "/api/llaves", "")).Keys
		if len(keys) != 1 || keys[0].Suspended != (name == "restaurada") {
			t.Errorf("after %s the keys are %+v", query, keys)
		}
	}
}
