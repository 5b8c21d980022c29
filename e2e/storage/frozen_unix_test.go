//go:build e2e && unix

package storage

import (
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig/postgres"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestCallsFailWhilePostgresIsFrozen(t *testing.T) {
	server := postgres.New(t)
	db := server.Database(t)
	busy := serveMenu(t, db)
	var acknowledged ledger
	var thaw func()
	// This returns only when every cook's call has ended, with Postgres still frozen.
	acknowledged.strikeUnderLoad(t, busy.client, 50, func() { thaw = server.Freeze(t) })
	testkit.WaitUntil(t, "the cause is logged", busy.logged("no answer within 5s"))
	testkit.WantError(t, busy.health(), "status 503")

	thaw()
	wantRecovery(t, busy.client, &acknowledged)
	acknowledged.check(t, export(t, db))
}
