package settings

import (
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

func (o *owner) waiting() string { return screentest.Markup(o.keys.waitingView()) }

func TestSuspendedKeysWaitApartUntilTheyAreAdmitted(t *testing.T) {
	asOwner(t, func(t *testing.T, o *owner) {
		tablet := protocol.Key{ID: "k1", Name: "Tableta", Role: protocol.Service, Created: screentest.Now, Suspended: true}
		old := protocol.Key{ID: "k2", Name: "Vieja", Role: protocol.Service, Created: screentest.Now, Suspended: true, Useless: true}
		o.list = screentest.Reply(200, protocol.Keys{Keys: []protocol.Key{tablet, old}})
		o.waitFor("Ya no sirve")
		testkit.Says(t, o.waiting(), "viene de un respaldo", "Tableta", "Admitir", "Revocar")
		if strings.Contains(o.waiting(), "Vieja") || strings.Contains(o.shown(), "Tableta") {
			t.Errorf("the page shows %s\n%s", o.waiting(), o.shown())
		}

		o.keys.admit(tablet)
		o.Until("the failure", func() bool { return o.keys.app.Notice != nil })
		testkit.Says(t, o.keys.app.Notice.Text, "no responde")

		tablet.Suspended = false
		o.Answers = []frames.Response{screentest.Reply(200, tablet)}
		o.list = screentest.Reply(200, protocol.Keys{Keys: []protocol.Key{tablet, old}})
		o.keys.admit(tablet)
		o.Until("the notice", func() bool { return o.keys.app.Notice.Text == "«Tableta» vuelve a tener acceso." })
		o.waitFor("Tableta")
		if last := o.Writes[len(o.Writes)-1]; last.Method+" "+last.Path != "POST api/llaves/k1/reactivar" || o.waiting() != "" {
			t.Errorf("it sent %+v, and shows %s", last, o.waiting())
		}
	})
}

func TestTheOwnerIsToldOfAGrantThatWasRevokedForReuse(t *testing.T) {
	asOwner(t, func(t *testing.T, o *owner) {
		o.list = screentest.Reply(200, protocol.Keys{Reused: []protocol.Key{{ID: "g1", Name: "Claude", Client: "claude.ai", Reused: screentest.Now}}})
		o.waitFor("Asistentes")
		testkit.Says(t, o.waiting(), "credencial ya gastada", "Claude", "claude.ai", "sin acceso desde las 20:30", "Entendido")
	})
}

func TestRevokingOneOfAnAssistantsTwoGrantsSaysThatItStillGetsIn(t *testing.T) {
	asOwner(t, func(t *testing.T, o *owner) {
		grants := []protocol.Key{{ID: "g1", Name: "Claude", Client: "claude.ai"}, {ID: "g2", Name: "Claude", Client: "claude.ai"}}
		o.list = screentest.Reply(200, protocol.Keys{Keys: grants})
		for i, words := range [][2]string{{"seguirá entrando", "aún tiene otro"}, {"Pierde el acceso", "ya no tiene acceso"}} {
			d := &revokeDialog{keyring: o.keys, key: grants[i]}
			o.keys.dialog = d
			o.waitFor(words[0])
			o.Answers, o.list = []frames.Response{{Status: 204}}, screentest.Reply(200, protocol.Keys{Keys: grants[i+1:]})
			d.revoke()
			o.Until("the dialog to close", func() bool { return o.keys.dialog == nil })
			testkit.Says(t, o.keys.app.Notice.Text, words[1])
		}
	})
}
