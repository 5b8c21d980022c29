package board

import (
	"maps"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const foliosPerBlock = 100

// overflowCache keeps the tickets without a card in blocks of folios, so that a
// change to one of two thousand renders and patches only its block.
type overflowCache struct {
	board  *wire.Board
	folio  int
	blocks map[int]folioBlock
}

type folioBlock struct {
	tickets []folioState
	view    g.Node
}

type folioState struct {
	folio int
	state string
}

// view lists, collapsed, the open tickets that have no card. The marked one always has.
func (cache *overflowCache) view(b *wire.Board, folio int) g.Node {
	if len(b.Open) <= maxCards {
		return nil
	}
	if cache.board != b || cache.folio != folio {
		*cache = overflowCache{b, folio, folioBlocks(b.Open[maxCards:], folio, cache.blocks)}
	}
	return h.Details(h.Class("board-group"),
		h.Summary(h.Class("eyebrow"), g.Text(text.F("Menos urgentes (%d)", "Less urgent (%d)", len(b.Open)-maxCards))),
		g.Map(slices.Sorted(maps.Keys(cache.blocks)), func(n int) g.Node { return cache.blocks[n].view }))
}

func folioBlocks(tickets []wire.Ticket, except int, previous map[int]folioBlock) map[int]folioBlock {
	blocks := map[int]folioBlock{}
	for _, t := range tickets {
		if n := t.Folio / foliosPerBlock; t.Folio != except {
			blocks[n] = folioBlock{tickets: append(blocks[n].tickets, folioState{t.Folio, t.State})}
		}
	}
	for n, block := range blocks {
		block.view = previous[n].view
		if !slices.Equal(block.tickets, previous[n].tickets) {
			block.view = dom.Static(h.Ul(h.Class("chips"), dom.Key(strconv.Itoa(n)), g.Map(block.tickets, func(t folioState) g.Node {
				return h.Li(ticketHooks(t.folio, t.state), g.Text("#"+strconv.Itoa(t.folio)))
			})))
		}
		blocks[n] = block
	}
	return blocks
}
