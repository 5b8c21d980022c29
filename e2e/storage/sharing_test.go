package storage

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func testSimultaneousStart(t *testing.T, db string) {
	binary := rig.Binary(t)
	var group errgroup.Group
	for range 6 {
		group.Go(func() error {
			reply, err := run(binary, testkit.ModernToolCall("consultar_carta", "{}")+"\n", "stdio", "--db", db, "--menu", menuFile)
			if err == nil && !strings.Contains(reply, "arrachera") {
				return fmt.Errorf("the menu is missing from %q", reply)
			}
			return err
		})
	}
	testkit.NoError(t, group.Wait())
	if imports := strings.Count(export(t, db), `"menu_imported"`); imports != 1 {
		t.Errorf("the menu was recorded %d times", imports)
	}
}

func testOneKeyOneTicket(t *testing.T, db string) {
	const keys = 25
	replicas := serveEach(t, db, db)
	for key := range keys {
		var group errgroup.Group
		tickets := make([]ticket, 2*len(replicas))
		for i := range tickets {
			group.Go(func() (err error) {
				tickets[i], err = replicas[i%len(replicas)].with("Idempotency-Key", fmt.Sprint("key-", key)).order("7")
				return err
			})
		}
		testkit.NoError(t, group.Wait())
		for _, placed := range tickets {
			if placed != tickets[0] {
				t.Fatalf("one key gave the tickets %v", tickets)
			}
		}
	}
	_, err := replicas[1].with("Idempotency-Key", "key-0").order("8")
	testkit.WantError(t, err, "status 422")

	replicas[0].Kill()
	restarted := serve(t, db)
	if again := restarted.with("Idempotency-Key", "key-0").mustOrder(t, "7"); again.Folio != 1 {
		t.Errorf("after a restart the first key gave folio %d", again.Folio)
	}
	if open := restarted.mustBoard(t).Open; len(open) != keys {
		t.Errorf("%d keys made %d tickets", keys, len(open))
	}
}

// startStdio returns a function that calls a tool of one tizon stdio process.
func startStdio(t *testing.T, db string) func(tool, arguments string) string {
	t.Helper()
	cmd := exec.Command(rig.Binary(t), "stdio", "--db", db)
	cmd.Stderr = os.Stderr
	requests, err := cmd.StdinPipe()
	testkit.NoError(t, err)
	stdout, err := cmd.StdoutPipe()
	testkit.NoError(t, err)
	testkit.NoError(t, cmd.Start())
	t.Cleanup(func() {
		testkit.NoError(t, requests.Close())
		testkit.NoError(t, cmd.Wait())
	})
	replies := json.NewDecoder(stdout)
	return func(tool, arguments string) string {
		t.Helper()
		_, err := io.WriteString(requests, testkit.ModernToolCall(tool, arguments)+"\n")
		testkit.NoError(t, err)
		var reply toolReply
		testkit.NoError(t, replies.Decode(&reply))
		text, err := reply.text()
		testkit.NoError(t, err)
		return text
	}
}

// wantHeldBoardToSee holds a board open on c, and expects change to end the wait.
func wantHeldBoardToSee(t *testing.T, c client, change func()) board {
	t.Helper()
	reply := c.http.HoldBoard(change)
	if reply.Status != http.StatusOK {
		t.Fatalf("the board was not held: status %d", reply.Status)
	}
	return testkit.Decode[board](t, reply.Body)
}

func testStdioBesideServe(t *testing.T, db string) {
	server := serveMenu(t, db, "--now", frozenTime)
	call := startStdio(t, db)
	call("pedidos_activos", "{}")

	server.mustOrder(t, "Terraza")
	if text := call("pedidos_activos", "{}"); !strings.Contains(text, "Terraza") {
		t.Errorf("stdio does not see the order: %s", text)
	}
	after := wantHeldBoardToSee(t, server.client, func() { call("avanzar_pedido", `{"folio":1}`) })
	if after.Open[0].State != "preparando" {
		t.Errorf("the held board shows %v", after.Open)
	}
}

func testSeparateKitchens(t *testing.T, db string) {
	north, south := serveMenu(t, db, "--kitchen", "norte"), serveMenu(t, db, "--kitchen", "sur")
	north.with("Idempotency-Key", "same").mustOrder(t, "del norte")
	testkit.NoError(t, north.setAvailable(false))
	if placed := south.with("Idempotency-Key", "same").mustOrder(t, "del sur"); placed != (ticket{1, "del sur", "recibida"}) {
		t.Errorf("the second kitchen's first ticket is %v", placed)
	}
	if b := serve(t, db).mustBoard(t); len(b.Open)+len(b.Menu) != 0 {
		t.Errorf("the default kitchen has %v and %v", b.Open, b.Menu)
	}
	backup := export(t, db, "--kitchen", "sur")
	if !strings.Contains(backup, "del sur") || strings.Contains(backup, "del norte") {
		t.Errorf("the second kitchen's backup is %s", backup)
	}
	testkit.NoError(t, restore(t, db, backup, "--kitchen", "copia"))
	if export(t, db, "--kitchen", "copia") != backup {
		t.Error("the copy differs from its backup")
	}
}
