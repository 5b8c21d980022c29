package tools

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/tizon-mcp/tizon/core/internal/present"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func avanzarPedido() Tool {
	return Tool{
		name:  "avanzar_pedido",
		title: "Avanzar una comanda",
		description: "Avanza exactamente un paso: recibida → preparando → lista → entregada. " +
			"Úsala cuando avisen que algo se empezó, quedó listo o se entregó. " +
			"Si hablan de una estación o de solo unos platillos («ya están las bebidas»), envía estacion: sin ella avanza toda la comanda, también lo que otros aún cocinan. " +
			"Envía desde, y un reintento nunca avanzará dos veces. No cancela ni regresa.",
		behaviour: steps,
		parameters: []parameter{
			{name: "folio", kind: integerKind, required: true, description: "Folio de la comanda, como lo da pedidos_activos.", example: "104", validValues: openFolios},
			{name: "estacion", kind: textKind, description: "Solo la parte de esta estación.", example: `"parrilla"`},
			{
				name: "desde", kind: textKind, example: `"preparando"`,
				description: "El estado en que viste la comanda o, con estacion, esa parte. Si ya es otro, nada cambia. en_espera dispara las líneas retenidas.",
				choices:     []string{wire.Received, wire.Preparing, wire.Ready, wire.Held},
			},
		},
		answer: answerAdvance,
	}
}

func answerAdvance(ctx context.Context, k *kitchen.Kitchen, args arguments) (*answer, error) {
	from, err := kitchen.ParseState(args.text("desde"))
	if err != nil {
		return nil, err
	}
	out, err := k.AdvancePart(ctx, args.integer("folio"), args.text("estacion"), from)
	if refusal, ok := errors.AsType[*kitchen.Refusal](err); ok && refusal.Code == kitchen.CodeStale {
		refusal.Detail += staleAdvice(from, out.From)
	}
	if err != nil {
		return nil, err
	}
	t := out.Ticket
	a := newAnswer().line("Comanda ", folioOf(t.Folio), " mesa ", prose.Quote(t.Table))
	if out.Station != "" {
		a.add(", solo ", out.Station)
	}
	a.add(": ", out.From.Word(), " → ", out.To.Word(), ".")
	a.effect = present.Effect(out)
	if t.State != out.To && !t.OnHold() {
		a.add(" La comanda está ", t.State.Word(), ".")
	}
	waited := strconv.Itoa(t.MinutesWaited(out.Now))
	switch {
	case !t.State.IsOpen():
		a.add(" Quedó cerrada tras ", waited, " min de espera.")
	case t.IsLate(out.Now):
		a.add(" Lleva ", waited, " min de espera y va retrasada.")
	default:
		a.add(" Lleva ", waited, " min de espera.")
	}

	// A step keeps the lines in their places, so the two tickets can be compared.
	writeStations(a, "Avanzó: ", t, func(i int) bool { return t.Lines[i].State != out.Before.Lines[i].State })
	writeStations(a, "Sigue en cocina: ", t, func(i int) bool { return t.Lines[i].State.IsCooking() })
	writeStations(a, "Sigue en_espera: ", t, func(i int) bool { return t.Lines[i].State == kitchen.Held })
	if allergies := allergiesOf(t); allergies != "" {
		a.line(allergies)
	}
	return a, nil
}

// writeStations names the stations of the chosen lines, if there are any.
func writeStations(a *answer, label string, t *kitchen.Ticket, chosen func(line int) bool) {
	var stations []string
	for i, line := range t.Lines {
		if chosen(i) && !slices.Contains(stations, line.Station) {
			stations = append(stations, line.Station)
		}
	}
	if len(stations) > 0 {
		a.line(label, within(1000, len(stations), func(i int) string { return stations[i] }), ".")
	}
}

func openFolios(v *kitchen.View) string {
	if len(v.Open) == 0 {
		return "No hay comandas abiertas."
	}
	return "Folios abiertos, del más urgente al menos: " + within(600, len(v.Open), func(i int) string { return strconv.Itoa(v.Open[i].Folio) }) + "."
}

// staleAdvice tells a step that was already taken from one that is not due.
func staleAdvice(seen, current kitchen.State) string {
	switch current {
	case kitchen.Held:
		return ` Nada cambió. Solo si piden que ya se preparen, envía desde "en_espera".`
	case kitchen.Delivered:
		return " Nada cambió."
	}
	cause := "Aún no llega a ese estado, o alguien la regresó."
	if seen.Before(current) {
		cause = "Ese paso ya se dio: si reintentabas, no repitas la llamada."
	}
	return " Nada cambió. " + cause + " Si debe avanzar desde donde está, envía desde " + prose.Quote(current.Word()) + "."
}
