package cli

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"golang.org/x/term"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/native"
	"github.com/tizon-mcp/tizon/native/collector"
	"github.com/tizon-mcp/tizon/native/serve"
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
func (c *stdioCommand) plan() (kitchenPlan, *serve.Plan, error) {
	plan, err := c.Flags.plan()
	if err != nil || c.Watch == "" {
		return plan, nil, err
	}
	http, err := c.Access.plan(c.Watch, plan)
	return plan, &http, err
}

func (c *stdioCommand) Run(ctx context.Context, log *slog.Logger) error {
	collector.Pace(collector.Stdio)
	plan, http, err := c.plan()
	if err != nil {
		return err
	}
	return plan.run(ctx, log, func(k *kitchen.Kitchen) error {
		if term.IsTerminal(int(os.Stdin.Fd())) {
			fmt.Fprint(os.Stderr, terminalGreeting)
		}
		s := plan.service(k, log)
		if http == nil {
			return native.Stdio(ctx, s, nil)
		}
		return native.Stdio(ctx, s, plan.httpServer(k, s, *http))
	})
}
