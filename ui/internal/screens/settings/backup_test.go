package settings

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
)

// read backs up a journal of numbered lines, from a server that fails once it has
// given failAfter of them.
func read(t *testing.T, records, failAfter int) (journal string, n int, err error) {
	platformtest.Run(t, func(_ *testing.T, b *platformtest.Browser) {
		b.Serve = func(_ context.Context, url string, _ frames.Request) (frames.Response, error) {
			var after, limit int
			if _, err := fmt.Sscanf(url, "/api/diario?tras=%d&limite=%d", &after, &limit); err != nil {
				return frames.Response{}, err
			}
			if after >= failAfter {
				return frames.Response{Status: 503, Body: `{"detail":"El almacén no responde."}`}, nil
			}
			return frames.Response{Status: 200, Body: numberedLines(after, min(after+limit, records))}, nil
		}
		journal, n, err = readJournal(client.New(b, client.Server{}))
	})
	return journal, n, err
}

func numberedLines(after, last int) string {
	var lines strings.Builder
	for seq := after + 1; seq <= last; seq++ {
		fmt.Fprintln(&lines, seq)
	}
	return lines.String()
}

func TestABackupIsWholeOrAbsent(t *testing.T) {
	for _, records := range []int{1, recordsPerRequest, 2*recordsPerRequest + 1} {
		journal, n, err := read(t, records, records+1)
		if err != nil || n != records || journal != numberedLines(0, records) {
			t.Errorf("of %d records, it read %d in %d bytes: %v", records, n, len(journal), err)
		}
	}
	journal, _, err := read(t, 2*recordsPerRequest, recordsPerRequest)
	if journal != "" || err == nil || err.Error() != "El almacén no responde." {
		t.Errorf("a failure halfway gave %d bytes and %v", len(journal), err)
	}
}
