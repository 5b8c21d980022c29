//go:build e2e

package released

import (
	"fmt"
	"hash/crc32"
	"net/http"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/e2e/rig/postgres"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A row is a record or the checkpoint, as service.db stores it.
type row struct {
	seq, at, version, crc int64
	kind                  string
	data                  []byte
}

func (s *session) serviceRows() (records []row, checkpoint row) {
	db := s.openSQLite()
	rows := testkit.Must(db.Query("SELECT seq, at, version, crc, kind, data FROM tizon_records ORDER BY seq"))
	for rows.Next() {
		var r row
		testkit.NoError(s.t, rows.Scan(&r.seq, &r.at, &r.version, &r.crc, &r.kind, &r.data))
		records = append(records, r)
	}
	testkit.NoError(s.t, rows.Err())
	testkit.NoError(s.t, db.QueryRow("SELECT seq, version, crc, data FROM tizon_checkpoints").
		Scan(&checkpoint.seq, &checkpoint.version, &checkpoint.crc, &checkpoint.data))
	return records, checkpoint
}

// The released Postgres tables take the same rows as SQLite's, checksums included.
func TestPostgresOpensWhole(t *testing.T) {
	server := postgres.New(t)
	for name, more := range map[string]string{"with a checkpoint": "", "without one": "DELETE FROM public.tizon_checkpoints"} {
		t.Run(name, func(t *testing.T) {
			s, db := newSession(t), server.Database(t)
			records, c := s.serviceRows()
			var fill strings.Builder
			fill.WriteString("TRUNCATE public.tizon_records, public.tizon_checkpoints;")
			for _, r := range records {
				fmt.Fprintf(&fill, `INSERT INTO public.tizon_records VALUES ('principal', %d, %d, '%s', %d, %d, '\x%x');`, r.seq, r.at, r.kind, r.version, r.crc, r.data)
			}
			fmt.Fprintf(&fill, `INSERT INTO public.tizon_checkpoints VALUES ('principal', %d, %d, %d, '\x%x');`, c.seq, c.version, c.crc, c.data)
			testkit.NoError(t, postgres.Exec(db, testkit.ReadFile(t, "../storage/testdata/v1.sql")+fill.String()+more))
			s.serve(db).wantWholeService()
		})
	}
}

func TestWorker(t *testing.T) {
	server := rig.Worker(t, rig.WorkerOptions{Main: rig.ProbedWorker(t), Vars: map[string]string{"TIZON_NOW": frozen, "TIZON_TOKEN": token}})
	kitchen := func(t *testing.T, id string) *session {
		s := newSession(t).wantService()
		s.client = rig.NewClient(t, server.URL+"/cocinas/"+id).WithToken(token)
		return s
	}
	for _, script := range []string{"routes", "protocol", "tools"} {
		t.Run(script, func(t *testing.T) {
			s := kitchen(t, script)
			s.client.Want("PUT", "/api/diario", s.file("service.jsonl"), http.StatusOK)
			s.replay(script + ".txt")
		})
	}
	for id, more := range map[string]string{"with-a-checkpoint": "", "without-one": ";DELETE FROM checkpoint"} {
		t.Run("a Durable Object "+id, func(t *testing.T) {
			s := kitchen(t, id)
			records, c := s.serviceRows()
			probe := rig.NewClient(t, server.URL+"/probe/"+id)
			probe.Want("POST", "/sql", testkit.ReadFile(t, "../worker/testdata/format-1.sql")+"DELETE FROM records; DELETE FROM record_parts", http.StatusOK)
			var fill strings.Builder
			for _, r := range records {
				crc := crc32.ChecksumIEEE(fmt.Appendf(nil, "%d %d %s %d %s", r.seq, r.at, r.kind, r.version, r.data))
				fmt.Fprintf(&fill, "INSERT INTO records VALUES (%d, %d, '%s', %d, %d, %d, x'%x');", r.seq, r.at, r.kind, r.version, len(r.data), crc, r.data)
			}
			fmt.Fprintf(&fill, "INSERT INTO checkpoint VALUES (0, %d, %d, x'%x')", c.seq, c.version, c.data)
			probe.Want("POST", "/sql", fill.String()+more, http.StatusOK)
			s.wantWholeService()
		})
	}
}
