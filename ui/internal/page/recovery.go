package page

import (
	"fmt"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// kitchenBanners say, on every screen, that the kitchen is not all that it seems:
// it is not kept, it is half restored, or it has lost changes.
func (p *Page) kitchenBanners() g.Node {
	b := p.app.Live.Board
	if b == nil || p.app.Client.ShutOut {
		return nil
	}
	return g.Group{
		g.If(b.Temporary, banner("temporary", "warn", g.Group{
			h.Strong(kit.T("Esta cocina no se guarda. ", "This kitchen is not kept. ")),
			kit.T("Todo se pierde al detener el servidor.", "Everything is lost when the server stops.")})),
		p.restoringBanner(b.Restoring),
		p.lossBanner(b.Loss),
	}
}

func (p *Page) restoringBanner(progress *wire.Restoring) g.Node {
	if progress == nil {
		return nil
	}
	show := func() {
		p.app.SetFragment("ajustes")
		p.Navigate()
		p.app.Platform.Reveal("#setup-restore")
	}
	return banner("restoring", "bad", g.Group{
		h.Strong(kit.T("La restauración no ha terminado. ", "The restore is not finished. ")),
		g.Text(text.F("La cocina tiene %d de %d registros, y aún no toma pedidos.", "The kitchen has %d of %d records, and takes no orders yet.",
			progress.Records, progress.Total))},
		g.If(p.app.May(protocol.Owner), kit.Button("small", show, kit.T("Terminarla", "Finish it"))))
}

// lossBanner stays on each device until someone there dismisses it. Another loss brings it back.
func (p *Page) lossBanner(loss *wire.Loss) g.Node {
	if loss == nil {
		return nil
	}
	key, identity := "loss-seen:"+p.app.Client.Server.Base, fmt.Sprint(loss.Version, "@", loss.Noticed.UnixMilli())
	if p.app.Platform.Load(key) == identity {
		return nil
	}
	var whole, changed []wire.LostTicket
	for _, t := range loss.Tickets {
		if t.OnlyChanges {
			changed = append(changed, t)
		} else {
			whole = append(whole, t)
		}
	}
	return banner("loss", "bad", g.Group{
		h.TabIndex("0"), // a long list scrolls
		h.Strong(g.Text(text.F("La base de datos perdió sus últimos cambios (se notó a las %s). ", "The database lost its latest changes (noticed at %s). ", p.app.Clock(loss.Noticed)))),
		p.lostTickets(text.T("Comandas perdidas: ", "Lost tickets: "), whole),
		p.lostTickets(text.T("Comandas que perdieron cambios: ", "Tickets that lost changes: "), changed),
		g.If(loss.MaybeMore, kit.T("Puede haber más. ", "There may be more. ")),
		kit.T("Revisa también la carta y los agotados.", "Check the menu and what is sold out, too.")},
		kit.Button("small", func() { p.app.Platform.Store(key, identity) }, h.ID("dismiss-loss"), kit.T("Entendido", "Got it")))
}

// lostTickets names each one with its table and time, as in "#8 (Mesa 4, 20:31)".
func (p *Page) lostTickets(label string, tickets []wire.LostTicket) g.Node {
	if len(tickets) == 0 {
		return nil
	}
	named := g.Group{g.Text(label)}
	for _, t := range tickets {
		named = append(named, kit.Typed(fmt.Sprintf("#%d (%s, %s)", t.Folio, kit.TableName(t.Table), p.app.Clock(t.Created))), g.Text(", "))
	}
	named[len(named)-1] = g.Text(". ")
	return named
}
