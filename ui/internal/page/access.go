package page

import (
	"errors"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// isSuspended reports whether the kitchen refuses this device's key only until the owner admits it.
func (p *Page) isSuspended() bool {
	return client.Refusal(p.app.Live.Trouble).Code == protocol.SuspendedCode
}

// shutOutWords says why the kitchen is out of sight.
func (p *Page) shutOutWords() string {
	if p.isSuspended() {
		return text.T("La cocina se restauró de un respaldo, y la llave de este equipo está en espera.",
			"The kitchen was restored from a backup, and this device's key is waiting.")
	}
	if p.app.Client.HasToken() && p.tokenTypedBy != p.app.Connection {
		return text.T("Este equipo ya no tiene acceso: su llave se revocó, o cambió el token.",
			"This device no longer has access: its key was revoked, or the token changed.")
	}
	return text.T("Esta cocina pide un token.", "This kitchen asks for a token.")
}

func (p *Page) howToGetIn() g.Node {
	if p.isSuspended() {
		return kit.T("Pide a quien administra la cocina que la admita en Ajustes. Esta pantalla volverá sola.",
			"Ask whoever runs the kitchen to admit it in Settings. This screen will come back by itself.")
	}
	return kit.T("Para entrar, pide a quien administra la cocina que empareje este equipo desde Ajustes.",
		"To get in, ask whoever runs the kitchen to pair this device from Settings.")
}

// shutOutView stands for a screen. That keeps its state, so what was typed comes back with it.
func (p *Page) shutOutView() g.Node {
	return h.Div(h.ID("shut-out"), h.Class("work-empty"), kit.Icon(kit.IconKey), h.P(kit.T("Sin acceso a la cocina", "No access to the kitchen")), h.P(p.howToGetIn()))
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
	title, explains := text.T("Esta cocina pide un token", "This kitchen asks for a token"), c.Client.TokenRefused && !typed
	if p.isSuspended() {
		title, explains = text.T("Este equipo espera a que lo admitan", "This device is waiting to be admitted"), true
	}
	return kit.Dialog(title, dismiss,
		h.P(g.If(interrupts, g.Group{h.Class("dialog-lead"), h.TabIndex("-1"), h.AutoFocus()}),
			g.If(explains, h.Strong(g.Text(p.shutOutWords()+" "))), g.If(c.Client.Server.HasBoard(), p.howToGetIn())),
		h.P(h.Class("muted"), kit.T("Si tienes el token (el valor de TIZON_TOKEN en el servidor) o una llave, escríbelo. Se guarda en este navegador y solo se envía a ",
			"If you have the token (the value of TIZON_TOKEN on the server) or a key, enter it. It is kept in this browser and sent only to "),
			h.Code(g.Text(c.Client.Server.Origin)), g.Text(".")),
		h.Form(h.ID("token"), h.Class("stack"), dom.On("submit", submit),
			kit.Field("Token", h.Input(h.Type("password"), h.Name("token"), h.Required(), h.AutoComplete("off"))),
			g.If(c.Client.TokenRefused && !explains, h.P(h.Class("callout bad"), h.Role("alert"), kit.T("El servidor rechazó ese token.", "The server refused that token."))),
			h.Div(h.Class("row end"), kit.Button("", dismiss, kit.T("Ahora no", "Not now")), kit.Submit("primary", kit.T("Entrar", "Enter")))),
	)
}

// forgetPromptOnceIn makes the next 401 a new interruption, however the last one ended.
func (p *Page) forgetPromptOnceIn() {
	if !p.app.Client.ShutOut {
		p.tokenTypedBy, p.tokenPutOffBy = nil, nil
	}
}
