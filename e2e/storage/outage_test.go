package storage

import (
	"errors"
	"testing"
	"time"
)

// wantWritesToFailClearly checks each way in which a caller learns that the store takes no writes.
func wantWritesToFailClearly(t *testing.T, c client) {
	t.Helper()
	_, err := c.order("during the outage")
	wantError(t, err, "status 503", "almacen_no_disponible")
	err = c.setAvailable(false)
	if _, ok := errors.AsType[*toolError](err); !ok {
		t.Fatalf("the tool gave %v, want a result with isError", err)
	}
	wantError(t, c.health(), "status 503")
}

// wantToStayUnhealthy asks for longer than /salud remembers a failed write, so that it has to try one itself.
func wantToStayUnhealthy(t *testing.T, c client) {
	t.Helper()
	for range 15 {
		wantError(t, c.health(), "status 503")
		time.Sleep(100 * time.Millisecond)
	}
}

// wantRecovery waits for /salud, with no other call to prompt it, and then expects the first write to succeed.
func wantRecovery(t *testing.T, c client, acknowledged *ledger) {
	t.Helper()
	eventually(t, c.health)
	acknowledged.add("%d after the outage", c.mustOrder(t, "after the outage").Folio)
}
