package order

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// A Headline sums up the cancellations and voids that wait on the tables' screen. It
// counts their tickets, and says what happened to one of them.
type Headline struct {
	Count               int
	Table, What, Reason string
}

// link leads to the notices. It lies over the form's heading, so that it moves no dish.
func (n Headline) link() g.Node {
	if n.Count == 0 {
		return nil
	}
	return h.A(h.Class("order-news bad"), h.Href("#mesas"), kit.Icon(kit.IconBan),
		h.Span(h.Role("alert"),
			h.Strong(kit.Typed(restaurant.TableName(n.Table)), g.Text(" · "+n.What), g.If(n.Count > 1, g.Text(text.F(" · y %d más", " · and %d more", n.Count-1)))),
			widget.ReasonText(n.Reason)),
		kit.Icon(kit.IconChevron))
}

// badge is the headline's count, for a link to the tables.
func (n Headline) badge() g.Node {
	return g.If(n.Count > 0, h.Span(h.Class("order-news-count"), widget.Number(n.Count), widget.Unseen(text.T(" con avisos", " with notices"))))
}
