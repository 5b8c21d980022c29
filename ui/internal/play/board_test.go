package play

import (
	"fmt"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func TestTheBoardShowsPartsHeldLinesAndAllergies(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.mustShow(r.boardPanel(), `Michelada</li><li class="slip-age late">retrasada`) // #105 itself is on time
		r.call("avanzar_pedido", "folio", "105", "estacion", "barra")
		r.mustShow(r.boardPanel(), `data-part="barra" data-state="lista"><span class="badge">Barra · lista`)
		r.mustShow(r.boardPanel(), "</svg> ALERGIA al cacahuate")

		r.toggleRush()
		r.finishJob()
		r.mustShow(r.boardPanel(), "Alergia: cacahuate")
		r.mustShow(r.boardPanel(), " · en espera")
	})
}

func TestACardListsEveryLineThatItsButtonsMove(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		now := time.Now()
		ticket := wire.Ticket{Folio: 1, State: wire.Preparing, Created: now.Add(time.Hour), Parts: []wire.Part{{Station: "grill", State: wire.Preparing}}}
		for i, state := range []string{wire.Preparing, wire.Ready, wire.Ready, wire.Ready, wire.Ready, wire.Received} {
			ticket.Lines = append(ticket.Lines, wire.Line{Number: i + 1, Name: fmt.Sprint("Dish ", i+1), Station: "grill", State: state})
		}
		testkit.Says(r.t, r.markup(r.ticketCard(r.conn.Live.Board, ticket, now)),
			"Dish 6 · recibida", "y 1 más", `preparando[1]">Terminar<`, `recibida[6]">Empezar<`, "hora errónea")
	})
}
