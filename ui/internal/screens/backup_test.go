package screens

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

// journalServer is a platform whose server has a journal of numbered lines, and
// fails once it has given failAfter of them.
type journalServer struct {
	app.Platform
	records, failAfter int
}

func (journalServer) Go(func())          {}
func (journalServer) Load(string) string { return "" }

func (s journalServer) Fetch(_ context.Context, url string, _ wire.Request) (wire.Response, error) {
	var after, limit int
	if _, err := fmt.Sscanf(url, "/api/diario?tras=%d&limite=%d", &after, &limit); err != nil {
		return wire.Response{}, err
	}
	if after >= s.failAfter {
		return wire.Response{Status: 503, Body: `{"detail":"El almacén no responde."}`}, nil
	}
	return wire.Response{Status: 200, Body: numberedLines(after, min(after+limit, s.records))}, nil
}

func numberedLines(after, last int) string {
	var lines strings.Builder
	for seq := after + 1; seq <= last; seq++ {
		fmt.Fprintln(&lines, seq)
	}
	return lines.String()
}

func (s journalServer) read() (string, int, error) {
	a := app.New(s)
	a.Connect(app.Server{})
	return readJournal(a.Connection)
}

func TestABackupIsWholeOrAbsent(t *testing.T) {
	for _, records := range []int{1, recordsPerRequest, 2*recordsPerRequest + 1} {
		journal, n, err := journalServer{records: records, failAfter: records + 1}.read()
		if err != nil || n != records || journal != numberedLines(0, records) {
			t.Errorf("of %d records, it read %d in %d bytes: %v", records, n, len(journal), err)
		}
	}
	journal, _, err := journalServer{records: 2 * recordsPerRequest, failAfter: recordsPerRequest}.read()
	if journal != "" || err == nil || err.Error() != "El almacén no responde." {
		t.Errorf("a failure halfway gave %d bytes and %v", len(journal), err)
	}
}
