package storage

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func (c client) mustOrderEach(t *testing.T, tables ...string) {
	t.Helper()
	for _, table := range tables {
		c.mustOrder(t, table)
	}
}

func wantTables(t *testing.T, b board, want ...string) {
	t.Helper()
	var got []string
	for _, open := range b.Open {
		got = append(got, open.Table)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the open tables are %q, want %q", got, want)
	}
}

// wantLost checks the tickets that the board names as lost, each as "#FOLIO TABLE".
func (c client) wantLost(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	if loss := testkit.Decode[wire.Board](t, c.http.Succeed(http.MethodGet, "/api/tablero", "")).Loss; loss != nil {
		for _, lost := range loss.Tickets {
			got = append(got, fmt.Sprintf("#%d %s", lost.Folio, lost.Table))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the board names %q as lost, want %q", got, want)
	}
}

// wantOneKitchen checks that the replicas show one history, and that its backup restores to the same board.
func wantOneKitchen(t *testing.T, db string, replicas ...replica) (backup string) {
	t.Helper()
	backup, restored := export(t, db), newFile(t)
	testkit.NoError(t, restore(t, restored, backup))
	copied := serve(t, restored)
	defer copied.Stop()
	want := copied.mustBoard(t)
	for i, r := range replicas {
		testkit.Eventually(t, r.health)
		if got := r.mustBoard(t); !slices.Equal(got.Open, want.Open) {
			t.Errorf("replica %d shows %v, and the restored backup %v", i, got.Open, want.Open)
		}
		if r.http.Succeed(http.MethodGet, "/api/diario", "") != backup {
			t.Errorf("replica %d gives another backup", i)
		}
	}
	return backup
}

// testRollback takes away three orders that one replica acknowledged, and has another write as many
// records in their place. The function that remember returns takes db back to how it was then.
func testRollback(t *testing.T, db string, remember func() (goBack func())) {
	a, b := serveMenu(t, db), serve(t, db)
	a.mustOrderEach(t, "1", "2", "3", "4", "5")
	goBack := remember()
	a.mustOrderEach(t, "lost 6", "lost 7", "lost 8")
	lost := a.mustBoard(t)

	goBack()
	b.mustOrder(t, "new 6")
	testkit.NoError(t, b.advance(6, "recibida"))
	testkit.NoError(t, b.advance(6, "preparando"))

	testkit.WantError(t, a.advance(8, "recibida"), "8")
	testkit.WaitUntil(t, "the loss is logged", a.logged("first_record=7 last_record=9 maybe_earlier=false folios=\"[6 7 8]\""))
	a.http.With("If-None-Match", lost.etag).Want(http.MethodGet, "/api/tablero", "", http.StatusOK, "new 6")
	if next := a.mustOrder(t, "new 9"); next.Folio != 9 {
		t.Errorf("the next order is #%d, though this replica gave out #8", next.Folio)
	}
	b.wantLost(t, "#6 lost 6", "#7 lost 7", "#8 lost 8")
	wantTables(t, a.mustBoard(t), "1", "2", "3", "4", "5", "new 6", "new 9")
	wantOneKitchen(t, db, a, b)
}

// testRewriteWakes swaps a kitchen's history, in one transaction, for another of the same length and
// then for a shorter one.
func testRewriteWakes(t *testing.T, db string, exec func(t *testing.T, db, statements string)) {
	server := serveMenu(t, db)
	server.mustOrder(t, "lost")
	serveMenu(t, db, "--kitchen", "other").mustOrder(t, "new")
	stream := server.http.Listen(wire.BoardURI)

	wantTables(t, wantHeldBoardToSee(t, server.client, func() {
		exec(t, db, `BEGIN; DELETE FROM tizon_records WHERE kitchen = 'principal';
			UPDATE tizon_records SET kitchen = 'principal' WHERE kitchen = 'other'; COMMIT`)
	}), "new")
	stream.WantUpdates(wire.BoardURI)

	wantTables(t, wantHeldBoardToSee(t, server.client, func() { exec(t, db, `DELETE FROM tizon_records WHERE seq > 1`) }))
	stream.WantUpdates(wire.BoardURI)
}
