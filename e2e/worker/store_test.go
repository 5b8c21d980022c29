//go:build e2e

package worker

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func journalContract(t *testing.T, s *rig.Server) {
	if clauses := testkit.Decode[int](t, probe(t, s, "contract").Want("GET", "/contract", "", 200).Body); clauses == 0 {
		t.Error("no clause was checked")
	}
}

// fromFixture returns a kitchen whose storage is the fixture, changed by more SQL.
func fromFixture(t *testing.T, s *rig.Server, id, more string) (c, inside client) {
	t.Helper()
	inside = probe(t, s, id)
	inside.sql(testkit.ReadFile(t, "testdata/format-1.sql") + more)
	return kitchen(t, s, id).withToken(), inside
}

// schema leaves out workerd's own tables, whose names start with an underscore.
const schema = "SELECT sql FROM sqlite_master WHERE name NOT GLOB '_*' ORDER BY name"

func formatFixture(t *testing.T, s *rig.Server) {
	c, inside := fromFixture(t, s, "fixture", "")
	if b := c.board(); b.Version != 3 || !b.has("Terraza ñ") || len(b.Dishes) != 2 || b.Settings["moneda"] != "EUR" {
		t.Errorf("the fixture reads as %+v", b)
	}
	if next := c.order("otra"); next.Folio != 2 {
		t.Errorf("the next folio is %d, want 2", next.Folio)
	}
	stocked(t, s, "fresh")
	if got, want := probe(t, s, "fresh").sql(schema), inside.sql(schema); got != want {
		t.Errorf("the tables changed, which needs a new format and fixture:\n got %s\nwant %s", got, want)
	}
}

// dump returns everything that a kitchen's storage holds.
func dump(inside client) string {
	inside.T.Helper()
	all := inside.sql(schema)
	for table, columns := range map[string]string{"tizon": "*", "records": "seq, at, crc, hex(data)", "record_parts": "seq, hex(data)", "checkpoint": "seq"} {
		if declared := "TABLE " + table + " "; strings.Contains(all, declared) {
			all = strings.Replace(all, declared, declared+inside.sql("SELECT "+columns+" FROM "+table), 1)
		}
	}
	return all
}

func unreadableStores(t *testing.T, s *rig.Server) {
	for i, test := range []struct{ change, says string }{
		{"UPDATE tizon SET format = 2", "format 2"},
		{"UPDATE tizon SET format = 2, mode = 'demo'", "format 2"},
		{"UPDATE tizon SET format = 'uno'", "unknown format"},
		{"UPDATE tizon SET mode = 'otra'", "unknown mode"},
		{"DELETE FROM tizon", "format cannot be read"},
		{"DROP TABLE tizon", "format cannot be read"},
		{"DROP TABLE records", "missing tables"},
		{"DELETE FROM records WHERE seq = 2", "record 2 is missing"},
		{"DELETE FROM record_parts", "record 2 does not match"},
		{"UPDATE records SET at = at + 1 WHERE seq = 3", "record 3 does not match"},
		{"UPDATE records SET data = CAST(replace(data, 'Terraza', 'Terrazo') AS BLOB)", "record 3 does not match"},
		{"UPDATE records SET data = 7 WHERE seq = 1", "record 1 does not match"},
		{"INSERT INTO checkpoint VALUES (0, 9, 1, x'7b7d')", "record 9 is missing"},
	} {
		c, inside := fromFixture(t, s, fmt.Sprint("unreadable-", i), test.change)
		before := dump(inside)
		logged := len(s.Stderr())
		if r := c.Want("GET", "/api/tablero", "", 503, "almacen_no_disponible"); strings.Contains(r.Body, test.says) {
			t.Errorf("the cause is for the log, and the caller got %s", r.Body)
		}
		testkit.WaitUntil(t, "the log says "+test.says, func() bool { return strings.Contains(s.Stderr()[logged:], test.says) })
		c.Want("GET", "/salud", "", 503)
		c.Want("PUT", "/api/carta", menu, 503)
		c.Want("PUT", "/api/diario", "", 503)
		inside.Want("GET", "/expire", "", 200)
		if after := dump(inside); after != before {
			t.Errorf("after %s the store changed:\n got %s\nwant %s", test.change, after, before)
		}
	}
}

// errorEntry is how wrangler prints an object that was given to console.error, between its colours.
var errorEntry = regexp.MustCompile(`(?s)ERROR.{0,60}\{.{0,80}level: .{0,8}'ERROR'`)

func damagedBackup(t *testing.T, s *rig.Server) {
	c := stocked(t, s, "rotten")
	for range 20 {
		c.Want("POST", "/api/comandas", heavyOrder, 201)
	}
	probe(t, s, "rotten").sql("UPDATE records SET crc = crc + 1 WHERE seq = 15")
	if r, err := c.Try("GET", "/api/diario", ""); err == nil && r.Status < 500 {
		t.Errorf("status %d with %d of 22 records, want a broken connection or a failure", r.Status, strings.Count(r.Body, "\n"))
	}
	testkit.WaitUntil(t, "the log has an error whose fields can be searched", func() bool { return errorEntry.MatchString(s.Stderr()) })
	testkit.WaitUntil(t, "the log names the damage", func() bool { return strings.Contains(s.Stderr(), "record 15 does not match") })
}

func failedWrite(t *testing.T, s *rig.Server) {
	backup := stocked(t, s, "sound").backup()
	c, inside := kitchen(t, s, "failing").withToken(), probe(t, s, "failing")
	c.board() // stores record 1, the Worker's settings
	// The restore fails after it has inserted a record, and the menu at its only one.
	for _, write := range []struct{ path, body, failsAt string }{{"/api/diario", backup, "3"}, {"/api/carta", menu, "2"}} {
		inside.sql("CREATE TRIGGER full BEFORE INSERT ON records WHEN NEW.seq = " + write.failsAt + " BEGIN SELECT RAISE(FAIL, 'disk full'); END")
		c.Want("PUT", write.path, write.body, 503, "almacen_no_disponible")
		if rows := inside.sql("SELECT count(*) FROM records"); rows != "[[1]]" {
			t.Errorf("a failed append to %s left %s records", write.path, rows)
		}
		inside.sql("DROP TRIGGER full")
	}
	c.Want("PUT", "/api/carta", menu, 200)
	if c.backup() != backup {
		t.Error("the kitchen did not recover")
	}
}
