package kitchen_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A restore writes about itself into records, and a backup leaves that out. So only the
// store shows it, and later releases must go on reading exactly this.
func TestWhatARestoreAddsToTheStore(t *testing.T) {
	const part = `{"seq":1,"at":0,"kind":"key_issued","version":1,"data":{"key":{"id":"a","name":"Barra","role":"service","seal":"s","created":"1970-01-01T00:00:00Z"}}}`
	const want = `1 settings_changed {"zone":"Asia/Tokyo","cutoff":"04:00","currency":"MXN"}
2 settings_changed {"zone":"America/Mexico_City","cutoff":"04:00","currency":"MXN","restore_follows":true}
3 key_issued {"restore":{"stored":1,"total":3},"key":{"id":"a","name":"Barra","role":"service","seal":"s","created":"1970-01-01T00:00:00Z"}}
4 keys_suspended {"restore":{"stored":1,"total":3}}
5 restore_ended {"restore":{"stored":1,"total":1}}
`
	ctx, store := t.Context(), journal.NewMemory()
	k := testkit.Must(kitchen.Open(ctx, store, kitchen.Options{Now: func() time.Time { return time.Unix(60, 0) }}))
	testkit.Must(k.Configure(ctx, kitchen.Settings{Zone: "Asia/Tokyo"}))
	same(t, "the part", testkit.Must(k.Journal.Restore(ctx, strings.NewReader(part), journal.RestoreOptions{Total: 3})), journal.Restored{Records: 1, Missing: 2, Suspended: 1})
	same(t, "the end", testkit.Must(k.Journal.EndRestore(ctx, false)), journal.Restored{Missing: 2, Suspended: 1})

	var got strings.Builder
	for _, r := range testkit.Must(store.Read(ctx, 0, 10)) {
		fmt.Fprintln(&got, r.Seq, r.Kind, string(r.Data))
	}
	same(t, "records", got.String(), want)
}
