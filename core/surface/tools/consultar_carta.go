package tools

import (
	"context"
	"slices"
	"strconv"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/prose"
)

func consultarCarta() Tool {
	return Tool{
		name:  "consultar_carta",
		title: "Consultar la carta",
		description: "Lista los platillos de la carta con su id, precio, estación y si están agotados. No conoce ingredientes. " +
			"Úsala cuando pregunten qué hay, cuánto cuesta algo o qué se agotó, y para obtener el id que pide marcar_disponibilidad. " +
			"Una carta larga se recorta: acótala con nombre o estacion.",
		behaviour: reads,
		parameters: []parameter{
			{name: "estacion", kind: textKind, description: "Solo los platillos de esta estación, por ejemplo parrilla.", names: namesAStation},
			{name: "nombre", kind: textKind, description: "Parte del nombre o de la categoría. No importan mayúsculas ni acentos.", example: `"tacos"`, names: namesADish},
			{name: "solo_agotados", kind: booleanKind, description: "true para ver solo lo agotado."},
		},
		answer: answerMenu,
	}
}

func answerMenu(ctx context.Context, k *kitchen.Kitchen, args arguments) (*answer, error) {
	v, err := k.View(ctx)
	if err != nil {
		return nil, err
	}
	station, err := args.station(v)
	if err != nil {
		return nil, err
	}
	if len(v.Dishes) == 0 {
		return newAnswerFrom(v).line("La carta está vacía. Se importa desde la pantalla de la cocina, o al iniciar Tizón con --menu."), nil
	}
	filter := dishFilter{station: station, name: args.text("nombre"), soldOut: args.boolean("solo_agotados")}
	dishes := filter.apply(v.Dishes)
	if len(dishes) == 0 {
		return newAnswerFrom(v).line("Ningún platillo", filter.label(), ".", filter.caveat(), filter.advice(v)), nil
	}

	a := newAnswerFrom(v)
	soldOut := 0
	for _, d := range dishes {
		if !d.Available {
			soldOut++
		}
	}
	a.line("Carta", filter.label(), ": ", count(len(dishes), "platillo", "platillos"), ", ", count(soldOut, "agotado", "agotados"),
		". Cada línea: id, nombre, precio en ", v.Settings.Currency, ", estación, preparación, disponibilidad.", filter.caveat())
	if slices.ContainsFunc(dishes, func(d *kitchen.Dish) bool { return d.Available && !d.Counted }) {
		a.add(" Si no dice cuántos quedan, no hay conteo de sus porciones.")
	}
	if slices.ContainsFunc(v.Dishes, func(d kitchen.Dish) bool { return d.Allergens != "" }) {
		a.add(" Los alérgenos son los que anotó el restaurante: que falten no hace seguro a un platillo.")
	}
	shown := a.list(len(dishes), func(i int) {
		if i == 0 && dishes[i].Category != "" || i > 0 && dishes[i].Category != dishes[i-1].Category {
			a.line(categoryHeading(dishes[i].Category))
		}
		writeDish(a, dishes[i])
	})
	if left := dishes[shown:]; len(left) > 0 {
		a.line("Respuesta recortada: faltan ", count(len(left), "platillo", "platillos"), ", de las categorías ", categoriesOf(left),
			". Acota con nombre (palabras del platillo o de su categoría), estacion (", stationChoices(v), ") o solo_agotados.")
	}
	return a, nil
}

func writeDish(a *answer, d *kitchen.Dish) {
	availability := "AGOTADO"
	if d.Available {
		availability = stockOf(*d)
	}
	price := prose.FormatPrice(d.PriceCents)
	if d.NoPrice {
		price = "sin precio fijo"
	}
	a.line("- ", d.ID, ", ", prose.Quote(d.Name), ", ", price, ", ", d.Station, ", ", strconv.Itoa(d.Minutes), " min, ", availability)
	if d.Allergens != "" {
		a.add(", alérgenos: ", prose.Quote(d.Allergens))
	}
}

func categoryHeading(category string) string {
	if category == "" {
		return "Sin categoría:"
	}
	return "Categoría " + prose.Quote(category) + ":"
}

func categoriesOf(dishes []*kitchen.Dish) string {
	var names []string
	seen := map[string]bool{}
	for _, d := range dishes {
		if !seen[d.Category] {
			seen[d.Category] = true
			names = append(names, d.Category)
		}
	}
	return within(500, len(names), func(i int) string { return prose.Quote(names[i]) })
}

func pointers(dishes []kitchen.Dish) []*kitchen.Dish {
	all := make([]*kitchen.Dish, len(dishes))
	for i := range dishes {
		all[i] = &dishes[i]
	}
	return all
}
