package demo

import "github.com/tizon-mcp/tizon/core/kitchen"

var menu = []kitchen.Listing{
	{Name: "Arrachera", Category: "Cortes", PriceCents: 385_00, Station: "parrilla", Minutes: 18},
	{Name: "Rib eye", Category: "Cortes", PriceCents: 620_00, Station: "parrilla", Minutes: 22},
	{Name: "Costilla cargada", Category: "Cortes", PriceCents: 340_00, Station: "parrilla", Minutes: 25},
	{Name: "Pollo al carbón", Category: "Cortes", PriceCents: 245_00, Station: "parrilla", Minutes: 28},
	{Name: "Pulpo a las brasas", Category: "Del mar", PriceCents: 410_00, Station: "parrilla", Minutes: 20},
	{Name: "Aguachile tatemado", Category: "Del mar", PriceCents: 215_00, Station: "despensa", Minutes: 13},
	{Name: "Tacos de picaña", Category: "Tacos", PriceCents: 165_00, Station: "comal", Minutes: 10},
	{Name: "Tacos de hongos", Category: "Tacos", PriceCents: 125_00, Station: "comal", Minutes: 9},
	{Name: "Queso fundido", Category: "Entradas", PriceCents: 135_00, Station: "comal", Minutes: 8},
	{Name: "Tuétanos", Category: "Entradas", PriceCents: 175_00, Station: "parrilla", Minutes: 15},
	{Name: "Guacamole", Category: "Entradas", PriceCents: 115_00, Station: "despensa", Minutes: 6},
	{Name: "Ensalada de nopal", Category: "Entradas", PriceCents: 105_00, Station: "despensa", Minutes: 7},
	{Name: "Frijoles charros", Category: "Entradas", PriceCents: 75_00, Station: "comal", Minutes: 5},
	{Name: "Piña asada", Category: "Postres", PriceCents: 95_00, Station: "parrilla", Minutes: 8},
	{Name: "Flan de elote", Category: "Postres", PriceCents: 90_00, Station: "despensa", Minutes: 4},
	{Name: "Agua de jamaica", Category: "Bebidas", PriceCents: 45_00, Station: "barra", Minutes: 3},
	{Name: "Michelada", Category: "Bebidas", PriceCents: 85_00, Station: "barra", Minutes: 4},
	{Name: "Café de olla", Category: "Bebidas", PriceCents: 50_00, Station: "barra", Minutes: 5},
}

const soldOut = "pulpo-a-las-brasas"

// A ticket is one order of the script. Its times are in minutes.
type ticket struct {
	table  string
	ago    int // since it closed
	waited int
	steps  int    // forward from received: 3 delivers it
	reason string // why it was cancelled, if it was
	items  items
}

type items = []kitchen.Item

func item(quantity int, dish, note string) kitchen.Item {
	return kitchen.Item{Dish: dish, Quantity: quantity, Note: note}
}

var closedTickets = []ticket{
	{table: "2", ago: 74, waited: 17, steps: 3, items: items{item(2, "arrachera", ""), item(2, "michelada", "")}},
	{table: "5", ago: 68, waited: 9, steps: 3, items: items{item(3, "tacos-de-picana", "")}},
	{table: "8", ago: 61, waited: 12, steps: 1, reason: "El pulpo salió duro", items: items{item(1, "pulpo-a-las-brasas", "")}},
	{table: "1", ago: 55, waited: 24, steps: 3, items: items{item(1, "rib-eye", ""), item(1, "guacamole", "")}},
	{table: "Barra", ago: 49, waited: 4, steps: 3, items: items{item(2, "michelada", "")}},
	{table: "6", ago: 43, waited: 13, steps: 3, items: items{item(1, "tuetanos", ""), item(1, "queso-fundido", "")}},
	{table: "3", ago: 37, waited: 6, steps: 0, reason: "La mesa cambió de opinión", items: items{item(2, "pulpo-a-las-brasas", ""), item(1, "agua-de-jamaica", "")}},
	{table: "10", ago: 30, waited: 27, steps: 3, items: items{item(2, "costilla-cargada", "")}},
	{table: "Para llevar", ago: 24, waited: 11, steps: 3, items: items{item(4, "tacos-de-hongos", "")}},
	{table: "2", ago: 17, waited: 7, steps: 3, items: items{item(1, "pina-asada", ""), item(2, "cafe-de-olla", "")}},
	{table: "11", ago: 12, waited: 15, steps: 1, reason: "Se acabó el pulpo", items: items{item(1, "pulpo-a-las-brasas", ""), item(1, "ensalada-de-nopal", "")}},
	{table: "5", ago: 5, waited: 18, steps: 3, items: items{item(1, "arrachera", ""), item(1, "frijoles-charros", "")}},
}

var openTickets = []ticket{
	{table: "4", waited: 31, steps: 1, items: items{item(1, "costilla-cargada", ""), item(1, "frijoles-charros", "sin tocino")}},
	{table: "9", waited: 24, steps: 1, items: items{item(2, "pollo-al-carbon", ""), item(1, "ensalada-de-nopal", "")}},
	{table: "12", waited: 23, steps: 2, items: items{item(1, "pollo-al-carbon", ""), item(2, "agua-de-jamaica", "")}},
	{table: "7", waited: 22, steps: 1, items: items{item(2, "arrachera", "término medio"), item(1, "guacamole", "")}},
	{table: "3", waited: 10, steps: 1, items: items{item(1, "aguachile-tatemado", "ALERGIA al cacahuate"), item(2, "michelada", "")}},
	{table: "Para llevar", waited: 4, steps: 0, items: items{item(3, "tacos-de-picana", "sin cebolla"), item(1, "queso-fundido", "")}},
	{table: "1", waited: 1, steps: 0, items: items{item(1, "rib-eye", ""), item(1, "tuetanos", ""), item(1, "arrachera", "")}},
}
