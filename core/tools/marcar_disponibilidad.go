package tools

import (
	"context"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

func marcarDisponibilidad() Tool {
	return Tool{
		name:  "marcar_disponibilidad",
		title: "Agotar o reponer un platillo",
		description: "Marca un platillo como agotado o disponible. " +
			"Úsala cuando avisen que algo se acabó o que ya hay otra vez. " +
			"Agotarlo impide pedirlo en comandas nuevas; las abiertas siguen, y la respuesta dice cuáles lo llevan. Repetirla no cambia nada.",
		behaviour: sets,
		parameters: []parameter{
			{name: "platillo", kind: textKind, required: true, description: "Id del platillo, como lo da consultar_carta.", example: `"arrachera"`},
			{name: "disponible", kind: booleanKind, required: true, description: "false si se agotó; true si ya hay.", example: "false"},
		},
		answer: answerAvailability,
	}
}

func answerAvailability(ctx context.Context, k *kitchen.Kitchen, args arguments) (*answer, error) {
	out, err := k.SetAvailability(ctx, args.text("platillo"), args.boolean("disponible"))
	if err != nil {
		return nil, err
	}
	state, opposite, consequence := wire.Available, wire.SoldOut, "Ya se puede pedir."
	if !out.Dish.Available {
		state, opposite, consequence = wire.SoldOut, wire.Available, "No se aceptará en comandas nuevas."
	}
	a := newAnswer().line(named(out.Dish.Name, out.Dish.ID))
	if out.Changed {
		a.effect = wire.Effect{Dish: out.Dish.ID, From: opposite, To: state}
		a.add(" ahora está ", state, ". ", consequence)
	} else {
		a.add(" ya estaba ", state, ". Nada cambió.")
	}

	if len(out.Holding) == 0 {
		return a.line("Ninguna comanda abierta lo lleva."), nil
	}
	a.line(count(len(out.Holding), "comanda abierta lo lleva y sigue igual:", "comandas abiertas lo llevan y siguen igual:"))
	shown := a.list(len(out.Holding), func(i int) {
		t := out.Holding[i]
		a.line(folioOf(t.Folio), " mesa ", prose.Quote(t.Table), ": ", t.State.Word())
	})
	if left := len(out.Holding) - shown; left > 0 {
		a.line("Respuesta recortada: faltan ", count(left, "comanda", "comandas"), ". Acota con pedidos_activos y estacion ", out.Dish.Station, ".")
	}
	return a, nil
}
