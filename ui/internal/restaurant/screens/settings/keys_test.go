package settings

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

// owner has the settings open on a kitchen that answers GET /api/llaves with list.
type owner struct {
	*screentest.Kitchen
	keys *keyring
	list frames.Response
}

func asOwner(t *testing.T, test func(t *testing.T, o *owner)) {
	t.Helper()
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		o, serve := &owner{Kitchen: k, list: screentest.Reply(200, protocol.Keys{})}, k.Serve
		k.Serve = func(ctx context.Context, url string, r frames.Request) (frames.Response, error) {
			if r.Reads() && r.Path == keysPath {
				return o.list, nil
			}
			return serve(ctx, url, r)
		}
		k.Board.Stations = []string{"barra", "parrilla"}
		o.keys = screentest.Open(k, func(a *restaurant.App) *keyring {
			return &keyring{app: a, screens: []app.Screen{
				{ID: "ordenar", Role: protocol.Service, Title: func() string { return "Ordenar" }},
				{ID: "cocina", Title: func() string { return "Cocina" }, Preset: func(string) {}},
			}}
		})
		test(t, o)
	})
}

func (o *owner) shown() string { return screentest.Markup(o.keys.view()) }

func (o *owner) waitFor(words string) {
	o.Until(words, func() bool { return strings.Contains(o.shown(), words) })
}

// ask sends the form for a key named Barra, which the kitchen answers with key.
func (o *owner) ask(forDevice bool, role protocol.Role, key protocol.Key) {
	o.Answers = append(o.Answers, screentest.Reply(201, key), frames.Response{Status: 204})
	o.keys.openForm(forDevice)
	form, _ := o.keys.dialog.(*keyForm)
	form.request.Name = "Barra"
	form.chooseRole(role)
	form.send()
}

var pendingLink = protocol.Key{ID: "k1", Name: "Barra", Role: protocol.Reader, Pending: true, Links: []string{"http://a.test/#emparejar=c", "http://b.test/#emparejar=c"}}

func TestSettingsSayWhyNoKeyCanBeMade(t *testing.T) {
	for words, list := range map[string]frames.Response{
		"no tiene token":         screentest.Reply(200, protocol.Keys{Unavailable: protocol.NoTokenCode}),
		"demasiado débil":        screentest.Reply(200, protocol.Keys{Unavailable: protocol.WeakTokenCode}),
		"versión sin llaves":     {Status: 404},
		"El almacén no responde": screentest.Reply(503, protocol.Problem{Detail: "El almacén no responde."}),
	} {
		asOwner(t, func(t *testing.T, o *owner) {
			o.list = list
			o.waitFor(words)
			if strings.Contains(o.shown(), "keys-pair") {
				t.Errorf("beside %q, it offers to pair", words)
			}
		})
	}
}

func TestAssistantsAreListedApartFromDevices(t *testing.T) {
	asOwner(t, func(t *testing.T, o *owner) {
		o.list = screentest.Reply(200, protocol.Keys{OAuthURL: "https://a.test/api/mcp", Keys: []protocol.Key{
			{ID: "1", Name: "Claude", Role: protocol.Reader, Client: "claude.ai", Created: screentest.Now.AddDate(0, 0, -3)},
			{ID: "2", Name: "Tableta", Role: protocol.Service, Screen: "cocina/barra", Pending: true, Created: screentest.Now},
			{ID: "3", Name: "Vieja", Role: protocol.Owner, Screen: "otra", Useless: true, Created: screentest.Now},
		}})
		o.waitFor("Asistentes")
		devices, assistants, _ := strings.Cut(o.shown(), "Asistentes")
		testkit.Says(t, devices, "Servicio · Cocina: Barra · desde las 20:30", "Pendiente", "Dueño · desde", "Ya no sirve")
		testkit.Says(t, assistants, "https://a.test/api/mcp", "Lectura · claude.ai · desde hace 3 días")
	})
}

func TestALinkIsShownUntilItIsUsed(t *testing.T) {
	asOwner(t, func(t *testing.T, o *owner) {
		o.ask(true, protocol.Reader, pendingLink)
		o.list = screentest.Reply(200, protocol.Keys{Keys: []protocol.Key{pendingLink}})
		o.waitFor("Vence en 9:30")
		if want := `{"nombre":"Barra","rol":"lectura","pantalla":"cocina"}`; o.Writes[0].Path != linksPath || o.Writes[0].Body != want {
			t.Errorf("it sent %+v, want %s", o.Writes[0], want)
		}
		testkit.Says(t, o.shown(), `<code id="keys-link" translate="no">http://a.test/#emparejar=c<`, ">http://b.test/<", "<path")
		o.list = screentest.Reply(200, protocol.Keys{Keys: []protocol.Key{{ID: "k1", Name: "Barra", Role: protocol.Reader}}})
		o.Publish()
		o.waitFor("Equipo emparejado")
		if strings.Contains(o.shown(), "#emparejar") || len(o.keys.app.Client.Log.Exchanges) != 0 {
			t.Error("the link is still in the page, or in its log")
		}
	})
}

func TestAnExpiredLinkIsTakenAway(t *testing.T) {
	asOwner(t, func(t *testing.T, o *owner) {
		o.ask(true, protocol.Reader, pendingLink)
		o.Sleep(t.Context(), protocol.PairingMinutes*time.Minute)
		if shown := o.shown(); !strings.Contains(shown, "El enlace venció") || strings.Contains(shown, "#emparejar") {
			t.Errorf("the page shows %s", shown)
		}
	})
}

func TestALinkThatNoDeviceCanReachIsWithdrawn(t *testing.T) {
	asOwner(t, func(t *testing.T, o *owner) {
		o.ask(true, protocol.Service, protocol.Key{ID: "k1", Code: "c", Pending: true})
		o.waitFor("--addr 0.0.0.0:3000")
		if last := o.Writes[len(o.Writes)-1]; last.Method+" "+last.Path != "DELETE api/llaves/k1" {
			t.Errorf("its last request was %+v", last)
		}
	})
}

func TestAProgramsKeyIsShownOnceAndNeverLogged(t *testing.T) {
	asOwner(t, func(t *testing.T, o *owner) {
		o.ask(false, protocol.Service, protocol.Key{ID: "k1", Name: "Barra", Secret: "el-secreto"})
		o.keys.closeDialog() // before the answer
		o.waitFor("el-secreto")
		o.keys.closeDialog()
		if strings.Contains(o.shown(), "el-secreto") || len(o.keys.app.Client.Log.Exchanges) != 0 {
			t.Error("the key is still in the page, or in its log")
		}
		if want := `{"nombre":"Barra","rol":"servicio"}`; o.Writes[0].Path != keysPath || o.Writes[0].Body != want {
			t.Errorf("it sent %+v, want %s", o.Writes[0], want)
		}
	})
}

func TestARevocationThatGotNoAnswerIsNotCalledDone(t *testing.T) {
	asOwner(t, func(t *testing.T, o *owner) {
		d := &revokeDialog{keyring: o.keys, key: pendingLink}
		o.keys.dialog = d
		d.revoke()
		o.waitFor("no responde")
		if o.keys.app.Notice != nil {
			t.Errorf("it announced %q", o.keys.app.Notice.Text)
		}
		o.Answers = []frames.Response{{Status: 404}} // the first had arrived
		d.revoke()
		o.Until("the dialog to close", func() bool { return o.keys.dialog == nil })
		testkit.Says(t, o.keys.app.Notice.Text, "ya no tiene acceso")
	})
}
