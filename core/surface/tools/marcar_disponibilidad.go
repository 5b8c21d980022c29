package tools

import (
	"context"
	"strconv"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/present"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func marcarDisponibilidad() Tool {
	return Tool{
		name:  "marcar_disponibilidad",
		title: "Agotar o reponer un platillo",
		description: "Marca un platillo como agotado o disponible, o dice cuántos quedan. " +
			"Úsala cuando avisen que algo se acabó, que ya hay otra vez o que queda poco. " +
			"Agotarlo impide pedirlo en comandas nuevas; las abiertas siguen, y la respuesta dice cuáles lo llevan. Repetirla no cambia nada.",
		behaviour: sets,
		parameters: []parameter{
			{name: "platillo", kind: textKind, required: true, description: "Id del platillo, como lo da consultar_carta.", example: `"arrachera"`},
			{name: "disponible", kind: booleanKind, required: true, impliedBy: "quedan", description: "false si se agotó; true si hay.", example: "false"},
			{name: "quedan", kind: integerKind, description: "Porciones que aún se pueden pedir. Bajan con cada comanda, y en 0 se agota solo."},
		},
		answer:         answerAvailability,
		answerWithForm: answerAvailabilityWithForm,
	}
}

func answerAvailability(ctx context.Context, k *kitchen.Kitchen, args arguments) (*answer, error) {
	out, err := setStock(ctx, k, args)
	if err != nil {
		return nil, err
	}
	d := out.Dish
	a := newAnswer().line(named(d.Name, d.ID))
	switch {
	case !out.Changed:
		a.add(" ya estaba ", stockOf(d), ". Nada cambió.")
	case d.Available:
		a.add(" ahora está ", stockOf(d), ". Ya se puede pedir.")
	default:
		a.add(" ahora está ", stockOf(d), ". No se aceptará en comandas nuevas.")
	}
	if out.Before.Counted && !d.Counted {
		a.add(" Sus porciones ya no se cuentan.")
	}
	if out.Changed {
		a.effect = wire.Effect{Dish: d.ID, Left: present.Dish(d).Left, From: availabilityOf(out.Before), To: availabilityOf(d)}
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
		a.line("Respuesta recortada: faltan ", count(left, "comanda", "comandas"), ". Acota con pedidos_activos y estacion ", d.Station, ".")
	}
	return a, nil
}

func setStock(ctx context.Context, k *kitchen.Kitchen, args arguments) (kitchen.Availability, error) {
	dish, available, left := args.text("platillo"), args.boolean("disponible"), args.integer("quedan")
	switch {
	case !args.has("quedan"):
		return k.SetAvailability(ctx, dish, available)
	case args.has("disponible") && left >= 0 && available != (left > 0):
		return kitchen.Availability{}, invalid("disponible es %t, pero quedan es %d: se contradicen. Nada cambió. "+
			"Si hay, envía disponible true, con quedan solo si sabes cuántos; si se acabó, disponible false y nada más.", available, left)
	}
	return k.SetCount(ctx, dish, left)
}

func availabilityOf(d kitchen.Dish) string {
	if d.Available {
		return wire.Available
	}
	return wire.SoldOut
}

// stockOf adds the count, if the dish has one.
func stockOf(d kitchen.Dish) string {
	if d.Counted {
		return availabilityOf(d) + " (quedan " + strconv.Itoa(d.Left) + ")"
	}
	return availabilityOf(d)
}
