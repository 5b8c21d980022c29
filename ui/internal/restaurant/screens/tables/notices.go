package tables

import (
	"fmt"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/order"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// noticesDrawn bounds the losses on the page. The rest are counted, and take the place
// of those that are dismissed.
const noticesDrawn = 12

// foot is what stays at the bottom of the screen: the notices, and under them the
// buttons. There a new notice is in view wherever the page is scrolled, and moves no table.
func (s *screen) foot(buttons ...g.Node) g.Node {
	return h.Div(h.Class("tables-foot"), s.notices(), h.Div(h.Class("tables-bar"), g.Group(buttons)))
}

func (s *screen) notices() g.Node {
	losses, doubts := s.news.losses(), s.doubts()
	if len(losses)+len(doubts) == 0 {
		return nil
	}
	title := text.Count(len(losses)+len(doubts), text.T("aviso", "notice"), text.T("avisos", "notices"))
	return h.Section(h.Class("tables-notices"), h.Aria("label", title),
		g.If(len(losses)+len(doubts) > 1, h.H3(g.Text(title))),
		h.Div(h.Class("tables-notice-list"), g.Map(doubts, s.doubtNotice), g.Map(losses[:min(len(losses), noticesDrawn)], s.lossNotice)))
}

func (s *screen) lossNotice(l loss) g.Node {
	t := l.ticket
	row := func(verb string, lines []wire.Line, reason, by string) g.Node {
		return h.P(h.Strong(g.Text(verb)), kit.Typed(widget.FirstOf(lines, len(lines), widget.PortionsOf)),
			g.Text(" · "), widget.ReasonText(reason), g.If(by != "", kit.Typed(" ("+by+")")))
	}
	folio := strconv.Itoa(t.Folio)
	dismiss := s.app.Tap(restaurant.Named("notice of "+folio), fmt.Sprint(l.voids, len(l.cancelled)), func() { s.news.dismiss(l) })
	return h.Div(h.Class("tables-notice bad"), dom.Key(folio), h.Data("notice", folio), h.Role("alert"),
		h.Div(noticeHeading(t.Table, t.Folio),
			g.If(len(l.cancelled) > 0, row(text.T("Cancelada: ", "Cancelled: "), l.cancelled, t.Reason, t.CancelledBy)),
			g.Map(l.voids, func(i int) g.Node {
				v := t.Voided[i]
				return row(text.T("Anulado: ", "Voided: "), []wire.Line{v.Line}, v.Reason, v.By)
			})),
		h.Button(h.Type("button"), h.Class("tables-dismiss button"), dismiss, kit.T("Entendido", "Got it"), widget.Unseen(" "+widget.FolioName(t.Folio))))
}

// doubtNotice leads back to a void or a remake that the kitchen did not confirm.
func (s *screen) doubtNotice(a attempt) g.Node {
	review := func() {
		t, listed := s.app.Live.Board.Ticket(a.Folio)
		if !listed {
			t.Table = a.Table
		}
		s.open(t.Table)
		s.dialog = lineRef{s, a.Folio, a.Line, a.Name}.portionsDialog(a.Action)
	}
	return h.Div(h.Class("tables-notice warn"), dom.Key(a.Key), h.Role("alert"),
		h.Div(noticeHeading(a.Table, a.Folio),
			h.P(h.Strong(kit.T("Sin confirmar: ", "Unconfirmed: ")), g.Text(a.Action.words().verb+" "), kit.Typed(a.portions()))),
		h.Button(h.Type("button"), h.Class("tables-review button"), s.app.Tap(restaurant.Named(a.Key), "", review), kit.T("Revisar", "Review"), widget.Unseen(" "+widget.FolioName(a.Folio))))
}

func noticeHeading(table string, folio int) g.Node {
	return h.P(h.Class("tables-notice-where"), h.Strong(kit.Verbatim(), g.Text(restaurant.TableName(table))), g.Text(" · "+widget.FolioName(folio)))
}

// doubts returns the unconfirmed requests, but for those under way or in an open dialog.
func (s *screen) doubts() (doubts []attempt) {
	shown, _ := s.dialog.(*portionsDialog)
	for _, a := range s.attempts.all() {
		if !s.app.Pending(a.subject()) && !s.app.ReadOnly() && (shown == nil || shown.sent.Key != a.Key) {
			doubts = append(doubts, a)
		}
	}
	return doubts
}

// headline sums the losses up for the order form, which names the latest ticket's.
func (s *screen) headline() order.Headline {
	losses := s.news.losses()
	if len(losses) == 0 {
		return order.Headline{}
	}
	l := losses[len(losses)-1]
	what, reason := l.summary()
	return order.Headline{Count: len(losses), Table: l.ticket.Table, What: what, Reason: reason}
}

// summary says in a word what happened last, and why.
func (l loss) summary() (what, reason string) {
	if len(l.cancelled) > 0 {
		return restaurant.StateName(wire.Cancelled), l.ticket.Reason
	}
	return text.T("Anulado", "Voided"), l.ticket.Voided[l.voids[len(l.voids)-1]].Reason
}
