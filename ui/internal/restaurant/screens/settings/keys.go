package settings

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	keysPath  = "api/llaves"
	linksPath = "api/enlaces"
	// noKeyRoutes stands among the reasons of protocol.Keys.Unavailable for a server from before keys.
	noKeyRoutes = "404"
)

// changingKeys is the subject of every request that makes or revokes a key.
var changingKeys = restaurant.Named("keys")

// keyring lists a kitchen's devices and assistants, and adds and revokes them. None of
// its requests is logged, since some replies hold a secret.
type keyring struct {
	app     *restaurant.App
	screens []app.Screen // at which a device may open

	listed  *protocol.Keys // nil until it is read
	err     error
	asked   string // what the last reading was for
	reading bool

	dialog dialog // nil when none is open
}

type dialog interface{ view() g.Node }

// keepRead reads the list whenever the kitchen's version changes, as it does with a
// pairing, and each minute, since a link expires with no record.
func (k *keyring) keepRead() {
	wanted, c := fmt.Sprint(k.app.Live.Version(), k.app.Platform.Uptime().Truncate(time.Minute)), k.app.Client
	if k.reading || k.asked == wanted {
		return
	}
	if c.Server.InTab() {
		k.listed = &protocol.Keys{Unavailable: protocol.NoTokenCode}
		return
	}
	k.asked, k.reading = wanted, true
	k.app.Go(func() {
		var listed protocol.Keys
		err := c.DoUnlogged(frames.Request{Method: "GET", Path: keysPath}, &listed)
		if client.Refusal(err).Status == 404 {
			listed.Unavailable, err = noKeyRoutes, nil
		}
		k.err, k.reading = err, false
		if err == nil {
			k.take(&listed)
		}
	})
}

// take announces each key whose link or code was used since the last reading.
func (k *keyring) take(listed *protocol.Keys) {
	for _, key := range listed.Keys {
		link, shown := k.dialog.(*linkDialog)
		shown = shown && link.key.ID == key.ID
		if before, _ := k.find(key.ID); key.Pending || key.Suspended || !before.Pending && !shown {
			continue
		}
		if shown {
			k.dialog = &pairedDialog{k, key}
		} else {
			k.app.Notify(text.F("«%s» ya tiene acceso.", "“%s” now has access.", key.Name))
		}
	}
	k.listed = listed
}

func (k *keyring) find(id string) (protocol.Key, bool) {
	if k.listed != nil {
		if at := slices.IndexFunc(k.listed.Keys, func(key protocol.Key) bool { return key.ID == id }); at >= 0 {
			return k.listed.Keys[at], true
		}
	}
	return protocol.Key{}, false
}

func (k *keyring) reread() { k.asked = "" }

func (k *keyring) closeDialog() { k.dialog = nil }

func (k *keyring) closer(es, en string) g.Node {
	return kit.Button("keys-close", k.closeDialog, kit.T(es, en))
}

func (k *keyring) view() g.Node {
	k.keepRead()
	return g.Group{
		widget.Panel("keys-devices", text.T("Equipos", "Devices"), k.devices()),
		g.Iff(k.listed != nil && (k.listed.Unavailable == "" || len(k.ofKind(true)) > 0), func() g.Node {
			return widget.Panel("keys-assistants", text.T("Asistentes", "Assistants"), k.assistants())
		}),
		g.Iff(k.dialog != nil, func() g.Node { return k.dialog.view() }),
	}
}

func (k *keyring) ofKind(assistants bool) []protocol.Key {
	return slices.DeleteFunc(slices.Clone(k.listed.Keys), func(key protocol.Key) bool { return (key.Client != "") != assistants || isWaiting(key) })
}

func (k *keyring) devices() g.Node {
	failure := g.If(k.err != nil, g.Group{kit.Problem(k.err), h.P(kit.Button("small", k.reread, kit.T("Reintentar", "Retry")))})
	if k.listed == nil {
		return g.Group{failure, g.If(k.err == nil, h.P(h.Class("muted"), kit.T("Leyendo las llaves…", "Reading the keys…")))}
	}
	actions := h.Div(h.Class("row"),
		kit.Button("keys-pair primary", func() { k.openForm(true) }, kit.Icon(kit.IconPlus), kit.T("Emparejar un equipo", "Pair a device")),
		kit.Button("keys-create", func() { k.openForm(false) }, kit.Icon(kit.IconKey), kit.T("Crear una llave para un programa", "Make a key for a program")))
	if k.listed.Unavailable != "" {
		actions = h.P(h.Class("keys-unavailable callout info"), g.Text(k.whyNoKeys()))
	}
	return g.Group{
		h.P(kit.T("Cada tableta o teléfono tiene su propia llave, que solo permite lo de su rol. Si uno se pierde, revoca la suya y los demás siguen igual.",
			"Each tablet or phone has a key of its own, which allows only what its role does. If one is lost, revoke its key and the others carry on.")),
		failure, k.list(k.ofKind(false)), actions,
	}
}

func (k *keyring) whyNoKeys() string {
	switch {
	case k.app.Client.Server.InTab():
		return text.T("Ningún otro equipo alcanza al servidor de esta pestaña. Las llaves son para una cocina servida con TIZON_TOKEN.",
			"No other device can reach the server in this tab. Keys are for a kitchen that is served with TIZON_TOKEN.")
	case k.listed.Unavailable == noKeyRoutes:
		return text.T("Este servidor es de una versión sin llaves. Actualiza Tizón.", "This server is of a version that has no keys. Update Tizón.")
	case k.listed.Unavailable == protocol.WeakTokenCode:
		return text.F("El token de esta cocina es demasiado débil para hacer llaves. Cambia TIZON_TOKEN por uno al azar, de %d caracteres o más, y reinicia el servidor.",
			"This kitchen's token is too weak to make keys from. Change TIZON_TOKEN to a random one, of %d characters or more, and restart the server.", protocol.MinTokenLength)
	}
	return text.F("Esta cocina no tiene token, así que quien la alcanza puede hacerlo todo. Para hacer llaves, inicia el servidor con un TIZON_TOKEN al azar, de %d caracteres o más.",
		"This kitchen has no token, so whoever reaches it may do everything. To make keys, start the server with a random TIZON_TOKEN of %d characters or more.", protocol.MinTokenLength)
}

func (k *keyring) assistants() g.Node {
	how := h.P(h.Class("muted"), kit.T(
		"Para que un asistente se conecte con solo una dirección, inicia el servidor con una --public-url que empiece por https. Mientras, puedes crearle una llave.",
		"For an assistant to connect with an address alone, start the server with a --public-url that starts with https. Until then, you can make it a key."))
	if k.listed.OAuthURL != "" {
		how = g.Group{
			h.P(kit.T("Agrega esta dirección a tu asistente como servidor MCP. Se abrirá una página en la que le das permiso.",
				"Add this address to your assistant as an MCP server. A page will open on which you give it permission.")),
			k.copyField("keys-oauth", text.T("Dirección para el asistente", "Address for the assistant"), k.listed.OAuthURL),
		}
	}
	return g.Group{g.If(k.listed.Unavailable == "", how), k.list(k.ofKind(true))}
}

func (k *keyring) list(keys []protocol.Key) g.Node {
	return g.If(len(keys) > 0, h.Ul(h.Class("keys-list"), g.Map(keys, k.row)))
}

func (k *keyring) row(key protocol.Key) g.Node {
	return h.Li(dom.Key(key.ID), h.Data("key-id", key.ID), k.describe(key), k.revokeButton(key))
}

func (k *keyring) describe(key protocol.Key) g.Node {
	facts := []string{kit.RoleName(key.Role), key.Client, k.placeName(key.Screen), k.age(key.Created)}
	return h.Div(
		h.P(h.Strong(kit.Verbatim(), g.Text(key.Name)), g.Text(" "),
			g.If(key.Pending && !key.Useless, h.Span(h.Class("badge warn"), kit.T("Pendiente", "Pending"))),
			g.If(key.Useless, h.Span(h.Class("badge bad"), kit.T("Ya no sirve", "No longer works")))),
		h.P(h.Class("muted"), g.Text(strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " · "))),
		g.If(key.Useless, h.P(h.Class("muted"), kit.T("Se hizo con otro token, o para otra cocina.", "It was made with another token, or for another kitchen."))))
}

func (k *keyring) revokeButton(key protocol.Key) g.Node {
	return kit.Button("keys-revoke danger", func() { k.dialog = &revokeDialog{keyring: k, key: key} }, kit.T("Revocar", "Revoke"), widget.Unseen(": "+key.Name))
}

func (k *keyring) age(created time.Time) string {
	days := int(k.app.Live.Now().Sub(created) / (24 * time.Hour))
	if days < 1 {
		return text.T("desde las ", "since ") + k.app.Clock(created)
	}
	return text.F("desde hace %s", "for %s", text.Count(days, text.T("día", "day"), text.T("días", "days")))
}

// placeName is empty for a place that this page does not know.
func (k *keyring) placeName(place string) string {
	id, station := app.SplitPlace(place)
	at := slices.IndexFunc(k.screens, func(s app.Screen) bool { return s.ID == id })
	switch {
	case at < 0:
		return ""
	case station == "":
		return k.screens[at].Title()
	}
	return k.screens[at].Title() + ": " + k.app.Live.Board.StationName(station)
}

// copyField shows a value to copy. A page on plain HTTP has no clipboard, so a click selects all of it.
func (k *keyring) copyField(id, label, value string) g.Node {
	copyValue := func() {
		if k.app.Platform.Copy(value) == nil {
			k.app.Notify(text.T("Copiado.", "Copied."))
		} else {
			k.app.Fail(errors.New(text.T("El navegador no dio acceso al portapapeles. Selecciona el texto y cópialo a mano.",
				"The browser gave no access to the clipboard. Select the text and copy it by hand.")))
		}
	}
	return h.Div(h.Class("keys-copy"), h.Span(h.Class("field-label"), g.Text(label)), h.Code(h.ID(id), kit.Verbatim(), g.Text(value)),
		kit.Button("", func() { k.app.Go(copyValue) }, kit.Icon(kit.IconCopy), kit.T("Copiar", "Copy"), widget.Unseen(": "+label)))
}

func keyPath(key protocol.Key) string { return keysPath + "/" + url.PathEscape(key.ID) }

func revocation(key protocol.Key) frames.Request {
	return frames.Request{Method: "DELETE", Path: keyPath(key)}
}

// change sends a request about a key in the background, and has the list read again.
func (k *keyring) change(request frames.Request, done func(error)) {
	c := k.app.Client
	k.app.Track(changingKeys, func() {
		err := c.DoUnlogged(request, nil)
		k.reread()
		done(err)
	})
}

// hasNamesake reports whether another key that works looks like the same device or assistant.
func (k *keyring) hasNamesake(key protocol.Key) bool {
	return k.listed != nil && slices.ContainsFunc(k.listed.Keys, func(other protocol.Key) bool {
		return other.ID != key.ID && other.Name == key.Name && other.Client == key.Client && !other.Useless && !other.Suspended
	})
}

// revokeDialog asks before it revokes a key.
type revokeDialog struct {
	*keyring
	key     protocol.Key
	failure error
}

func (d *revokeDialog) view() g.Node {
	outcome := text.T("Pierde el acceso al instante, y no se puede deshacer. Para volver, necesitará otro enlace, llave o permiso.",
		"It loses access at once, and that cannot be undone. To come back, it will need another link, key or permission.")
	if d.hasNamesake(d.key) {
		outcome = text.F("Solo se revoca este acceso, y no se puede deshacer. «%s» tiene otro en la lista, y seguirá entrando con ese.",
			"Only this access is revoked, and that cannot be undone. “%s” has another in the list, and will still get in with that one.", d.key.Name)
	}
	return kit.Dialog(text.F("¿Revocar «%s»?", "Revoke “%s”?", d.key.Name), d.closeDialog,
		h.P(g.Text(outcome)),
		kit.Problem(d.failure),
		h.Div(h.Class("row end"), d.closer("Conservar", "Keep"), kit.Button("keys-confirm danger", d.revoke, d.app.Busy(changingKeys), kit.T("Revocar", "Revoke"))))
}

func (d *revokeDialog) revoke() {
	d.change(revocation(d.key), func(err error) {
		if err != nil && client.Refusal(err).Status != 404 { // one that is gone already needs no revoking
			d.fail(d, &d.failure, err)
			return
		}
		if d.dialog == d {
			d.closeDialog()
		}
		if d.hasNamesake(d.key) {
			d.app.Notify(text.F("Se revocó un acceso de «%s», pero aún tiene otro.", "One access of “%s” was revoked, but it still has another.", d.key.Name))
		} else {
			d.app.Notify(text.F("«%s» ya no tiene acceso.", "“%s” no longer has access.", d.key.Name))
		}
	})
}

// fail shows an error in its dialog or, if that was closed meanwhile, as a notice.
func (k *keyring) fail(d dialog, shown *error, err error) {
	*shown = err
	if k.dialog != d {
		k.app.Fail(err)
	}
}
