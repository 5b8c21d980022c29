package storage

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const ownerToken = "una-clave-solo-para-esta-prueba"

// serveKept starts a replica that has a token. Its client is the owner.
func serveKept(t *testing.T, db string, args ...string) replica {
	t.Helper()
	cmd := exec.Command(rig.Binary(t), append([]string{"serve", "--addr", "127.0.0.1:0", "--db", db}, args...)...)
	cmd.Env = append(os.Environ(), "TIZON_TOKEN="+ownerToken)
	server := rig.Start(t, cmd)
	return replica{server, client{rig.NewClient(t, server.URL).WithToken(ownerToken)}}
}

func (c client) newKey(t *testing.T, name string) protocol.Key {
	t.Helper()
	return testkit.Decode[protocol.Key](t, c.http.Succeed(http.MethodPost, "/api/llaves", fmt.Sprintf(`{"nombre":%q,"rol":"servicio"}`, name)))
}

func (c client) revoke(key protocol.Key) {
	c.http.Succeed(http.MethodDelete, "/api/llaves/"+key.ID, "")
}

func (c client) wantAdmitted(key protocol.Key, admitted bool) {
	status := http.StatusUnauthorized
	if admitted {
		status = http.StatusOK
	}
	c.http.WithToken(key.Secret).Want(http.MethodGet, "/api/tablero", "", status)
}

func testRestoredKeys(t *testing.T, db string) {
	file, moved, rescued := newFile(t), newFile(t), newFile(t)
	source := serveKept(t, file, "--menu", menuFile)
	lost, trusted := source.newKey(t, "Perdida"), source.newKey(t, "Parrilla")
	yesterday := export(t, file)
	source.revoke(lost)

	outcome := rig.Run(t, exec.Command(rig.Binary(t), "import", "--db", db), yesterday)
	testkit.Says(t, outcome.Stderr, "suspended=2", "Settings")
	restored := serveKept(t, db)
	restored.wantAdmitted(trusted, false)
	restored.http.Succeed(http.MethodPost, "/api/llaves/"+trusted.ID+"/reactivar", "")
	restored.wantAdmitted(trusted, true)
	restored.wantAdmitted(lost, false)

	testkit.NoError(t, restore(t, moved, export(t, file), "--keep-keys"))
	serveKept(t, moved).wantAdmitted(trusted, true)

	report, err := run(rig.Binary(t), "", "rescue", "--db", file, "--to", rescued)
	testkit.NoError(t, err)
	testkit.Says(t, report, "suspended")
	serveKept(t, rescued).wantAdmitted(trusted, false)
}

// backupOf59 returns the lines of a backup with a menu and 58 orders.
func backupOf59(t *testing.T) []string {
	t.Helper()
	source := serveMenu(t, newFile(t))
	defer source.Stop()
	for range 58 {
		source.mustOrder(t, "1")
	}
	return strings.SplitAfter(source.http.Succeed(http.MethodGet, "/api/diario", ""), "\n")
}

func testCutBackup(t *testing.T, db string) {
	cut := strings.Join(backupOf59(t)[:20], "")
	testkit.WantError(t, restore(t, db, cut), "exit status 1", "20 of its 59 records", "--partial")

	// This succeeds only if the refusal left the kitchen empty.
	outcome := rig.Run(t, exec.Command(rig.Binary(t), "import", "--db", db, "--partial"), cut)
	testkit.Says(t, outcome.Stderr, "records=20", "missing=39")
	if next := serve(t, db).mustOrder(t, "1"); next.Folio != 20 || outcome.Status != 0 {
		t.Errorf("import exited with %d, and the next order is #%d", outcome.Status, next.Folio)
	}
}

func testHalfRestore(t *testing.T, db string) {
	lines := backupOf59(t)
	first := serve(t, db)
	first.http.Succeed(http.MethodPut, "/api/diario?continuar=1", strings.Join(lines[:20], ""))
	first.Kill()

	// Settings that it cannot store yet must not keep the server from starting.
	again := serve(t, db, "--tz", "Asia/Tokyo")
	again.http.Want(http.MethodGet, "/api/tablero", "", http.StatusOK, `"restauracion":{"registros":20,"total":59}`)
	_, err := again.order("early")
	testkit.WantError(t, err, "status 409", "restauracion_incompleta")
	_, err = run(rig.Binary(t), "", "export", "--db", db)
	testkit.WantError(t, err, "20 de los 59")
	report, err := run(rig.Binary(t), "", "rescue", "--db", db, "--to", newFile(t))
	testkit.NoError(t, err)
	testkit.Says(t, report, "Left out records 21 to 59")

	testkit.WantError(t, restore(t, db, strings.Join(lines[:30], "")), "30 of its 59")
	testkit.WantError(t, restore(t, db, fixtureBackup(t)), "Otro respaldo")
	whole := strings.Join(lines, "")
	testkit.NoError(t, restore(t, db, whole))
	if export(t, db) != whole {
		t.Error("the finished kitchen exports other bytes")
	}
	if next := again.mustOrder(t, "1"); next.Folio != 59 {
		t.Errorf("the next order is #%d", next.Folio)
	}
}
