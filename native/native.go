// Package native runs a service as an ordinary process: on stdio here, and over HTTP in package
// serve. Like the other packages beside it, it knows nothing of the kitchen. Tizón's own command
// and stores are under cmd and internal.
package native

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/native/hold"
	"github.com/tizon-mcp/tizon/native/serve"
	"github.com/tizon-mcp/tizon/native/stdio"
)

// Stdio speaks MCP on stdin and stdout, until stdin or ctx ends. If watcher is not nil, it serves
// the same service over HTTP meanwhile, and its playground shows this client's frames.
func Stdio(ctx context.Context, s service.Service, watcher *serve.Server) error {
	endpoint := s.MCP(s.Language)
	if watcher == nil {
		return stdio.Serve(ctx, os.Stdin, os.Stdout, endpoint, hold.New(s))
	}
	endpoint.Tap = watcher.Traffic
	defer watcher.ServeInBackground(ctx)()
	return stdio.Serve(ctx, os.Stdin, os.Stdout, endpoint, watcher.Holder)
}

// UntilSignal returns a context that ends at Ctrl+C, SIGTERM or SIGHUP, so that a server can
// finish the calls under way. A second Ctrl+C or SIGTERM ends the process at once.
func UntilSignal(ctx context.Context) (_ context.Context, release func()) {
	signal.Ignore(syscall.SIGPIPE) // an MCP host that closes stderr still wants its replies
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	if signal.Ignored(syscall.SIGHUP) { // as under nohup
		return ctx, stop
	}
	// A closing terminal may send SIGHUP twice, so a second one is not fatal.
	ctx, stopOnHangUp := signal.NotifyContext(ctx, syscall.SIGHUP)
	return ctx, func() {
		stopOnHangUp()
		stop()
	}
}
