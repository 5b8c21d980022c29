package tables

import (
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

// ask opens the dialog of an action on the first line of ticket 1.
func ask(s *screen, a action) *portionsDialog {
	d := lineRef{s, 1, 1, "Tacos"}.portionsDialog(a)
	s.dialog = d
	return d
}

func TestAnUnconfirmedVoidOrRemakeIsRetriedWithItsKeyAfterAReload(t *testing.T) {
	for _, a := range []action{void, remake} {
		screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
			s := openTable(k, tacos(1, wire.Preparing, 5))
			d := ask(s, a)
			d.send()
			testkit.Says(t, shown(s), "Elige o escribe un motivo")
			d.reason, d.quantity = "Frío", 2
			first := submit(k, s, d.send)
			testkit.Says(t, first.Path+first.Body, "api/comandas/1/lineas/1/"+string(a)+`{"motivo":"Frío","cantidad":2}`)

			// The line shrinks, and the page is reloaded.
			k.Board.Open[0].Lines[0].Quantity = 1
			s = reload(k)
			testkit.Says(t, words(s.view()), "Sin confirmar: "+a.words().verb+" 2 Tacos")
			d = ask(s, a)
			testkit.Says(t, shown(s), "no confirmó", "Reintentar")
			retry := submit(k, s, d.send, screentest.Replay(wire.Ticket{}))
			if retry.Body != first.Body || !slices.Equal(retry.Headers, first.Headers) || s.dialog != nil {
				t.Errorf("%q was retried as %q", first, retry)
			}
			testkit.Says(t, s.app.Notice.Text, "no se repitió")

			s = reload(k)
			d = ask(s, a)
			d.reason = "Frío"
			if next := submit(k, s, d.send); next.Headers.Get("Idempotency-Key") == first.Headers.Get("Idempotency-Key") {
				t.Errorf("the next request reuses the key: %q", next)
			}
		})
	}
}

func TestAVoidIsStoredBeforeItIsSentAndAnotherTabRetriesIt(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		one, other := openTable(k, tacos(1, wire.Preparing, 5)), openTable(k, tacos(1, wire.Preparing, 5))
		first, second := ask(one, void), ask(other, void)
		first.reason, second.reason = "Frío", "Salado"
		first.send()
		second.send()
		if len(k.Writes) != 0 || second.sent != first.sent || other.app.Pending(second.sent.subject()) {
			t.Errorf("before the request leaves, the other tab must take up %+v, and has %+v", first.sent, second.sent)
		}
	})
}

func TestAnAttemptEndsWhenItIsDiscardedOrItsKitchenIsAnother(t *testing.T) {
	for name, end := range map[string]func(*screentest.Kitchen, *portionsDialog){
		"discarded":  func(_ *screentest.Kitchen, d *portionsDialog) { d.discard() },
		"of another": func(k *screentest.Kitchen, _ *portionsDialog) { k.Board.Open[0].Created = ago(1) },
	} {
		screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
			s := openTable(k, tacos(1, wire.Preparing, 5))
			d := ask(s, void)
			d.reason = "Frío"
			submit(k, s, d.send)
			end(k, d)
			if s = reload(k); strings.Contains(shown(s), "Sin confirmar") || ask(s, void).locked() {
				t.Errorf("an attempt that was %s is still offered", name)
			}
		})
	}
}

func TestVoidingAsSoldOutSellsTheDishOut(t *testing.T) {
	for _, c := range []struct {
		action       action
		reason, want string
	}{
		{void, "Se agotó", `{"motivo":"Se agotó","cantidad":1,"agotar":true}`},
		{void, "Sold out", `{"motivo":"Se agotó","cantidad":1,"agotar":true}`},
		{void, "Cambió de idea", `{"motivo":"Cambió de idea","cantidad":1}`},
		{remake, "Se agotó", `{"motivo":"Se agotó","cantidad":1}`},
	} {
		screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
			s := openTable(k, tacos(1, wire.Preparing, 5))
			d := ask(s, c.action)
			d.reason = c.reason
			warned := strings.Contains(shown(s), "deja de venderse")
			if got := submit(k, s, d.send).Body; got != c.want || warned != strings.Contains(c.want, "agotar") {
				t.Errorf("%s for %q sent %s; warned: %t", c.action, c.reason, got, warned)
			}
		})
	}
}
