package page

import (
	"errors"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// followPairingLink takes a pairing code out of the address, if it holds one, and
// redeems it in the background. The history entry is replaced, so neither a reload nor
// going back finds the code again.
func (p *Page) followPairingLink() {
	code, isLink := strings.CutPrefix("#"+p.app.Fragment(), protocol.PairingFragment)
	if !isLink {
		return
	}
	a, c := p.app, p.app.Client
	p.app.SetFragment(p.screens[0].ID)
	if p.pairing {
		return
	}
	// The code goes only to the kitchen that the link names, which is not one still on offer.
	if p.offered != nil || c.Server.InTab() || !c.Server.HasBoard() {
		p.pairingError = errors.New(text.T(
			"Esta página no está conectada a la cocina del enlace. Conéctala y abre el enlace otra vez.",
			"This page is not connected to the link's kitchen. Connect it, and open the link again."))
		return
	}
	p.pairing, p.pairingError = true, nil
	a.Go(func() {
		key, err := c.Pair(code)
		p.pairing, p.pairingError = false, err
		if err == nil && !c.Closed() {
			a.Connect(c.Server) // nothing that was read with the old credential stays
			p.openAt(key.Screen)
			a.Notify(text.F("Este equipo quedó emparejado: %s · %s.", "This device is now paired: %s · %s.", key.Name, kit.RoleName(key.Role)))
		}
	})
}

// openAt shows an [app.Place]. One that this page does not know leaves it where it is.
func (p *Page) openAt(place string) {
	id, station := app.SplitPlace(place)
	at := slices.IndexFunc(p.screens, func(s app.Screen) bool { return s.ID == id })
	if at < 0 {
		return
	}
	if show := p.screens[at].ShowStation; show != nil {
		show(station)
	}
	p.app.SetFragment(id)
	p.Navigate()
}

func (p *Page) pairingErrorDialog() g.Node {
	dismiss := func() { p.pairingError = nil }
	return kit.Dialog(text.T("No se pudo emparejar", "Pairing failed"), dismiss, h.ID("pairing-failed"), kit.Problem(p.pairingError),
		g.If(p.app.Client.HasToken() && !p.app.Client.ShutOut, h.P(kit.T("Este equipo conserva el acceso que ya tenía.", "This device keeps the access that it had."))),
		h.Div(h.Class("row end"), kit.Button("", dismiss, kit.T("Cerrar", "Close"))))
}

// shutOutWords says why the kitchen is out of sight.
func (p *Page) shutOutWords() string {
	if p.app.Client.HasToken() && p.tokenTypedBy != p.app.Connection {
		return text.T("Este equipo ya no tiene acceso: su llave se revocó, o cambió el token.",
			"This device no longer has access: its key was revoked, or the token changed.")
	}
	return text.T("Esta cocina pide un token.", "This kitchen asks for a token.")
}

func howToPair() g.Node {
	return kit.T("Para entrar, pide a quien administra la cocina que empareje este equipo desde Ajustes.",
		"To get in, ask whoever runs the kitchen to pair this device from Settings.")
}

// shutOutView stands for a screen. That keeps its state, so what was typed comes back with it.
func shutOutView() g.Node {
	return h.Div(h.ID("shut-out"), h.Class("work-empty"), kit.Icon(kit.IconKey), h.P(kit.T("Sin acceso a la cocina", "No access to the kitchen")), h.P(howToPair()))
}

func (p *Page) notAllowedView(s app.Screen) g.Node {
	return h.Div(h.ID("not-allowed"), h.Class("work-empty"), kit.Icon(kit.IconKey), h.P(g.Text(s.Title())), h.P(g.Text(p.notAllowed().Error())))
}

func (p *Page) notAllowed() error {
	return errors.New(text.F("Este equipo tiene el rol «%s», que no permite esto.", "This device has the role “%s”, which does not allow this.", kit.RoleName(p.app.Client.Role)))
}

// tokenDialog may open while someone is typing a note. Its field then does not take the
// focus, and neither does a button, which a space would press.
func (p *Page) tokenDialog() g.Node {
	c := p.app.Connection
	typed := p.tokenTypedBy == c
	interrupts := c.Live.Board != nil && !typed
	dismiss := func() { p.tokenPutOffBy = c }
	submit := func(e dom.Event) {
		if token := strings.TrimSpace(e.Fields["token"]); token != "" {
			p.tokenTypedBy = c
			p.app.SetToken(token)
		}
	}
	return kit.Dialog(text.T("Esta cocina pide un token", "This kitchen asks for a token"), dismiss,
		h.P(g.If(interrupts, g.Group{h.Class("dialog-lead"), h.TabIndex("-1"), h.AutoFocus()}),
			g.If(c.Client.TokenRefused && !typed, h.Strong(g.Text(p.shutOutWords()+" "))), g.If(c.Client.Server.HasBoard(), howToPair())),
		h.P(h.Class("muted"), kit.T("Si tienes el token (el valor de TIZON_TOKEN en el servidor) o una llave, escríbelo. Se guarda en este navegador y solo se envía a ",
			"If you have the token (the value of TIZON_TOKEN on the server) or a key, enter it. It is kept in this browser and sent only to "),
			h.Code(g.Text(c.Client.Server.Origin)), g.Text(".")),
		h.Form(h.ID("token"), h.Class("stack"), dom.On("submit", submit),
			kit.Field("Token", h.Input(h.Type("password"), h.Name("token"), h.Required(), h.AutoComplete("off"))),
			g.If(c.Client.TokenRefused && typed, h.P(h.Class("callout bad"), h.Role("alert"), kit.T("El servidor rechazó ese token.", "The server refused that token."))),
			h.Div(h.Class("row end"), kit.Button("", dismiss, kit.T("Ahora no", "Not now")), kit.Submit("primary", kit.T("Entrar", "Enter")))),
	)
}

// forgetPromptOnceIn makes the next 401 a new interruption, however the last one ended.
func (p *Page) forgetPromptOnceIn() {
	if !p.app.Client.ShutOut {
		p.tokenTypedBy, p.tokenPutOffBy = nil, nil
	}
}
