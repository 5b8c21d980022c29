package settings

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
)

// read backs up a journal that gains a record after each request. From the record
// numbered spoilAfter on, spoil has the answers.
func read(t *testing.T, records, spoilAfter int, spoil func(lines string) frames.Response) (journal string, n int, err error) {
	platformtest.Run(t, func(_ *testing.T, b *platformtest.Browser) {
		b.Serve = func(_ context.Context, url string, _ frames.Request) (frames.Response, error) {
			var after, limit int
			if _, err := fmt.Sscanf(url, "/api/diario?tras=%d&limite=%d", &after, &limit); err != nil {
				return frames.Response{}, err
			}
			lines := recordLines(after, min(after+limit, records), records)
			records++
			if after >= spoilAfter {
				return spoil(lines), nil
			}
			return frames.Response{Status: 200, Body: lines}, nil
		}
		journal, n, err = readJournal(client.New(b, client.Server{}))
	})
	return journal, n, err
}

func recordLines(after, last, total int) string {
	var lines strings.Builder
	for seq := after + 1; seq <= last; seq++ {
		fmt.Fprintf(&lines, `{"seq":%d,"at":0,"kind":"k","version":1,"data":{}`, seq)
		if seq == 1 {
			fmt.Fprintf(&lines, `,"total":%d`, total)
		}
		lines.WriteString("}\n")
	}
	return lines.String()
}

func TestABackupEndsAtItsOwnTotal(t *testing.T) {
	for _, records := range []int{1, recordsPerRequest, 2*recordsPerRequest + 1} {
		journal, n, err := read(t, records, records+1, nil)
		if err != nil || n != records || journal != recordLines(0, records, records) {
			t.Errorf("of %d records, it read %d in %d bytes: %v", records, n, len(journal), err)
		}
	}
}

func TestWhatIsNotTheWholeBackupIsNeverSaved(t *testing.T) {
	body := func(change func(lines string) string) func(string) frames.Response {
		return func(lines string) frames.Response { return frames.Response{Status: 200, Body: change(lines)} }
	}
	for name, c := range map[string]struct {
		spoil func(string) frames.Response
		words string
	}{
		"a failure": {func(string) frames.Response {
			return frames.Response{Status: 503, Body: `{"detail":"El almacén no responde."}`}
		}, "El almacén no responde."},
		"a captive portal":    {body(func(string) string { return "<!doctype html>\n<title>Wi-Fi</title>\n" }), "iniciar sesión"},
		"a portal's JSON":     {body(func(string) string { return `{"captive":true}` + "\n" }), "iniciar sesión"},
		"an empty answer":     {body(func(string) string { return "" }), "no se guardó nada"},
		"a cut inside a line": {body(func(lines string) string { return lines[:len(lines)-1] }), "no se guardó nada"},
		"a missing last line": {body(func(lines string) string { return lines[:strings.LastIndex(lines, `{"seq"`)] }), "de los 5009 registros"},
		"a missing line":      {body(func(lines string) string { return lines[strings.Index(lines, "\n")+1:] }), "no se guardó nada"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, spoilAfter := range []int{0, recordsPerRequest} {
				journal, _, err := read(t, recordsPerRequest+9, spoilAfter, c.spoil)
				testkit.WantError(t, err, c.words)
				if journal != "" {
					t.Errorf("it gave %d bytes to save", len(journal))
				}
			}
		})
	}
}
