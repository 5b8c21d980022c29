package tools

import (
	"context"
	"strconv"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

func avanzarPedido() Tool {
	return Tool{
		name:  "avanzar_pedido",
		title: "Avanzar una comanda",
		description: "Avanza una comanda exactamente un paso: recibida → preparando → lista → entregada. " +
			"Úsala cuando avisen que una comanda se empezó, quedó lista o se entregó. " +
			"Cada llamada da otro paso, así que envía desde: con él, un reintento nunca avanza dos veces. No cancela ni regresa comandas.",
		effect: steps,
		parameters: []parameter{
			{name: "folio", kind: integerKind, required: true, description: "Folio de la comanda, como lo da pedidos_activos.", example: "104"},
			{
				name: "desde", kind: textKind, example: `"preparando"`,
				description: "El estado en que viste la comanda. Si ya es otro, la llamada se rechaza sin cambiar nada.",
				choices:     []string{kitchen.Received.Word(), kitchen.Preparing.Word(), kitchen.Ready.Word()},
			},
		},
		answer: answerAdvance,
	}
}

func answerAdvance(ctx context.Context, k *kitchen.Kitchen, args arguments) (string, error) {
	from, err := kitchen.ParseState(args.text("desde"))
	if err != nil {
		return "", err
	}
	out, err := k.Advance(ctx, args.integer("folio"), from)
	if err != nil {
		return "", err
	}
	t := out.Ticket
	a := newAnswer().line("Comanda ", folioOf(t.Folio), " mesa ", kitchen.Quote(t.Table), ": ", out.From.Word(), " → ", t.State.Word(), ".")
	waited := strconv.Itoa(t.MinutesWaited(out.Now))
	switch {
	case !t.State.IsOpen():
		a.add(" Quedó cerrada tras ", waited, " min de espera.")
	case t.IsLate(out.Now):
		a.add(" Lleva ", waited, " min de espera y va retrasada.")
	default:
		a.add(" Lleva ", waited, " min de espera.")
	}
	return a.String(), nil
}
