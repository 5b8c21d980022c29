package tables

import (
	"strings"
	"testing"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

// cancelled is tacos that the kitchen cancelled.
func cancelled(folio int, reason string) wire.Ticket {
	t := tacos(folio, wire.Cancelled, 20)
	t.Reason, t.Lines[0].State = reason, wire.Preparing
	return t
}

// withVoid is the ticket after one more portion of its first line was voided.
func withVoid(t wire.Ticket, reason string) wire.Ticket {
	t.Voided = append(t.Voided, wire.VoidedLine{Line: wire.Line{Number: 1, Name: "Tacos", Quantity: 1}, Reason: reason})
	return t
}

func told(s *screen) string { return words(g.Group{s.notices()}) }

func expectSilence(t *testing.T, s *screen) {
	t.Helper()
	if got := told(s); got != "" {
		t.Errorf("it tells of %q", got)
	}
}

func TestTheWaiterIsToldOfACancellationUntilItIsDismissed(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Board.Open, k.Board.Recent = []wire.Ticket{tacos(2, wire.Preparing, 20)}, []wire.Ticket{cancelled(1, "Antes de abrir la página")}
		k.Storage["tizon:"+soundKey] = "on"
		s := reload(k)
		k.Publish()
		expectSilence(t, s)

		lost := cancelled(2, "No hay gas")
		lost.CancelledBy = "Parrilla"
		k.Board.Open, k.Board.Recent = nil, append([]wire.Ticket{lost}, k.Board.Recent...)
		k.Publish()
		k.Publish()
		const notice = "Mesa 7 · #2Cancelada: 3 Tacos · No hay gas (Parrilla)"
		testkit.Says(t, told(s), notice)
		testkit.Says(t, words(s.form.Screen().View()), "Mesa 7 · CanceladaNo hay gas")
		if k.Chimes != 1 {
			t.Errorf("it chimed %d times", k.Chimes)
		}

		s = reload(k)
		testkit.Says(t, told(s), notice)
		s.news.dismiss(s.news.losses()[0])
		expectSilence(t, s)
		s = reload(k)
		expectSilence(t, s)
		testkit.Says(t, words(s.view()), "Mesa 7CanceladaNo hay gas")
	})
}

func TestATableWhoseLastLineIsVoidedDoesNotReadServed(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Board.Open = []wire.Ticket{tacos(1, wire.Preparing, 20)}
		s := reload(k)
		k.Board.Open, k.Board.Recent = nil, []wire.Ticket{withVoid(tacos(1, wire.Delivered, 20), "Se agotó")}
		k.Publish()
		testkit.Says(t, words(s.view()), "Mesa 7AnuladoSe agotó", "Anulado: 1 Tacos · Se agotó")
	})
}

func TestAPhoneThatSleptIsToldOfWhatLeftTheBoard(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Board.Open = []wire.Ticket{tacos(1, wire.Preparing, 20)}
		reload(k)
		k.CloseTabs()

		// It saw the first ticket open, and none of the others. The board lists only the last.
		yesterday := cancelled(2, "De ayer")
		yesterday.Closed = ago(13 * 60)
		k.Closed = []wire.Ticket{cancelled(1, "No hay gas"), yesterday, withVoid(tacos(3, wire.Delivered, 20), "Se quemó"), tacos(4, wire.Delivered, 20)}
		k.Board.Open, k.Board.Recent, k.LostReads = nil, []wire.Ticket{tacos(5, wire.Delivered, 20)}, 1
		k.Board.Version += 50
		for range 2 {
			s := reload(k)
			k.Until("the missing tickets", func() bool { return !s.news.asking })
			testkit.Says(t, told(s), "2 avisos", "#1Cancelada: 3 Tacos · No hay gas", "#3Anulado: 1 Tacos · Se quemó")
		}

		s := reload(k)
		k.Until("the missing tickets", func() bool { return !s.news.asking })
		for _, l := range s.news.losses() {
			s.news.dismiss(l)
		}
		if s = reload(k); len(s.news.value.Watched) != 1 {
			t.Errorf("it must watch only what is on the board, and watches %v", s.news.value.Watched)
		}
	})
}

func TestADismissalCoversOnlyWhatWasDrawnAndReachesOtherTabs(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		ticket := withVoid(tacos(1, wire.Preparing, 20), "Primero")
		one, other := openTable(k, ticket), openTable(k, ticket)
		drawn := one.news.losses()[0]
		k.Board.Open[0] = withVoid(ticket, "Segundo")
		k.Publish()
		one.news.dismiss(drawn)
		if got := told(other); strings.Contains(got, "Primero") || !strings.Contains(got, "Segundo") {
			t.Errorf("the other tab tells of %q", got)
		}
	})
}

func TestAWaiterIsNotToldOfTheirOwnVoid(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		s := openTable(k, tacos(1, wire.Preparing, 20))
		d := ask(s, void)
		d.reason = "Cambió de idea"
		k.Board.Open[0] = withVoid(withVoid(k.Board.Open[0], "Cambió de idea"), "Se quemó")
		submit(k, s, d.send, screentest.Reply(200, k.Board.Open[0]))
		k.Publish()
		if got := told(s); strings.Contains(got, "Cambió de idea") || !strings.Contains(got, "Se quemó") {
			t.Errorf("it tells of %q", got)
		}
	})
}

func TestAnotherKitchenAtTheSameAddressBringsItsOwnNews(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Board.Version, k.Board.Recent = 900, []wire.Ticket{tacos(107, wire.Delivered, 20)}
		reload(k)
		k.Board.Version, k.Board.Recent = 2, nil
		s := reload(k)
		k.Board.Recent = []wire.Ticket{cancelled(1, "No hay gas")}
		k.Publish()
		testkit.Says(t, told(s), "No hay gas")
	})
}
