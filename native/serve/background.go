package serve

import (
	"context"
	"sync"
	"time"
)

// ServeInBackground is for --watch. It serves at the plan's address until the function that it
// returns is called, and only logs a failure. A port that is taken is tried again, because MCP
// hosts start the next copy of a server before the last one has gone.
func (s *Server) ServeInBackground(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	log := s.Service.Logger()
	listener, err := s.Address.Listen("--watch")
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
				listener, err = s.Address.Listen("--watch")
			}
		}
		log.Info("watching", "url", URL(listener))
		if err := s.Serve(ctx, listener); err != nil {
			log.Error("the playground stopped; MCP goes on", "error", err)
		}
	})
	return func() {
		cancel()
		running.Wait()
	}
}
