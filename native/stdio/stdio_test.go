package stdio

import (
	"bufio"
	"context"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/native/hold"
)

func TestASubscriptionHearsOtherProcessesAndNeverHoldsUpTheEnd(t *testing.T) {
	for _, ending := range []string{"stdin closes", "a signal", "stdin closes, and nobody reads"} {
		synctest.Test(t, func(t *testing.T) {
			store := journal.NewMemory()
			testkit.NoError(t, demo.Seed(t.Context(), store, time.Now(), kitchen.Settings{}))
			k := testkit.Must(kitchen.Open(t.Context(), store, kitchen.Options{}))
			otherProcess := testkit.Must(kitchen.Open(t.Context(), store, kitchen.Options{}))

			ctx, signal := context.WithCancel(t.Context())
			defer signal()
			in, stdin := io.Pipe()
			stdout, out := io.Pipe()
			ended, lines := make(chan error), bufio.NewReader(stdout)
			s := api.Service(k, api.Options{})
			s.Shared = true
			go func() { ended <- Serve(ctx, in, out, s.MCP(lang.Spanish), hold.New(s)) }()
			next := func() string { return testkit.Must(lines.ReadString('\n')) }

			testkit.Must(io.WriteString(stdin, testkit.Listen(wire.BoardURI)+"\n"))
			testkit.Says(t, next(), "acknowledged")
			// Neither names this subscription.
			testkit.Must(io.WriteString(stdin, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`+"\n"+
				`{"jsonrpc":"2.0","method":"notifications/cancelled"}`+"\n"))
			testkit.Must(otherProcess.Advance(t.Context(), kitchen.Selection{Folio: 104}))
			testkit.Says(t, next(), "resources/updated")

			switch ending {
			case "stdin closes":
				testkit.NoError(t, stdin.Close())
				testkit.Says(t, next(), `"id":"oigo","result"`)
			case "a signal":
				signal()
				testkit.Says(t, next(), `"id":"oigo","result"`)
			default:
				testkit.Must(otherProcess.Advance(t.Context(), kitchen.Selection{Folio: 104}))
				time.Sleep(time.Second) // on the test's clock, until stdout is stuck
				testkit.NoError(t, stdin.Close())
			}
			testkit.NoError(t, <-ended)

			_, _ = stdin.Close(), stdout.Close()
			time.Sleep(time.Second) // for the poller to notice
		})
	}
}
