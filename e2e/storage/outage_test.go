package storage

import (
	"errors"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// wantWritesToFailClearly checks each way in which a caller learns that the store takes no writes.
func wantWritesToFailClearly(t *testing.T, c client) {
	t.Helper()
	_, err := c.order("during the outage")
	testkit.WantError(t, err, "status 503", "almacen_no_disponible")
	err = c.setAvailable(false)
	if _, ok := errors.AsType[*toolError](err); !ok {
		t.Fatalf("the tool gave %v, want a result with isError", err)
	}
	testkit.WantError(t, c.health(), "status 503")
}

// wantToStayUnhealthy asks /salud until it has forgotten the last failed write, and so has had to
// try a write of its own. Every answer must be a failure.
func wantToStayUnhealthy(t *testing.T, c client) {
	t.Helper()
	const remembered = time.Second // verdictLife, in native/internal/store
	forgotten := time.Now().Add(remembered)
	testkit.WaitUntil(t, "/salud has tried a write", func() bool {
		asked := time.Now()
		testkit.WantError(t, c.health(), "status 503")
		return asked.After(forgotten)
	})
}

// wantRecovery waits for /salud, with no other call to prompt it, and then expects the first write to succeed.
func wantRecovery(t *testing.T, c client, acknowledged *ledger) {
	t.Helper()
	testkit.Eventually(t, c.health)
	acknowledged.add("%d after the outage", c.mustOrder(t, "after the outage").Folio)
}
