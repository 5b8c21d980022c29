package kitchenpage

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/page"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

const (
	tokenKey = "token:http://page.test"
	linkCode = "el-codigo-del-enlace"

	suspended protocol.Role = "suspended" // stands among a device's roles for a key that waits
)

// device is a page that a native server with a token has served.
type device struct {
	*platformtest.Browser
	app      *restaurant.App
	page     *page.Page
	roles    map[string]protocol.Role // by the credentials that the server accepts
	pair     func() (frames.Response, error)
	pairings []frames.Request
	station  string
}

func onDevice(t *testing.T, test func(t *testing.T, d *device)) {
	t.Helper()
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		d := &device{Browser: b, roles: map[string]protocol.Role{"el-token": protocol.Owner, "la-llave": protocol.Reader}}
		b.Serve = d.serve
		defer func() { d.app.Client.Close() }()
		test(t, d)
	})
}

func (d *device) serve(ctx context.Context, _ string, r frames.Request) (frames.Response, error) {
	d.Sleep(ctx, time.Second)
	if r.Path == "api/emparejar" {
		d.pairings = append(d.pairings, r)
		return d.pair()
	}
	role, known := d.roles[strings.TrimPrefix(r.Headers.Get("Authorization"), "Bearer ")]
	if role == suspended {
		return screentest.Reply(401, protocol.Problem{Code: protocol.SuspendedCode}), nil
	}
	if !known {
		return screentest.Reply(401, protocol.Problem{Code: protocol.NoCredentialCode, Detail: "Envíalo en la cabecera Authorization."}), nil
	}
	reply := screentest.Reply(200, wire.Board{Now: screentest.Now, Frozen: true})
	reply.Headers = reply.Headers.With(protocol.RoleHeader, string(role))
	return reply, nil
}

func (d *device) load(address string) {
	screen := func(id string, role protocol.Role) app.Screen {
		return app.Screen{ID: id, Role: role, Title: func() string { return id }, View: func() g.Node { return g.Text("vista de " + id) }}
	}
	display := screen("cocina", protocol.Anyone)
	display.Preset = func(station string) { d.station = station }
	d.Location = address
	d.app = restaurant.New(app.New(d))
	d.page = New(d.app, page.Host{Kind: "native", Language: "es"}, []app.Screen{screen("mcp", protocol.Anyone)}, []app.Screen{display, screen("ajustes", protocol.Owner)})
	d.page.Start()
}

func (d *device) shown() string { return screentest.Markup(d.page.View()) }

func (d *device) fire(mark, kind string, event dom.Event) {
	dom.Inspect(d.page.View()).All(mark)[0].Fire(kind, event)
}

func (d *device) waitFor(words string) {
	d.Until(words, func() bool { return strings.Contains(d.shown(), words) })
}

func (d *device) lacks(t *testing.T, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if strings.Contains(d.shown(), phrase) {
			t.Errorf("the page shows %q", phrase)
		}
	}
}

func TestAPairingLinkIsRedeemedOnceAndLeavesNoTrace(t *testing.T) {
	onDevice(t, func(t *testing.T, d *device) {
		d.Store(tokenKey, "una-llave-revocada")
		d.pair = func() (frames.Response, error) {
			d.Sleep(t.Context(), 5*time.Second)
			d.lacks(t, "<dialog", "ya no tiene acceso") // although the board has been refused by now
			return screentest.Reply(200, protocol.Key{Name: "Parrilla", Role: protocol.Reader, Screen: "cocina/parrilla", Secret: "la-llave"}), nil
		}
		d.load("http://page.test/" + protocol.PairingFragment + linkCode)
		if strings.Contains(d.Location, linkCode) {
			t.Errorf("the address is still %s", d.Location)
		}
		d.page.Navigate()
		d.waitFor("vista de cocina")
		if len(d.pairings) != 1 || d.pairings[0].Body != `{"codigo":"`+linkCode+`"}` || d.pairings[0].Headers.Get("Authorization") != "" {
			t.Errorf("it sent %+v", d.pairings)
		}
		if d.Load(tokenKey) != "la-llave" || d.station != "parrilla" || d.Location != "http://page.test/#cocina" || len(d.app.Client.Log.Exchanges) != 0 {
			t.Errorf("it is at %s, station %q, with %v and the log %v", d.Location, d.station, d.Storage, d.app.Client.Log.Exchanges)
		}
		d.lacks(t, "#ajustes")
		d.Location = "http://page.test/#ajustes"
		d.page.Navigate()
		d.lacks(t, "vista de ajustes")
		testkit.Says(t, d.shown(), "el rol «Lectura»")
	})
}

func TestALinkAsksBeforeItReplacesACredentialThatWorks(t *testing.T) {
	onDevice(t, func(t *testing.T, d *device) {
		d.Store(tokenKey, "el-token")
		d.pair = func() (frames.Response, error) {
			return screentest.Reply(200, protocol.Key{Name: "Parrilla", Role: protocol.Reader, Screen: "cocina", Secret: "la-llave"}), nil
		}
		d.load("http://page.test/" + protocol.PairingFragment + linkCode)
		d.waitFor("ya tiene acceso, con el rol «Dueño»")
		d.Sleep(t.Context(), time.Minute)
		if d.Load(tokenKey) != "el-token" || len(d.pairings) != 0 || strings.Contains(d.Location, linkCode) {
			t.Fatalf("unasked, it sent %+v, has %v and is at %s", d.pairings, d.Storage, d.Location)
		}
		d.fire("pairing-accept", "click", dom.Event{})
		d.waitFor("vista de cocina")
		d.lacks(t, "<dialog", "#ajustes")
		if d.Load(tokenKey) != "la-llave" || len(d.pairings) != 1 {
			t.Errorf("it sent %+v, and has %v", d.pairings, d.Storage)
		}
	})
}

// Screens forget what was typed in them when a server's first board arrives.
func TestPairingAgainInTheSameTabResetsNoScreen(t *testing.T) {
	onDevice(t, func(t *testing.T, d *device) {
		d.Store(tokenKey, "el-token")
		d.pair = func() (frames.Response, error) {
			return screentest.Reply(200, protocol.Key{Name: "Parrilla", Role: protocol.Reader, Secret: "la-llave"}), nil
		}
		d.load("http://page.test/#cocina")
		d.waitFor("vista de cocina")
		d.app.OnNewServer(func() { t.Error("the screens were reset") })
		delete(d.roles, "el-token")
		d.waitFor("ya no tiene acceso")

		d.Location = "http://page.test/" + protocol.PairingFragment + linkCode
		d.page.Navigate()
		d.waitFor("vista de cocina")
		d.Sleep(t.Context(), 3*time.Second)
		d.lacks(t, "<dialog", "Sin conexión")
	})
}

func TestASuspendedDeviceIsToldWhyAndComesBackByItself(t *testing.T) {
	onDevice(t, func(t *testing.T, d *device) {
		d.Store(tokenKey, "la-llave")
		d.roles["la-llave"] = suspended
		d.load("http://page.test/#cocina")
		d.waitFor("se restauró de un respaldo")
		testkit.Says(t, d.shown(), "espera a que lo admitan", "que la admita en Ajustes")
		d.lacks(t, "vista de cocina", "se revocó", "empareje")
		d.roles["la-llave"] = protocol.Reader
		d.waitFor("vista de cocina")
		d.lacks(t, "<dialog")
	})
}

func TestAFailedPairingKeepsTheCredential(t *testing.T) {
	for words, answer := range map[string]struct {
		reply frames.Response
		err   error
	}{
		"ya se usó":   {reply: screentest.Reply(401, protocol.Problem{Code: protocol.DeadLinkCode})},
		"no responde": {err: errors.New("lost")},
		"no es la de": {reply: screentest.Reply(200, protocol.Key{})},
	} {
		onDevice(t, func(t *testing.T, d *device) {
			d.Store(tokenKey, "el-token")
			d.pair = func() (frames.Response, error) { return answer.reply, answer.err }
			d.load("http://page.test/" + protocol.PairingFragment + linkCode)
			d.waitFor("¿Emparejar este navegador?")
			d.fire("pairing-accept", "click", dom.Event{})
			d.waitFor("No se pudo emparejar")
			testkit.Says(t, d.shown(), words, "conserva el acceso")
			if d.Load(tokenKey) != "el-token" || d.app.Client.ShutOut {
				t.Errorf("after %q the device has %v", words, d.Storage)
			}
		})
	}
}

func TestACodeGoesToNoServerButTheLinks(t *testing.T) {
	for _, server := range []string{"https://other.test/api/mcp", "tab"} {
		onDevice(t, func(t *testing.T, d *device) {
			d.Parameters["servidor"] = server
			d.load("http://page.test/" + protocol.PairingFragment + linkCode)
			d.Sleep(t.Context(), time.Minute)
			testkit.Says(t, d.shown(), "no está conectada a la cocina del enlace")
			if len(d.pairings) != 0 {
				t.Errorf("with ?servidor=%s it sent %+v", server, d.pairings)
			}
		})
	}
}

func TestTheKitchenIsOutOfSightUntilATokenIsAccepted(t *testing.T) {
	onDevice(t, func(t *testing.T, d *device) {
		d.Store(tokenKey, "el-token")
		d.load("http://page.test/#cocina")
		d.waitFor("vista de cocina")
		d.roles = map[string]protocol.Role{"el-nuevo": protocol.Owner}
		d.waitFor("ya no tiene acceso")
		d.lacks(t, "vista de cocina", "Authorization", "rechazó")
		testkit.Says(t, d.shown(), `tabindex="-1" autofocus`)

		d.fire(`id="token"`, "submit", dom.Event{Fields: map[string]string{"token": "una-errata"}})
		d.lacks(t, "vista de cocina", "Sin conexión")
		d.waitFor("rechazó ese token")
		d.lacks(t, "vista de cocina", "autofocus")

		d.app.SetToken("el-nuevo")
		d.waitFor("vista de cocina")
		d.roles = nil
		d.waitFor(`tabindex="-1" autofocus`)
	})
}
