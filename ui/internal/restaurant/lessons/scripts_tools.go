package lessons

import (
	"slices"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

const (
	advance = "avanzar_pedido"
	mark    = "marcar_disponibilidad"
)

func teachDiscovery(r *run) {
	r.call("discover", succeeds, "server/discover", nil)
	r.call("list", succeeds, "tools/list", nil)
}

func teachIdempotence(r *run) {
	at := slices.IndexFunc(r.board().Menu, func(d wire.Dish) bool { return d.Available })
	if at < 0 {
		r.Stop(unsuitableMenu)
		return
	}
	d := r.board().Menu[at]
	sellOut := frames.Object{member("platillo", d.ID), member("disponible", false)}
	defer r.restockIfStopped(d, r.tool("sold out", leaves(wire.SoldOut), mark, sellOut...))
	repeated := r.tool("repeated", changesNothing, mark, sellOut...)
	r.tool("restocked", leaves(wire.Available), mark, restocking(d)...)
	r.ReturnTo(repeated)
}

// restocking is the arguments that put a dish back on sale, with the count that it had.
func restocking(d wire.Dish) frames.Object {
	arguments := frames.Object{member("platillo", d.ID), member("disponible", true)}
	if d.Left != nil {
		arguments = append(arguments, member("quedan", *d.Left))
	}
	return arguments
}

// restockIfStopped puts a dish back on sale when the lesson sent the call that sells
// it out, and then stopped early.
func (r *run) restockIfStopped(d wire.Dish, soldOut *frames.Exchange) {
	if r.Going() || !soldOut.IsMCP() {
		return
	}
	c := r.client
	if c.Closed() { // the page has gone to another server
		c = client.New(r.Platform, c.Server)
		defer c.Close()
	}
	if c.Tool(mark, restocking(d)) != nil {
		r.Problem = notRestocked
	}
}

func teachRetry(r *run) {
	folio := member("folio", r.ticket(unstarted).Folio)
	r.tool("started", leaves(wire.Preparing), advance, folio)
	r.tool("doubled", leaves(wire.Ready), advance, folio)
	folio, from := member("folio", r.ticket(unstarted).Folio), member("desde", wire.Received)
	r.tool("guarded", leaves(wire.Preparing), advance, folio, from)
	r.tool("refused", isRefused, advance, folio, from)
}

func teachHeaders(r *run) {
	const reading = "resumen_del_turno"
	folio := member("folio", r.ticket(anyTicket).Folio)
	r.tool("agree", succeeds, reading)
	disguised := frames.Modern.Call(r.client.NextID(), "tools/call", frames.ToolParams(advance, frames.Object{folio}))
	disguised.Headers = disguised.Headers.With("Mcp-Name", reading)
	r.send("disagree", func(e *frames.Exchange) bool { return e.Answer.Code == frames.HeaderMismatch }, disguised)
}
