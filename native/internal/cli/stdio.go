package cli

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/surface"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/native/collector"
	"github.com/tizon-mcp/tizon/native/hold"
	"github.com/tizon-mcp/tizon/native/serve"
	"github.com/tizon-mcp/tizon/native/stdio"
)

const terminalGreeting = `Tizón is waiting for an MCP client to write JSON-RPC to its stdin. Ctrl+C stops it.

  To see the playground:   tizon serve
  To connect Claude Code:  tizon config claude-code
  For everything else:     tizon --help
`

type stdioCommand struct {
	Watch  string       `placeholder:"HOST:PORT" help:"Also serve the playground here, on the same kitchen, showing this client's frames."`
	Flags  kitchenFlags `embed:""`
	Access accessFlags  `embed:""`
}

// plan checks the flags. The HTTP plan is nil without --watch.
func (c *stdioCommand) plan() (kitchenPlan, *httpPlan, error) {
	plan, err := c.Flags.plan()
	if err != nil || c.Watch == "" {
		return plan, nil, err
	}
	web, err := c.Access.planHTTP(c.Watch, plan)
	return plan, &web, err
}

func (c *stdioCommand) Run(ctx context.Context, log *slog.Logger) error {
	collector.Pace(collector.Stdio)
	plan, web, err := c.plan()
	if err != nil {
		return err
	}
	return plan.run(ctx, log, func(k *kitchen.Kitchen) error {
		if term.IsTerminal(int(os.Stdin.Fd())) {
			fmt.Fprint(os.Stderr, terminalGreeting)
		}
		endpoint, holder := surface.Endpoint(k, surface.Variant{Language: lang.Spanish, NoApp: plan.NoApp}, log), hold.New(k, plan.DB != "")
		if web != nil {
			server := web.server(k, plan, log)
			endpoint.Tap, server.Holder = server.Traffic, holder
			defer watch(ctx, server, web.address, log)()
		}
		return stdio.Serve(ctx, os.Stdin, os.Stdout, endpoint, holder)
	})
}

// watch serves the playground beside the conversation, until the function that
// it returns is called. Nothing that goes wrong here ends the conversation. A
// taken port is tried again, since hosts start the next server before the last
// has gone.
func watch(ctx context.Context, server serve.Server, address serve.Address, log *slog.Logger) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	listener, err := address.Listen("--watch")
	if err != nil {
		log.Warn("MCP goes on without the playground, which starts once its address is free", "error", err)
	}
	var running sync.WaitGroup
	running.Go(func() {
		for err != nil {
			select {
			case <-ctx.Done():
				return
			case <-time.After(2 * time.Second):
				listener, err = address.Listen("--watch")
			}
		}
		log.Info("watching", "url", serve.URL(listener))
		if err := server.Serve(ctx, listener); err != nil {
			log.Error("the playground stopped; MCP goes on", "error", err)
		}
	})
	return func() {
		cancel()
		running.Wait()
	}
}
