package storage

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

const menuFile = "testdata/menu.csv"

// states are a ticket's states on the wire, in order.
var states = []string{"recibida", "preparando", "lista", "entregada", "cancelada"}

func newFile(t *testing.T) string { return filepath.Join(t.TempDir(), "cocina del año #1.db") }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, try func() error) {
	t.Helper()
	err := try()
	for deadline := time.Now().Add(rig.Patience); err != nil && time.Now().Before(deadline); err = try() {
		time.Sleep(20 * time.Millisecond)
	}
	must(t, err)
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got error %v, want one that says %q", err, part)
		}
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// A replica is a running tizon serve with its client.
type replica struct {
	*rig.Server
	client
}

func serve(t *testing.T, db string, args ...string) replica {
	t.Helper()
	server := rig.Serve(t, rig.Binary(t), append([]string{"--db", db}, args...)...)
	return replica{server, client{url: server.URL}}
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
	must(t, err)
	return b
}

func (c client) mustOrder(t *testing.T, table string) ticket {
	t.Helper()
	placed, err := c.order(table)
	must(t, err)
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
	must(t, err)
	return backup
}

func restore(t *testing.T, db, backup string, args ...string) error {
	t.Helper()
	_, err := run(rig.Binary(t), backup, append([]string{"import", "--db", db}, args...)...)
	return err
}
