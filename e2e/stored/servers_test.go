//go:build e2e

package stored

import (
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/e2e/rig/postgres"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestAPostgresDatabaseOpens(t *testing.T) {
	db := postgres.New(t).Database(t)
	testkit.NoError(t, postgres.Exec(db, fixture(t, "postgres.sql")))
	s := serve(t, rig.Binary(t), db, "--public-url", publicURL)
	wantStore(t, rig.NewClient(t, s.URL), "postgres")
}

func TestADurableObjectOpens(t *testing.T) {
	s := rig.Worker(t, rig.WorkerOptions{Main: rig.ProbedWorker(t), Vars: map[string]string{"TIZON_TOKEN": token, "TIZON_NOW": recordedAt}})
	c := rig.NewClient(t, s.URL)
	c.Succeed("POST", "/probe/principal/sql", fixture(t, "durable-object.sql"))
	wantStore(t, c.With("Host", "localhost:8787"), "durable-object") // the address of its OAuth tokens
}
