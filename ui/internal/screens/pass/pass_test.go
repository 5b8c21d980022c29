package pass

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
)

var now = time.Date(2026, 3, 14, 20, 0, 0, 0, time.UTC)

// halfDone has its drinks ready, one of two steaks too, and a dessert held.
func halfDone() wire.Ticket {
	return wire.Ticket{
		Folio: 1, State: wire.Preparing,
		Parts: []wire.Part{
			{Station: "bar", State: wire.Ready, ReadySince: now.Add(-4 * time.Minute)},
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
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		var sent []string
		b.Serve = func(_ context.Context, _ string, r frames.Request) (frames.Response, error) {
			if r.Reads() {
				return frames.Response{Status: 200, Body: frames.JSON(wire.Board{Now: now, Open: []wire.Ticket{halfDone()}})}, nil
			}
			sent = append(sent, r.Path+" "+r.Body)
			return frames.Response{Status: 503}, nil
		}
		p := newPass(app.New(b))
		p.app.Live.Refresh()
		testkit.Says(t, fmt.Sprint(g.Group{p.view()}), "Lista · 4\u00a0min", "Falta <strong>Grill\u00a0(1)</strong>", "Entregar 3 de 4", "Disparar 3")

		p.deliverReady(&p.app.Live.Board.Open[0])
		b.Until("the answers", func() bool { return !p.app.Pending(app.Ticket(1)) })
		if len(sent) != 2 {
			t.Fatalf("it sent %q", sent)
		}
		testkit.Says(t, strings.Join(sent, "\n"), `{"folio":1,"desde":"lista","estacion":"bar"}`, `lineas/2/mover {"desde":"lista","a":"entregada"}`)
	})
}

func TestWhatHasStoodReadyLongestComesFirst(t *testing.T) {
	ready := func(folio, minutes int) wire.Ticket {
		since := now.Add(-time.Duration(minutes) * time.Minute)
		return wire.Ticket{Folio: folio, State: wire.Ready, Parts: []wire.Part{{ReadySince: now.Add(-time.Hour)}, {ReadySince: since}}}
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
