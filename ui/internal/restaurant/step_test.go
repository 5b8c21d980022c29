package restaurant

import (
	"fmt"
	"testing"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func ticketOf(lines ...wire.Line) *wire.Ticket {
	for i := range lines {
		lines[i].Number = i + 1
	}
	return &wire.Ticket{Folio: 7, Lines: lines}
}

func TestAStepSendsTheLinesThatItWasMadeFrom(t *testing.T) {
	ticket := ticketOf(
		wire.Line{Station: "parrilla", State: wire.Preparing, Step: 1}, wire.Line{Station: "barra", State: wire.Preparing, Step: 2},
		wire.Line{Station: "parrilla", State: wire.Preparing, Step: 3}, wire.Line{Station: "parrilla", State: wire.Received})
	step, last := StepOf(ticket, "parrilla", wire.Preparing), LastStepOf(ticket, "", wire.Preparing)
	meaning := step.Meaning()
	ticket.Lines[3].State = wire.Preparing // someone starts it after the button was drawn

	if got, want := protocol.JSON(step.Advance().Arguments), `{"folio":7,"desde":"preparando","lineas":[1,3],"estacion":"parrilla"}`; got != want {
		t.Errorf("it advances with %s, want %s", got, want)
	}
	if r := last.Recall().Request; r.Path != "api/comandas/7/regresar" || r.Body != `{"desde":"preparando","lineas":[3]}` {
		t.Errorf("it recalls with %s %s", r.Path, r.Body)
	}
	if StepOf(ticket, "parrilla", wire.Preparing).Meaning() == meaning {
		t.Error("a button that gained a line has the same meaning, so a tap on its way would move that line")
	}
}

func TestTheStepsThatACardOffers(t *testing.T) {
	for _, c := range []struct {
		states      []string
		shown, want string
	}{
		{[]string{wire.Received, wire.Held}, wire.Received, "[recibida[1]]"},
		{[]string{wire.Preparing, wire.Received, wire.Ready}, wire.Preparing, "[preparando[1] recibida[2]]"},
		{[]string{wire.Ready, wire.Received}, wire.Preparing, "[recibida[2]]"},
		{[]string{wire.Ready, wire.Held, wire.Delivered}, wire.Ready, "[lista[1]]"},
		{[]string{wire.Delivered, wire.Held}, wire.Held, "[en_espera[2]]"},
	} {
		var lines []wire.Line
		for _, state := range c.states {
			lines = append(lines, wire.Line{State: state})
		}
		var got []string
		for _, s := range NextSteps(ticketOf(lines...), "", c.shown) {
			got = append(got, s.Meaning())
		}
		if fmt.Sprint(got) != c.want {
			t.Errorf("%v: got %v, want %s", c.states, got, c.want)
		}
	}
}
