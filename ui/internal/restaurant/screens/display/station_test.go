package display

import (
	"fmt"
	"testing"
	"time"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/rail"
)

const cold = "barra-fria"

var now = time.Date(2026, 3, 14, 20, 0, 0, 0, time.UTC)

// salads is a ticket with a steak cooking at the grill, and at the cold bar a line of
// two salads in each state. The first state is the part's, which is due in some minutes.
func salads(folio, dueIn int, states ...string) wire.Ticket {
	part := wire.Part{Station: cold, State: states[0]}
	if rail.IsCooking(wire.Line{State: part.State}) {
		part.Started, part.Due = now.Add(-10*time.Minute), now.Add(time.Duration(dueIn)*time.Minute)
	}
	t := wire.Ticket{
		Folio: folio, State: wire.Preparing, Due: now.Add(time.Hour), Parts: []wire.Part{{Station: "grill", State: wire.Preparing}, part},
		Lines: []wire.Line{{Number: 1, Dish: "steak", Name: "Steak", Quantity: 1, Station: "grill", State: wire.Preparing}},
	}
	for i, state := range states {
		t.Lines = append(t.Lines, wire.Line{Number: i + 2, Dish: "salad", Name: "Salad", Quantity: 2, Station: cold, State: state})
	}
	return t
}

func rush() *wire.Board {
	b := &wire.Board{Now: now, Stations: []string{cold, "grill"}, StationNames: map[string]string{cold: "Barra fría"}, Open: []wire.Ticket{
		salads(1, 0, wire.Held), salads(2, 9, wire.Received), salads(3, -1, wire.Preparing, wire.Ready), salads(4, 0, wire.Ready),
		salads(5, 0, wire.Ready, wire.Held), salads(6, 0, wire.Delivered), salads(7, 20, wire.Received), salads(8, 0, wire.Ready),
	}}
	b.Open[6].Lines[1].Remade = "Dropped"
	b.Open[7].Changes, b.Open[7].Allergies = []wire.Change{{Number: 1, Kind: wire.AllergyChanged, Line: 1}}, []string{"nuez"}
	return b
}

func TestAStationSeesItsOwnPartsInItsOwnOrder(t *testing.T) {
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		a := restaurant.New(app.New(b))
		a.Live.Board = rush()
		d := newDisplay(a)
		testkit.Says(t, fmt.Sprint(g.Group{d.view()}), ">Barra fría</strong> <span>Retrasada</span>", "Terminar todo")

		d.choose(cold)
		var got string
		for _, c := range d.cards(a.Live.Board) {
			got += fmt.Sprintf("%d %s, ", c.Folio, c.Shown)
		}
		// The remake, the finished part with a new allergy, the rest by due time, and the held.
		if want := "7 recibida, 8 lista, 3 preparando, 2 recibida, 1 en_espera, 5 en_espera, "; got != want {
			t.Errorf("the cards are %q, want %q", got, want)
		}
		testkit.Says(t, fmt.Sprint(g.Group{d.view()}), `data-shown="preparando" data-age="late"`, "ALERGIA: nuez", ">Barra fría <")
	})
}

func TestHeldPortionsAreCountedApart(t *testing.T) {
	for station, want := range map[string]string{cold: "[{salad Salad 6 4}]", "": "[{steak Steak 8 0} {salad Salad 6 4}]"} {
		if got := fmt.Sprint(allDay(rush(), station)); got != want {
			t.Errorf("station %q: got %s, want %s", station, got, want)
		}
	}
	if got := fmt.Sprint(load(rush())); got != "map[barra-fria:3 grill:8]" {
		t.Errorf("the stations' loads are %s", got)
	}
}

func TestTheChimeIsForWorkThatIsNewToTheStation(t *testing.T) {
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		d := newDisplay(restaurant.New(app.New(b)))
		d.app.Live.Board, d.chosen = rush(), cold
		for name, c := range map[string]struct {
			before, after wire.Ticket
			want          bool
		}{
			"ordered":      {wire.Ticket{}, salads(1, 5, wire.Received), true},
			"ordered held": {wire.Ticket{}, salads(1, 5, wire.Held), false},
			"fired":        {salads(1, 5, wire.Held), salads(1, 5, wire.Received), true},
			"added":        {salads(1, 5, wire.Received), salads(1, 5, wire.Received, wire.Received), true},
			"started":      {salads(1, 5, wire.Received), salads(1, 5, wire.Preparing), false},
			"recalled":     {salads(1, 5, wire.Ready), salads(1, 5, wire.Preparing), false},
		} {
			if got := d.hasNewWork(c.before, c.after); got != c.want {
				t.Errorf("%s: got %t", name, got)
			}
		}
	})
}
