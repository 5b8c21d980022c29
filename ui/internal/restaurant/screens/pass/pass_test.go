package pass

import (
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

// halfDone has its drinks ready, one of two steaks too, and a dessert held.
func halfDone() wire.Ticket {
	return wire.Ticket{
		Folio: 1, State: wire.Preparing,
		Parts: []wire.Part{
			{Station: "bar", State: wire.Ready, ReadySince: screentest.Now.Add(-4 * time.Minute)},
			{Station: "grill", State: wire.Preparing}, {Station: "pastry", State: wire.Held},
		},
		Lines: []wire.Line{
			{Number: 1, Quantity: 2, Station: "bar", State: wire.Ready},
			{Number: 2, Quantity: 1, Station: "grill", State: wire.Ready},
			{Number: 3, Quantity: 1, Station: "grill", State: wire.Preparing},
			{Number: 4, Quantity: 3, Station: "pastry", State: wire.Held},
		},
	}
}

func TestThePassDeliversOnlyWhatIsReadyAndSaysSo(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Board.Open = []wire.Ticket{halfDone()}
		p := screentest.Open(k, newPass)
		testkit.Says(t, screentest.Markup(p.view()), "Lista · 4\u00a0min", ">Grill\u00a0(1)</strong>", "Entregar 3 de 4", "Disparar 3")
		if got, want := buttons(p), []string{"lista[1]", "lista[2]", "en_espera[4]", "lista[1 2]", "en_espera[4]"}; !slices.Equal(got, want) {
			t.Errorf("its buttons stand for %q, want %q", got, want)
		}
	})
}

// buttons returns the lines that each of the screen's step buttons stands for.
func buttons(p *pass) (steps []string) {
	for _, found := range regexp.MustCompile(`data-tap="[^"]*?((?:recall )?[a-z_]+\[[\d ]+\])"`).FindAllStringSubmatch(screentest.Markup(p.view()), -1) {
		steps = append(steps, found[1])
	}
	return steps
}

func TestThePassRecallsOneStationsDeliveryAndFiresOneLine(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Board.Open = []wire.Ticket{{
			Folio: 1, State: wire.Received, OnHold: true,
			Parts: []wire.Part{{Station: "bar", State: wire.Delivered}, {Station: "grill", State: wire.Held}},
			Lines: []wire.Line{
				{Number: 1, Name: "Beer", Quantity: 2, Station: "bar", State: wire.Delivered, Step: 9},
				{Number: 2, Name: "Bread", Quantity: 1, Station: "grill", State: wire.Delivered, Step: 3},
				{Number: 3, Name: "Ribs", Quantity: 1, Station: "grill", State: wire.Delivered, Step: 8},
				{Number: 4, Name: "Steak", Quantity: 1, Station: "grill", State: wire.Held},
				{Number: 5, Name: "Flan", Quantity: 1, Station: "grill", State: wire.Held},
			},
		}}
		p := screentest.Open(k, newPass)
		want := []string{"recall entregada[1]", "en_espera[4]", "en_espera[5]", "recall entregada[3]", "en_espera[4 5]"}
		if got := buttons(p); !slices.Equal(got, want) {
			t.Errorf("its buttons stand for %q, want %q", got, want)
		}
		testkit.Says(t, screentest.Markup(p.view()), "Salió: <span translate=\"no\">1\u00a0Ribs<")
	})
}

func TestWhatHasStoodReadyLongestComesFirst(t *testing.T) {
	ready := func(folio, minutes int) wire.Ticket {
		since := screentest.Now.Add(-time.Duration(minutes) * time.Minute)
		return wire.Ticket{Folio: folio, State: wire.Ready, Parts: []wire.Part{{ReadySince: screentest.Now.Add(-time.Hour)}, {ReadySince: since}}}
	}
	remake := wire.Ticket{Folio: 6, State: wire.Received, Lines: []wire.Line{{State: wire.Received, Remade: "Cold"}}}
	var folios []int
	for _, c := range cards(&wire.Board{Open: []wire.Ticket{
		remake, {Folio: 5, State: wire.Received, OnHold: true}, {Folio: 2, State: wire.Preparing}, halfDone(), ready(3, 1), ready(4, 6),
	}}) {
		folios = append(folios, c.Folio)
	}
	if want := []int{6, 4, 3, 1, 2, 5}; !slices.Equal(folios, want) {
		t.Errorf("the order is %v, want %v", folios, want)
	}
}

func TestTheChimeIsForAPartThatWasJustFinished(t *testing.T) {
	for was, want := range map[string]bool{wire.Preparing: true, wire.Ready: false, wire.Delivered: false} {
		before := halfDone()
		before.Parts[0].State = was
		if got := partBecameReady(before, halfDone()); got != want {
			t.Errorf("from %s: got %t", was, got)
		}
	}
}
