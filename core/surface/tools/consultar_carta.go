package tools

import (
	"context"
	"slices"
	"strconv"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/tool"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

func (s Set) consultarCarta() tool.Tool {
	l := s.Language
	return tool.Tool{
		Name:  "consultar_carta",
		Title: l.T("Consultar la carta", "Look up the menu"),
		Description: l.T(
			"Lista los platillos de la carta con su id, precio, estación y si están agotados. No conoce ingredientes. "+
				"Úsala cuando pregunten qué hay, cuánto cuesta algo o qué se agotó, y para obtener el id que pide marcar_disponibilidad. "+
				"Una carta larga se recorta: acótala con nombre o estacion.",
			"Lists the menu's dishes with their id, price, station and whether they are sold out. It does not know ingredients. "+
				"Call it when someone asks what is on the menu, what something costs or what sold out, and to get the id for marcar_disponibilidad. "+
				"A long menu is cut short: narrow it with nombre or estacion."),
		Effect: tool.Reads,
		Params: []tool.Param{
			{
				Name: "estacion", Exists: s.exists(namesAStation),
				Description: l.T("Solo los platillos de esta estación, por ejemplo parrilla.", "Only this station's dishes, such as parrilla (the grill)."),
			},
			{
				Name: "nombre", Example: "tacos", Exists: s.exists(namesADish),
				Description: l.T("Parte del nombre o de la categoría. No importan mayúsculas ni acentos.", "Part of a dish's name or category. Case and accents do not matter."),
			},
			{Name: "solo_agotados", Type: tool.Bool, Description: l.T("true para ver solo lo agotado.", "true for only what is sold out.")},
		},
		Run: s.lookUpMenu,
	}
}

func (s Set) lookUpMenu(ctx context.Context, call *tool.Call) (string, error) {
	v, err := s.Kitchen(ctx).View(ctx)
	if err != nil {
		return "", err
	}
	station, err := optionalStation(v, call.Text("estacion"))
	if err != nil {
		return "", err
	}
	l := s.Language
	a := newAnswerFrom(l, v)
	filter := dishFilter{station: station, name: call.Text("nombre"), soldOut: call.Bool("solo_agotados")}
	switch dishes := filter.apply(v.Dishes); {
	case len(v.Dishes) == 0:
		a.line(l.T("La carta está vacía. Se importa desde la pantalla de la cocina, o al iniciar Tizón con --menu.",
			"The menu is empty. A person can import one on the kitchen's screen, or start Tizón with --menu."))
	case len(dishes) == 0:
		a.line(l.T("Ningún platillo", "No dishes"), filter.label(l), ".", filter.caveat(l), filter.advice(l, v))
	default:
		writeMenu(a, v, filter, dishes)
	}
	return a.String(), nil
}

func writeMenu(a *answer, v *kitchen.View, filter dishFilter, dishes []*kitchen.Dish) {
	l, soldOut := a.Language, 0
	for _, d := range dishes {
		if !d.Available {
			soldOut++
		}
	}
	a.line(l.F(
		"Carta%s: %s, %s. Cada línea: id, nombre, precio en %s, estación, preparación, disponibilidad.",
		"Menu%s: %s, %s. Each line: id, name, price in %s, station, time to prepare, availability.",
		filter.label(l), countDishes(l, len(dishes)), count(soldOut, l.T("agotado", "sold out"), l.T("agotados", "sold out")), v.Settings.Currency), filter.caveat(l))
	if slices.ContainsFunc(dishes, func(d *kitchen.Dish) bool { return d.Available && !d.Counted }) {
		a.add(l.T(" Si no dice cuántos quedan, no hay conteo de sus porciones.", " If a line does not say how many are left, nobody is counting them."))
	}
	if slices.ContainsFunc(v.Dishes, func(d kitchen.Dish) bool { return d.Allergens != "" }) {
		a.add(l.T(" Los alérgenos son los que anotó el restaurante: que falten no hace seguro a un platillo.",
			" The allergens are those that the restaurant noted: a dish with none listed may still be unsafe."))
	}
	shown := a.list(len(dishes), func(i int) {
		if i == 0 && dishes[i].Category != "" || i > 0 && dishes[i].Category != dishes[i-1].Category {
			a.line(categoryHeading(l, dishes[i].Category))
		}
		writeDish(a, dishes[i])
	})
	if left := dishes[shown:]; len(left) > 0 {
		a.line(l.F(
			"Respuesta recortada: faltan %s, de las categorías %s. Acota con nombre (palabras del platillo o de su categoría), estacion (%s) o solo_agotados.",
			"Answer cut short: it leaves out %s, in the categories %s. Narrow it with nombre (words of a dish or its category), estacion (%s) or solo_agotados.",
			countDishes(l, len(left)), categoriesOf(l, left), stationChoices(l, v)))
	}
}

func writeDish(a *answer, d *kitchen.Dish) {
	availability := a.T("AGOTADO", "SOLD OUT")
	if d.Available {
		availability = stockOf(a.Language, *d)
	}
	price := prose.FormatPrice(d.PriceCents)
	if d.NoPrice {
		price = a.T("sin precio fijo", "no fixed price")
	}
	a.line("- ", d.ID, ", ", prose.Quote(d.Name), ", ", price, ", ", d.Station, ", ", strconv.Itoa(d.Minutes), " min, ", availability)
	if d.Allergens != "" {
		a.add(a.T(", alérgenos: ", ", allergens: "), prose.Quote(d.Allergens))
	}
}

func categoryHeading(l lang.Language, category string) string {
	if category == "" {
		return l.T("Sin categoría:", "No category:")
	}
	return l.T("Categoría ", "Category ") + prose.Quote(category) + ":"
}

func categoriesOf(l lang.Language, dishes []*kitchen.Dish) string {
	var names []string
	seen := map[string]bool{}
	for _, d := range dishes {
		if !seen[d.Category] {
			seen[d.Category] = true
			names = append(names, d.Category)
		}
	}
	return within(l, 500, len(names), func(i int) string { return prose.Quote(names[i]) })
}

func pointers(dishes []kitchen.Dish) []*kitchen.Dish {
	all := make([]*kitchen.Dish, len(dishes))
	for i := range dishes {
		all[i] = &dishes[i]
	}
	return all
}
