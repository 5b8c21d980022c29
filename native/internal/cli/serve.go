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
	http, err := c.Access.plan(c.Addr, plan)
	if err != nil {
		return err
	}
	listener, err := http.Address.Listen("--addr")
	if err != nil {
		return err
	}
	defer listener.Close()

	return plan.run(ctx, log, func(k *kitchen.Kitchen) error {
		url := serve.URL(listener)
		log.Info("serving; Ctrl+C stops", "url", url, "mcp", url+"/api/mcp", "demo", plan.Demo, "stored", plan.DB != "", "guarded", http.Access.Token != "")
		defer log.Info("stopped")
		return plan.httpServer(k, plan.service(k, log), http).Serve(ctx, listener)
	})
}
