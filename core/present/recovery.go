package present

import (
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func recovery(r kitchen.Recovery) wire.Recovery {
	var shown wire.Recovery
	if r.IsRestoring() {
		shown.Restoring = &wire.Restoring{Records: r.Restored, Total: r.Total}
	}
	if loss := r.Loss; loss != nil {
		shown.Loss = &wire.Loss{Noticed: loss.Noticed, Version: loss.Version, MaybeMore: loss.MaybeMore,
			Tickets: Each(loss.Tickets, func(t kitchen.LostTicket) wire.LostTicket { return wire.LostTicket(t) })}
	}
	return shown
}
