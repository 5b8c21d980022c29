package settings

import (
	"errors"
	"slices"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// keyForm asks for a new key's name and role and, of a device's, where it opens.
type keyForm struct {
	*keyring
	forDevice bool
	request   protocol.KeyRequest
	failure   error
}

func (k *keyring) openForm(forDevice bool) {
	f := &keyForm{keyring: k, forDevice: forDevice}
	f.chooseRole(protocol.Service)
	k.dialog = f
}

// places lists the screens that the chosen role may use, and each one's stations.
func (f *keyForm) places() []string {
	var places []string
	for _, s := range f.screens {
		if !f.forDevice || !f.request.Role.Includes(s.Role) {
			continue
		}
		places = append(places, app.Place(s.ID, ""))
		if stations := f.app.Live.Board.Stations; s.Preset != nil && len(stations) > 1 {
			for _, station := range stations {
				places = append(places, app.Place(s.ID, station))
			}
		}
	}
	return places
}

// chooseRole also moves the device off a screen that the role may not use.
func (f *keyForm) chooseRole(role protocol.Role) {
	f.request.Role = role
	if places := f.places(); len(places) > 0 && !slices.Contains(places, f.request.Screen) {
		f.request.Screen = places[0]
	}
}

func roleHelp(role protocol.Role) string {
	switch role {
	case protocol.Reader:
		return text.T("Solo mira: la cocina, el pase, las mesas y el turno.", "It only looks: at the kitchen, the pass, the tables and the shift.")
	case protocol.Service:
		return text.T("Ordena, mueve y anula comandas, y agota platillos. No cambia la carta ni los ajustes.",
			"It orders, moves and voids tickets, and sells dishes out. It changes neither the menu nor the settings.")
	default:
		return text.T("Puede todo: también la carta, los ajustes, los respaldos y las llaves.", "It may do everything: the menu, the settings, backups and keys too.")
	}
}

func (f *keyForm) view() g.Node {
	title, submit, example := text.T("Llave para un programa", "A key for a program"), text.T("Crear la llave", "Make the key"), "Claude Code"
	if f.forDevice {
		title, submit, example = text.T("Emparejar un equipo", "Pair a device"), text.T("Mostrar el código QR", "Show the QR code"), text.T("Teléfono de la terraza", "Terrace phone")
	}
	return kit.Dialog(title, f.closeDialog,
		h.Form(h.Class("keys-form stack"), dom.On("submit", func(dom.Event) { f.send() }),
			widget.TextField(text.T("Nombre", "Name"), "nombre", protocol.MaxKeyNameLength, &f.request.Name, h.Placeholder(example)),
			h.Div(h.Class("field"), h.Span(h.Class("field-label"), kit.T("Rol", "Role")),
				widget.Chips(text.T("Rol", "Role"), g.Map(protocol.Roles, func(role protocol.Role) g.Node {
					return kit.Choice(role == f.request.Role, func() { f.chooseRole(role) }, h.Data("role", string(role)), g.Text(kit.RoleName(role)))
				})),
				h.P(h.Class("keys-role-help muted"), h.Role("status"), g.Text(roleHelp(f.request.Role)))),
			g.If(f.forDevice, kit.Field(text.T("Abre en", "Opens at"),
				h.Select(h.Name("pantalla"), dom.On("input", func(e dom.Event) { f.request.Screen = e.Value }), g.Map(f.places(), func(place string) g.Node {
					return h.Option(dom.Key(place), h.Value(place), g.If(place == f.request.Screen, h.Selected()), g.Text(f.placeName(place)))
				})))),
			kit.Problem(f.failure),
			h.Div(h.Class("row end"), f.closer("Cancelar", "Cancel"), kit.Submit("primary", f.app.Busy(changingKeys), g.Text(submit)))))
}

// send shows the new key or link even if the form was closed meanwhile, since it comes only once.
func (f *keyForm) send() {
	if strings.TrimSpace(f.request.Name) == "" {
		f.failure = errors.New(text.T("Escribe un nombre, para saber después de quién es.", "Type a name, so that you know later whose it is."))
		return
	}
	c, path := f.app.Client, keysPath
	if f.forDevice {
		path = linksPath
	}
	request := frames.JSONRequest("POST", path, f.request)
	f.app.Track(changingKeys, func() {
		defer f.reread()
		var key protocol.Key
		asked := f.app.Platform.Uptime()
		err := c.DoUnlogged(request, &key)
		switch {
		case err != nil:
			f.fail(f, &f.failure, err)
		case !f.forDevice:
			f.dialog = &secretDialog{f.keyring, key}
		case len(key.Links) == 0:
			_ = c.DoUnlogged(revocation(key), nil) // nobody can use it; if this fails, it expires
			f.fail(f, &f.failure, errors.New(text.T(
				"Otros equipos no alcanzan a este servidor, que solo escucha en su propia computadora. Inícialo con --addr 0.0.0.0:3000, o con --public-url si está detrás de un proxy.",
				"Other devices cannot reach this server, which listens only on its own computer. Start it with --addr 0.0.0.0:3000, or with --public-url if it is behind a proxy.")))
		default:
			f.showLink(key, asked+protocol.PairingMinutes*time.Minute)
		}
	})
}

// linkDialog shows a pairing link until it is used or expires.
type linkDialog struct {
	*keyring
	key     protocol.Key
	expires time.Duration // an uptime, so that no clock need be right

	link      string
	qr        g.Node
	qrFailure error
}

func (k *keyring) showLink(key protocol.Key, expires time.Duration) {
	d, c := &linkDialog{keyring: k, key: key, expires: expires}, k.app.Client
	d.chooseLink(key.Links[0])
	k.dialog = d
	k.app.Go(func() {
		for k.dialog == d && d.left() > 0 && !c.Closed() {
			c.Sleep(time.Second)
			k.app.Redraw()
		}
	})
}

func (d *linkDialog) left() time.Duration { return d.expires - d.app.Platform.Uptime() }

func (d *linkDialog) chooseLink(link string) {
	d.link = link
	d.qr, d.qrFailure = qrCode(link)
}

func (d *linkDialog) view() g.Node {
	title, seconds := text.F("Emparejar «%s»", "Pair “%s”", d.key.Name), int(d.left().Seconds())
	if d.left() <= 0 {
		again := &keyForm{keyring: d.keyring, forDevice: true, request: protocol.KeyRequest{Name: d.key.Name, Role: d.key.Role, Screen: d.key.Screen}}
		return kit.Dialog(title, d.closeDialog,
			h.P(h.Class("callout warn"), h.Role("alert"), kit.T("El enlace venció.", "The link has expired.")),
			h.Div(h.Class("row end"), d.closer("Cerrar", "Close"), kit.Button("primary", func() { d.dialog = again }, kit.T("Hacer otro", "Make another"))))
	}
	return kit.Dialog(title, d.closeDialog, h.ID("keys-pairing"),
		h.Div(h.Class("keys-scan"),
			g.If(d.qr != nil, h.SVG(h.Class("keys-qr"), h.Role("img"), h.Aria("label", text.T("Código QR del enlace", "The link's QR code")), d.qr)),
			h.Div(h.Class("stack"),
				h.P(h.Class("dialog-lead"), h.TabIndex("-1"), h.AutoFocus(), kit.T(
					"Escanea el código con la cámara del equipo, o abre en él el enlace. Sirve una sola vez, a quien lo abra primero.",
					"Scan the code with the device's camera, or open the link on it. It works once, for whoever opens it first.")),
				h.P(h.Class("keys-left"), h.Role("timer"), g.Text(text.F("Vence en %d:%02d", "Expires in %d:%02d", seconds/60, seconds%60))),
				kit.Problem(d.qrFailure), g.If(len(d.key.Links) > 1, d.addresses()))),
		d.copyField("keys-link", text.T("Enlace", "Link"), d.link),
		h.Div(h.Class("row end"), d.closer("Cerrar", "Close")))
}

// addresses switches between the links of a server that is on several networks.
func (d *linkDialog) addresses() g.Node {
	return kit.Field(text.T("Si no abre, prueba otra dirección", "If it does not open, try another address"),
		h.Select(h.Name("direccion"), dom.On("input", func(e dom.Event) { d.chooseLink(e.Value) }), g.Map(d.key.Links, func(link string) g.Node {
			address, _, _ := strings.Cut(link, "#")
			return h.Option(h.Value(link), g.If(link == d.link, h.Selected()), g.Text(address))
		})))
}

// pairedDialog takes the place of a link that was used.
type pairedDialog struct {
	*keyring
	key protocol.Key
}

func (d *pairedDialog) view() g.Node {
	return kit.Dialog(text.T("Equipo emparejado", "Device paired"), d.closeDialog, h.ID("keys-paired"),
		h.P(h.Class("callout good"), g.Text(text.F("«%s» ya tiene acceso, con el rol «%s».", "“%s” now has access, with the role “%s”.", d.key.Name, kit.RoleName(d.key.Role)))),
		h.P(h.Class("muted"), kit.T("Si no fue tu equipo el que abrió el enlace, revócalo en la lista.", "If it was not your device that opened the link, revoke it in the list.")),
		h.Div(h.Class("row end"), d.closer("Listo", "Done")))
}

// secretDialog shows a program's key, which is forgotten when it closes.
type secretDialog struct {
	*keyring
	key protocol.Key
}

func (d *secretDialog) view() g.Node {
	return kit.Dialog(text.F("Llave de «%s»", "The key of “%s”", d.key.Name), d.closeDialog,
		h.P(h.Class("callout warn"), kit.T("Cópiala ahora: no se vuelve a mostrar.", "Copy it now: it will not be shown again.")),
		d.copyField("keys-secret", text.T("Llave", "Key"), d.key.Secret),
		h.P(h.Class("muted"), kit.T("El programa la envía como ", "The program sends it as "), h.Code(kit.T("Authorization: Bearer LLAVE", "Authorization: Bearer KEY")),
			kit.T(". La dirección MCP es ", ". The MCP address is "), h.Code(g.Text(d.app.Client.Server.MCP)), g.Text(".")),
		h.Div(h.Class("row end"), d.closer("Ya la copié", "I have copied it")))
}
