package app

import (
	"context"

	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

// IsDemo reads a server's board once, without connecting to it, and reports
// whether it is a demo's. A server that refuses or does not answer is not one.
func (a *App) IsDemo(s Server) bool {
	c := &Connection{Server: s, app: a, ctx: context.Background()}
	response, err := c.Fetch(wire.Request{Method: "GET", Path: "api/tablero"})
	if err != nil || response.Status != 200 {
		return false
	}
	b, err := board.Decode(response.Body, c.Breather())
	return err == nil && b.Demo
}
