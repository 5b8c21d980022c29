package kitchenpage

import (
	"fmt"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// recovery warns, on every screen, of a kitchen that is not kept, is half restored, or
// has lost changes.
type recovery struct {
	app *restaurant.App
}

func (r recovery) banners() g.Node {
	b := r.app.Live.Board
	if b == nil || r.app.Client.ShutOut {
		return nil
	}
	return g.Group{
		g.If(b.Temporary, kit.Banner("temporary", "warn", g.Group{
			h.Strong(kit.T("Esta cocina no se guarda. ", "This kitchen is not kept. ")),
			kit.T("Todo se pierde al detener el servidor.", "Everything is lost when the server stops.")})),
		r.restoringBanner(b.Restoring),
		r.lossBanner(b.Loss),
	}
}

func (r recovery) restoringBanner(progress *wire.Restoring) g.Node {
	if progress == nil {
		return nil
	}
	show := func() {
		r.app.SetFragment("ajustes")
		r.app.Navigate()
		r.app.Platform.Reveal("#setup-restore")
	}
	return kit.Banner("restoring", "bad", g.Group{
		h.Strong(kit.T("La restauración no ha terminado. ", "The restore is not finished. ")),
		g.Text(text.F("La cocina tiene %d de %d registros, y aún no toma pedidos.", "The kitchen has %d of %d records, and takes no orders yet.",
			progress.Records, progress.Total))},
		g.If(r.app.May(protocol.Owner), kit.Button("small", show, kit.T("Terminarla", "Finish it"))))
}

// lossBanner stays on each device until someone there dismisses it. Another loss brings it back.
func (r recovery) lossBanner(loss *wire.Loss) g.Node {
	if loss == nil {
		return nil
	}
	key, identity := "loss-seen:"+r.app.Client.Server.Base, fmt.Sprint(loss.Version, "@", loss.Noticed.UnixMilli())
	if r.app.Platform.Load(key) == identity {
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
	return kit.Banner("loss", "bad", g.Group{
		h.TabIndex("0"), // a long list scrolls
		h.Strong(g.Text(text.F("La base de datos perdió sus últimos cambios (se notó a las %s). ", "The database lost its latest changes (noticed at %s). ", r.app.Clock(loss.Noticed)))),
		r.lostTickets(text.T("Comandas perdidas: ", "Lost tickets: "), whole),
		r.lostTickets(text.T("Comandas que perdieron cambios: ", "Tickets that lost changes: "), changed),
		g.If(loss.MaybeMore, kit.T("Puede haber más. ", "There may be more. ")),
		kit.T("Revisa también la carta y los agotados.", "Check the menu and what is sold out, too.")},
		kit.Button("small", func() { r.app.Platform.Store(key, identity) }, h.ID("dismiss-loss"), kit.T("Entendido", "Got it")))
}

// lostTickets names each one with its table and time, as in "#8 (Mesa 4, 20:31)".
func (r recovery) lostTickets(label string, tickets []wire.LostTicket) g.Node {
	if len(tickets) == 0 {
		return nil
	}
	named := g.Group{g.Text(label)}
	for _, t := range tickets {
		named = append(named, kit.Typed(fmt.Sprintf("#%d (%s, %s)", t.Folio, restaurant.TableName(t.Table), r.app.Clock(t.Created))), g.Text(", "))
	}
	named[len(named)-1] = g.Text(". ")
	return named
}
