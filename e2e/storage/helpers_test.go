package storage

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const menuFile = "testdata/menu.csv"

// states are a ticket's states on the wire, in order.
var states = []string{"recibida", "preparando", "lista", "entregada", "cancelada"}

func newFile(t *testing.T) string { return filepath.Join(t.TempDir(), "cocina del año #1.db") }

// A replica is a running tizon serve with its client.
type replica struct {
	*rig.Server
	client
}

func serve(t *testing.T, db string, args ...string) replica {
	t.Helper()
	server := rig.Serve(t, rig.Binary(t), append([]string{"--db", db}, args...)...)
	return replica{server, client{rig.NewClient(t, server.URL)}}
}

func serveMenu(t *testing.T, db string, args ...string) replica {
	t.Helper()
	return serve(t, db, append(args, "--menu", menuFile)...)
}

// serveEach starts a replica on each database.
func serveEach(t *testing.T, dbs ...string) []replica {
	t.Helper()
	replicas := make([]replica, len(dbs))
	for i, db := range dbs {
		replicas[i] = serveMenu(t, db)
	}
	return replicas
}

func (c client) mustBoard(t *testing.T) board {
	t.Helper()
	b, err := c.board()
	testkit.NoError(t, err)
	return b
}

func (c client) mustOrder(t *testing.T, table string) ticket {
	t.Helper()
	placed, err := c.order(table)
	testkit.NoError(t, err)
	return placed
}

// run runs a tizon command to its end. The error of one that fails holds its stderr.
func run(binary, stdin string, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(binary, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return stdout.String(), fmt.Errorf("tizon %s: %w: %s", args[0], err, &stderr)
	}
	return stdout.String(), nil
}

func export(t *testing.T, db string, args ...string) string {
	t.Helper()
	backup, err := run(rig.Binary(t), "", append([]string{"export", "--db", db}, args...)...)
	testkit.NoError(t, err)
	return backup
}

func restore(t *testing.T, db, backup string, args ...string) error {
	t.Helper()
	_, err := run(rig.Binary(t), backup, append([]string{"import", "--db", db}, args...)...)
	return err
}

// logged returns a condition that holds once the replica's log has a phrase.
func (r replica) logged(phrase string) func() bool {
	return func() bool { return strings.Contains(r.Stderr(), phrase) }
}
