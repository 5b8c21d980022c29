package kitchenpage

import (
	"cmp"
	"errors"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/page"
	"github.com/tizon-mcp/tizon/ui/internal/play"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// pairing trades the code of a pairing link for a key of this device's own.
type pairing struct {
	app  *restaurant.App
	page *page.Page

	redeeming bool
	offer     *pairingOffer
	err       error
}

// A pairingOffer is a link's code that waits for an answer, because using it would
// replace a credential that may still work.
type pairingOffer struct {
	code       string
	connection *app.Connection
}

// followLink takes a pairing code out of the address, if it holds one, and
// redeems it in the background. The history entry is replaced, so neither a reload nor
// going back finds the code again.
func (p *pairing) followLink() {
	code, isLink := strings.CutPrefix("#"+p.app.Fragment(), protocol.PairingFragment)
	if !isLink {
		return
	}
	c := p.app.Connection
	p.app.SetFragment(cmp.Or(p.app.Screen, play.ScreenID))
	if p.redeeming {
		return
	}
	// The code goes only to the kitchen that the link names, which is not one still on offer.
	if p.app.AcceptOffer != nil || c.Client.Server.InTab() || !c.Client.Server.HasRoutes() {
		p.err = errors.New(text.T(
			"Esta página no está conectada a la cocina del enlace. Conéctala y abre el enlace otra vez.",
			"This page is not connected to the link's kitchen. Connect it, and open the link again."))
		return
	}
	p.redeeming, p.err, p.offer = true, nil, nil
	p.app.Go(func() {
		if mayHaveAccess(c) {
			p.redeeming, p.offer = false, &pairingOffer{code, c}
		} else {
			p.pair(c, code)
		}
	})
}

// mayHaveAccess tries the kept credential, and is false only if there is none or the kitchen refuses it.
func mayHaveAccess(c *app.Connection) bool {
	return c.Client.HasToken() && (c.Monitor.Refresh() || !c.Client.ShutOut)
}

// pair keeps the connection, so every screen keeps what was typed in it.
func (p *pairing) pair(c *app.Connection, code string) {
	key, err := c.Client.Pair(code)
	if err == nil && !c.Client.Closed() {
		p.app.SetToken(key.Secret)
		c.Monitor.Reread()
		p.openAt(key.Screen)
		p.app.Notify(text.F("Este equipo quedó emparejado: %s · %s.", "This device is now paired: %s · %s.", key.Name, kit.RoleName(key.Role)))
	}
	p.redeeming, p.err = false, err
}

func (p *pairing) accept() {
	if offer := p.offer; offer != nil {
		p.redeeming, p.offer = true, nil
		p.app.Go(func() { p.pair(offer.connection, offer.code) })
	}
}

func (p *pairing) cover() g.Node {
	return g.If(p.redeeming, h.Div(h.ID("banners"), h.Aria("live", "polite"), kit.Banner("pairing", "info", kit.T("Emparejando este equipo…", "Pairing this device…"))))
}

func (p *pairing) dialog() g.Node {
	if p.offer != nil {
		return p.offerDialog()
	}
	return g.Iff(p.err != nil, p.errorDialog)
}

func (p *pairing) offerDialog() g.Node {
	offer, decline := p.offer, func() { p.offer = nil }
	held := text.T("Este navegador ya guarda un token o una llave de esta cocina.", "This browser already keeps a token or a key of this kitchen.")
	if offer.connection.Loaded() {
		held = text.F("Este navegador ya tiene acceso, con el rol «%s».", "This browser already has access, with the role “%s”.", kit.RoleName(offer.connection.Client.Role))
	}
	return kit.Dialog(text.T("¿Emparejar este navegador?", "Pair this browser?"), decline, h.ID("pairing-offer"),
		h.P(h.Class("dialog-lead"), h.TabIndex("-1"), h.AutoFocus(), h.Strong(g.Text(held+" ")),
			kit.T("Si lo emparejas, olvida lo que guardaba y usa la llave del enlace.", "If you pair it, it forgets what it kept and uses the link's key.")),
		h.P(h.Class("muted"), kit.T("El enlace sirve una sola vez. Si es para otro equipo, ábrelo en ese.", "The link works once. If it is for another device, open it there.")),
		h.Div(h.Class("row end"),
			kit.Button("pairing-accept", p.accept, kit.T("Emparejar", "Pair")),
			kit.Button("pairing-decline primary", decline, kit.T("Conservar mi acceso", "Keep my access"))))
}

// openAt shows an [app.Place]. One that this page does not know leaves it where it is.
func (p *pairing) openAt(place string) {
	id, station := app.SplitPlace(place)
	screen, found := p.page.Screen(id)
	if !found {
		return
	}
	if screen.Preset != nil {
		screen.Preset(station)
	}
	p.app.SetFragment(id)
	p.page.Navigate()
}

func (p *pairing) errorDialog() g.Node {
	dismiss := func() { p.err = nil }
	return kit.Dialog(text.T("No se pudo emparejar", "Pairing failed"), dismiss, h.ID("pairing-failed"), kit.Problem(p.err),
		g.If(p.app.Client.HasToken() && !p.app.Client.ShutOut, h.P(kit.T("Este equipo conserva el acceso que ya tenía.", "This device keeps the access that it had."))),
		h.Div(h.Class("row end"), kit.Button("", dismiss, kit.T("Cerrar", "Close"))))
}
