package board

import (
	"fmt"
	"testing"
	"time"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
)

func TestACardListsEveryLineThatItsButtonsMove(t *testing.T) {
	now := time.Now()
	ticket := wire.Ticket{Folio: 1, State: wire.Preparing, Created: now.Add(time.Hour), Parts: []wire.Part{{Station: "grill", State: wire.Preparing}}}
	for i, state := range []string{wire.Preparing, wire.Ready, wire.Ready, wire.Ready, wire.Ready, wire.Received} {
		ticket.Lines = append(ticket.Lines, wire.Line{Number: i + 1, Name: fmt.Sprint("Dish ", i+1), Station: "grill", State: state})
	}
	button := func(_ int, s restaurant.Step) g.Node { return g.Text(s.Meaning() + restaurant.BumpName(s.From)) }
	testkit.Says(t, dom.Inspect(drawing{Board: &wire.Board{}, now: now, stepButton: button}.card(ticket)).Text(),
		"Dish 6 · recibida", "y 1 más", "preparando[1]Terminar", "recibida[6]Empezar", "hora errónea")
}
