package cli

import (
	"context"
	"log/slog"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/native/serve"
)

type serveCommand struct {
	Addr   string       `default:"127.0.0.1:3000" placeholder:"HOST:PORT" help:"Where to listen (default: 127.0.0.1:3000)."`
	Flags  kitchenFlags `embed:""`
	Access accessFlags  `embed:""`
}

func (c *serveCommand) Run(ctx context.Context, log *slog.Logger) error {
	plan, err := c.Flags.plan()
	if err != nil {
		return err
	}
	web, err := c.Access.planHTTP(c.Addr, plan)
	if err != nil {
		return err
	}
	listener, err := web.address.Listen("--addr")
	if err != nil {
		return err
	}
	defer listener.Close()

	return plan.run(ctx, log, func(k *kitchen.Kitchen) error {
		url := serve.URL(listener)
		log.Info("serving; Ctrl+C stops", "url", url, "mcp", url+"/api/mcp", "demo", plan.Demo, "stored", plan.DB != "", "guarded", web.access.Token != "")
		defer log.Info("stopped")
		return web.server(k, plan, log).Serve(ctx, listener)
	})
}
