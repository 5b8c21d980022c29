package tools

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/tizon-mcp/tizon/core/internal/present"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/prose"
)

func avanzarPedido() Tool {
	return Tool{
		name:  "avanzar_pedido",
		title: "Avanzar una comanda",
		description: "Avanza una comanda exactamente un paso: recibida → preparando → lista → entregada. " +
			"Úsala cuando avisen que una comanda se empezó, quedó lista o se entregó. " +
			"Cada llamada da otro paso, así que envía desde: con él, un reintento nunca avanza dos veces. No cancela ni regresa comandas.",
		behaviour: steps,
		parameters: []parameter{
			{name: "folio", kind: integerKind, required: true, description: "Folio de la comanda, como lo da pedidos_activos.", example: "104", validValues: openFolios},
			{
				name: "desde", kind: textKind, example: `"preparando"`,
				description: "El estado en que viste la comanda. Si ya es otro, la llamada se rechaza sin cambiar nada.",
				choices:     openStates(),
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
	out, err := k.Advance(ctx, args.integer("folio"), from)
	if refusal, ok := errors.AsType[*kitchen.Refusal](err); ok && refusal.Code == kitchen.CodeStale {
		refusal.Detail += staleAdvice(from, out.From)
	}
	if err != nil {
		return nil, err
	}
	t := out.Ticket
	a := newAnswer().line("Comanda ", folioOf(t.Folio), " mesa ", prose.Quote(t.Table), ": ", out.From.Word(), " → ", t.State.Word(), ".")
	a.effect = present.Effect(out)
	waited := strconv.Itoa(t.MinutesWaited(out.Now))
	switch {
	case !t.State.IsOpen():
		a.add(" Quedó cerrada tras ", waited, " min de espera.")
	case t.IsLate(out.Now):
		a.add(" Lleva ", waited, " min de espera y va retrasada.")
	default:
		a.add(" Lleva ", waited, " min de espera.")
	}
	return a, nil
}

func openFolios(v *kitchen.View) string {
	if len(v.Open) == 0 {
		return "No hay comandas abiertas."
	}
	return "Folios abiertos, del más urgente al menos: " + within(600, len(v.Open), func(i int) string { return strconv.Itoa(v.Open[i].Folio) }) + "."
}

func openStates() []string {
	return []string{kitchen.Received.Word(), kitchen.Preparing.Word(), kitchen.Ready.Word()}
}

// staleAdvice tells a step that was already taken from one that is not due.
func staleAdvice(seen, current kitchen.State) string {
	cause := "Aún no llega a ese estado, o alguien la regresó."
	if at := slices.Index(openStates(), seen.Word()); at >= 0 && at < slices.Index(openStates(), current.Word()) {
		cause = "Ese paso ya se dio: si reintentabas, no repitas la llamada."
	}
	return " Nada cambió. " + cause + " Si debe avanzar desde donde está, envía desde " + prose.Quote(current.Word()) + "."
}
