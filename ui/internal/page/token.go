package page

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// A Lock is the words about a server that wants a token.
type Lock struct {
	Title string
	// Why, if set, is a reason for being shut out that the page cannot tell by itself.
	Why string
	// How tells of another way in. Source says where the token is found, in brackets after a space.
	How, Source string
}

// PlainLock is the words for a server of which nothing more is known.
func PlainLock() Lock {
	return Lock{Title: text.T("Este servidor pide un token", "This server asks for a token")}
}

// tokenPrompt asks for a token while the server answers 401.
type tokenPrompt struct {
	app  *app.App
	lock func() Lock
	// The connection, if any, for which the prompt was dismissed, or was answered, since it was last shut out.
	putOffBy, typedBy *app.Connection
}

// why says why the server is out of sight.
func (t *tokenPrompt) why() string {
	switch lock := t.lock(); {
	case lock.Why != "":
		return lock.Why
	case t.app.Client.HasToken() && t.typedBy != t.app.Connection:
		return text.T("Este equipo ya no tiene acceso: su llave se revocó, o cambió el token.",
			"This device no longer has access: its key was revoked, or the token changed.")
	default:
		return lock.Title + "."
	}
}

func (t *tokenPrompt) banner() g.Node {
	return kit.Banner("token", "warn", g.Text(t.why()), kit.Button("small", func() { t.putOffBy = nil }, kit.T("Escribir el token", "Enter the token")))
}

// dialog may open while someone is typing a note. Its field then does not take the
// focus, and neither does a button, which a space would press.
func (t *tokenPrompt) dialog() g.Node {
	c := t.app.Connection
	if !c.Client.NeedsToken || t.putOffBy == c {
		return nil
	}
	lock, typed := t.lock(), t.typedBy == c
	interrupts, explains := c.Loaded() && !typed, c.Client.TokenRefused && !typed || lock.Why != ""
	dismiss := func() { t.putOffBy = c }
	submit := func(e dom.Event) {
		if token := strings.TrimSpace(e.Fields["token"]); token != "" {
			t.typedBy = c
			t.app.SetToken(token)
		}
	}
	return kit.Dialog(lock.Title, dismiss,
		h.P(g.If(interrupts, g.Group{h.Class("dialog-lead"), h.TabIndex("-1"), h.AutoFocus()}), g.If(explains, h.Strong(g.Text(t.why()+" "))), g.Text(lock.How)),
		h.P(h.Class("muted"), g.Text(text.F("Si tienes el token%s o una llave, escríbelo. Se guarda en este navegador y solo se envía a ",
			"If you have the token%s or a key, enter it. It is kept in this browser and sent only to ", lock.Source)),
			h.Code(g.Text(c.Client.Server.Origin)), g.Text(".")),
		h.Form(h.ID("token"), h.Class("stack"), dom.On("submit", submit),
			kit.Field("Token", h.Input(h.Type("password"), h.Name("token"), h.Required(), h.AutoComplete("off"))),
			g.If(c.Client.TokenRefused && !explains, h.P(h.Class("callout bad"), h.Role("alert"), kit.T("El servidor rechazó ese token.", "The server refused that token."))),
			h.Div(h.Class("row end"), kit.Button("", dismiss, kit.T("Ahora no", "Not now")), kit.Submit("primary", kit.T("Entrar", "Enter")))),
	)
}

// forgetOnceIn makes the next 401 a new interruption, however the last one ended.
func (t *tokenPrompt) forgetOnceIn() {
	if !t.app.Client.ShutOut {
		t.typedBy, t.putOffBy = nil, nil
	}
}
