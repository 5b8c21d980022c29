//go:build e2e

package storage

import (
	"net/http"
	"strings"
	"testing"

	"github.com/anishathalye/porcupine"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/e2e/rig/postgres"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestReplicasBehindNginx(t *testing.T) {
	const host, token = "cocina.example.com", "a-token-that-only-this-test-knows"
	t.Setenv("TIZON_TOKEN", token)
	t.Setenv("TIZON_PUBLIC_URL", "http://"+host+":8080")
	db := postgres.New(t).Database(t)
	replicas := serveEach(t, db, db, db)
	nginx := rig.NewNginx(t)
	nginx.Start(replicas[0].Server, replicas[1].Server, replicas[2].Server)
	stranger := client{rig.NewClient(t, nginx.URL)}.with("Host", host+":8080")
	cook := stranger.with("Authorization", "Bearer "+token)

	t.Run("is linearizable across all three", func(t *testing.T) {
		if result := judge(recordHistory(t, []replica{{client: cook}}, 60)); result != porcupine.Ok {
			t.Errorf("porcupine finds the history %s", result)
		}
		for _, r := range replicas {
			if !strings.Contains(nginx.Log(), r.Addr()) {
				t.Errorf("%s got no request", r.Addr())
			}
		}
		// The history may leave the dish counted. Selling it out and restocking it ends the count.
		testkit.NoError(t, cook.setAvailable(false))
		testkit.NoError(t, cook.setAvailable(true))
	})
	t.Run("keeps the guards", func(t *testing.T) {
		testkit.NoError(t, stranger.health())
		_, err := stranger.board()
		testkit.WantError(t, err, "status 401")
		_, err = cook.with("Origin", "http://elsewhere.example").order("7")
		testkit.WantError(t, err, "origen_no_permitido")
		cook.with("Origin", "http://"+host+":8080").mustOrder(t, "from the page")
	})
	t.Run("hides each replica's own feed", func(t *testing.T) {
		_, err := cook.do(http.MethodGet, "/api/trafico?tras=0", "", nil)
		testkit.WantError(t, err, "status 404")
	})
	t.Run("passes a body of many megabytes", func(t *testing.T) {
		menu := testkit.ReadFile(t, menuFile) + strings.Repeat(strings.Repeat(" ", 1<<10)+"\n", 4<<10)
		_, err := cook.do(http.MethodPost, "/api/carta/previa", menu, nil)
		testkit.NoError(t, err)
	})
	t.Run("holds a board", func(t *testing.T) {
		// The board's ETag also changes with the minutes that open tickets show.
		for _, open := range cook.mustBoard(t).Open {
			testkit.NoError(t, cook.cancel(open.Folio))
		}
		if after := wantHeldBoardToSee(t, cook, func() { cook.mustOrder(t, "held") }); len(after.Open) != 1 {
			t.Errorf("the held board shows %v", after.Open)
		}
	})
	t.Run("outlives two replicas", func(t *testing.T) {
		replicas[0].Kill()
		replicas[1].Stop()
		for range 6 {
			testkit.NoError(t, cook.advance(cook.mustOrder(t, "7").Folio, "recibida"))
		}
	})
}
