package rail

import (
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

// wantMarked checks whether the button that leads to the other pages says that a ticket changed.
func (tb *tablet) wantMarked(when string, want bool) {
	tb.t.Helper()
	if got := strings.Contains(tb.look(), "1 con cambios"); got != want {
		tb.t.Errorf("%s, the way to the next page is marked: %t", when, got)
	}
}

func TestALineHeldFiredOrRemadeOnAnotherPageIsMarked(t *testing.T) {
	onTablet(t, func(tb *tablet) {
		ticket := tb.order(60)
		steaks, beer := &ticket.Lines[0], &ticket.Lines[1]
		beer.State = wire.Held
		tb.wantMarked("after another station's line was held", false)

		steaks.State = wire.Held
		tb.wantMarked("after a line was held", true)
		tb.reload()
		tb.wantMarked("after a reload", true)
		testkit.Says(tb.t, screentest.Markup(tb.Ticket(Whole(ticket))), "<strong>En espera </strong><span translate=\"no\">2\u00a0Steak<")
		tb.Dismiss(ticket)
		tb.wantMarked("after it was dismissed", false)

		drawn := *ticket
		drawn.Lines = []wire.Line{*steaks, *beer}
		steaks.State = wire.Received
		tb.wantMarked("after it was fired", true)
		tb.Dismiss(&drawn)
		tb.wantMarked("after dismissing a card drawn before that", true)
		testkit.Says(tb.t, screentest.Markup(tb.Ticket(Whole(ticket))), "Disparado")
		tb.wantChimes(2)
		steaks.State = wire.Preparing
		tb.wantMarked("after it was started", false)

		ticket.Lines = append(ticket.Lines, wire.Line{Number: 3, Station: "grill", State: wire.Received, Remade: "Dropped"})
		tb.wantMarked("after a remake", true)
		ticket.Lines[2].State = wire.Ready
		tb.wantMarked("after the remake was cooked", false)
	})
}

func TestACookSeesAnAllergyCorrectedOrRemoved(t *testing.T) {
	onTablet(t, func(tb *tablet) {
		ticket := tb.order(1)
		ticket.Lines[1].Allergy, ticket.Allergies = "sesame", []string{"sesame"}
		change(ticket, wire.Change{Kind: wire.AllergyChanged, Line: 2, Before: "nuts"})
		testkit.Says(tb.t, tb.look(), "ALERGIA: sesame", "Cambió la alergia", ">Beer: sesame<", ">nuts<")

		// The allergy of a voided line stays on the ticket, until someone takes it off.
		ticket.Lines[1].Allergy, ticket.Allergies, ticket.Changes = "", nil, nil
		ticket.Voided, ticket.Lines = []wire.VoidedLine{{Line: ticket.Lines[1]}}, ticket.Lines[:1]
		change(ticket, wire.Change{Kind: wire.AllergyChanged, Line: 2, Before: "sesame"})
		markup := tb.look()
		if testkit.Says(tb.t, markup, "Se quitó la alergia", ">Beer<", ">sesame<"); strings.Contains(markup, "ALERGIA") {
			tb.t.Errorf("the allergy is still there: %s", markup)
		}
	})
}

func TestACardFromAClockThatIsAheadSaysSo(t *testing.T) {
	onTablet(t, func(tb *tablet) {
		ticket := tb.order(1)
		ticket.Created = screentest.Now.Add(time.Hour)
		ticket.Due, ticket.Parts = ticket.Created.Add(time.Minute), []wire.Part{{Started: ticket.Created}}
		markup := tb.look()
		testkit.Says(tb.t, markup, "Hora errónea", "Un reloj adelantado la anotó a las 21:30")
		if strings.Contains(markup, "kds-minutes") || strings.Contains(markup, "A tiempo") {
			tb.t.Errorf("it claims to know the wait: %s", markup)
		}
	})
}
