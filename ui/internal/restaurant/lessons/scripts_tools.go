package lessons

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/course"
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

func teachError(r *run) {
	// On a full board the refusal lists only the folios nearest to the one asked for.
	newest := 0
	for _, t := range r.board().Open {
		newest = max(newest, t.Folio)
	}
	folio := r.ticket(func(t wire.Ticket) bool { return t.Folio == newest }).Folio
	listsIt := func(e *frames.Exchange) bool {
		return isRefused(e) && strings.Contains(e.Answer.Text, strconv.Itoa(folio))
	}
	r.tool("invented", listsIt, advance, member("folio", folio+9000))
	r.tool("corrected", succeeds, advance, member("folio", folio))
}

func teachIdempotence(r *run) {
	at := slices.IndexFunc(r.board().Menu, canBeRestocked)
	if at < 0 {
		r.Stop(unsuitableMenu)
		return
	}
	id := r.board().Menu[at].ID
	dish := member("platillo", id)
	defer r.restockIfStopped(id, r.tool("sold out", leaves(wire.SoldOut), mark, dish, member("disponible", false)))
	repeated := r.tool("repeated", changesNothing, mark, dish, member("disponible", false))
	r.tool("restocked", leaves(wire.Available), mark, dish, member("disponible", true))
	r.ReturnTo(repeated)
}

// canBeRestocked reports whether selling a dish out and restocking it leaves it as it
// was. A counted dish would lose its count.
func canBeRestocked(d wire.Dish) bool { return d.Available && d.Left == nil }

// restockIfStopped puts a dish back on sale when the lesson sent the call that sells
// it out, and then stopped early.
func (r *run) restockIfStopped(id string, soldOut *frames.Exchange) {
	if r.Going() || !soldOut.IsMCP() {
		return
	}
	c := r.client
	if c.Closed() { // the page has gone to another server
		c = client.New(r.Platform, c.Server)
		defer c.Close()
	}
	if c.Tool(mark, frames.Object{member("platillo", id), member("disponible", true)}) != nil {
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

func teachSizes(r *run) {
	r.ticket(anyTicket)
	r.send("json", succeeds, frames.Request{Method: "GET", Path: "api/tablero"})
	r.tool("text", func(e *frames.Exchange) bool {
		asJSON, asText := measureTickets(r.board(), e.Answer.Text)
		r.Sizes = []course.Size{{Label: jsonLabel, Bytes: asJSON}, {Label: textLabel, Bytes: asText}}
		return asText < asJSON
	}, "pedidos_activos")
}

// measureTickets returns the bytes of the same tickets on the board and in the text
// of pedidos_activos. On a full board that text shortens some tickets and omits
// others, so only those that it gives with every line are counted.
func measureTickets(b *wire.Board, answer string) (asJSON, asText int) {
	for _, entry := range strings.Split(answer, "\n#")[1:] {
		number, _, _ := strings.Cut(entry, " ")
		folio, _ := strconv.Atoi(number) // 0, which no ticket has, if it is not a number
		t, found := b.Ticket(folio)
		if found && strings.Count(entry, " × ") >= len(t.Lines) {
			asJSON += len(frames.JSON(t))
			asText += len("#" + entry)
		}
	}
	return asJSON, asText
}

func teachStation(r *run) {
	even := func(t wire.Ticket) bool { return len(t.Parts) > 1 && t.State != wire.Ready && movesAsOne(t) }
	t := r.ticket(even)
	if !even(t) {
		r.Stop(unsuitableMenu)
		return
	}
	folio, station := member("folio", t.Folio), member("estacion", t.Parts[len(t.Parts)-1].Station)
	if t.State == wire.Received {
		r.tool("started", leaves(wire.Preparing), advance, folio, station, member("desde", wire.Received))
	}
	finished := r.tool("finished", leaves(wire.Ready), advance, folio, station, member("desde", wire.Preparing))
	r.tool("read", func(e *frames.Exchange) bool {
		now, _ := r.board().Ticket(t.Folio)
		return now.State == wire.Preparing && strings.Contains(e.Answer.Text, "#"+strconv.Itoa(t.Folio)+" ")
	}, "pedidos_activos", member("mesa", t.Table))
	r.ReturnTo(finished)
}
