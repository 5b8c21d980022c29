package lab

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// A fact is the value of one field of a ticket, a line, a dish or the settings. Tickets and
// lines go by their numbers, as in "#105" and "#105/2", and dishes by their ids.
type fact struct{ thing, field, value string }

// A thing is a part of the board that a call can add, remove or change.
type thing struct {
	id, parent string
	name       string // as a person would say it
	fields     []field
}

type field struct {
	id    string
	name  phrase // empty where the value speaks for itself
	value string
}

// thingsOn lists all that a route can change. A category's settings show in its dishes.
func thingsOn(b *wire.Board) []thing {
	things := []thing{{id: "@ajustes", name: text.T("Los ajustes", "The settings"), fields: []field{
		{"zona", phrase{"zona", "zone"}, b.Settings.Zone},
		{"corte", phrase{"corte", "cut-off"}, b.Settings.Cutoff},
		{"moneda", phrase{"moneda", "currency"}, b.Settings.Currency},
	}}}
	for _, t := range slices.Concat(b.Open, b.Recent) {
		id := "#" + strconv.Itoa(t.Folio)
		things = append(things, thing{id: id, name: text.T("Comanda ", "Ticket ") + id, fields: []field{
			{"mesa", phrase{"mesa", "table"}, t.Table},
			{"motivo", phrase{"cancelada por", "cancelled for"}, t.Reason},
		}})
		for _, l := range t.Lines {
			things = append(things, thing{id + "/" + strconv.Itoa(l.Number), id, l.Name + text.T(" en ", " on ") + id, []field{
				{"estado", phrase{}, l.State},
				{"cantidad", phrase{"cantidad", "quantity"}, strconv.Itoa(l.Quantity)},
				{"nota", phrase{"nota", "note"}, l.Note},
				{"alergia", phrase{"alergia", "allergy"}, l.Allergy},
			}})
		}
	}
	for _, d := range b.Menu {
		things = append(things, thing{id: d.ID, name: d.Name + text.T(" en la carta", " on the menu"), fields: []field{
			{"existencia", phrase{}, stockOf(d)},
			{"precio", phrase{"precio", "price"}, prose.FormatPrice(d.PriceCents)},
			{"nombre", phrase{"nombre", "name"}, d.Name},
			{"categoria", phrase{"categoría", "category"}, d.Category},
			{"estacion", phrase{"estación", "station"}, d.Station},
			{"minutos", phrase{"minutos", "minutes"}, strconv.Itoa(d.Minutes)},
			{"alergenos", phrase{"alérgenos", "allergens"}, d.Allergens},
		}})
	}
	return things
}

// stockOf is wire.SoldOut, wire.Available, or the number of portions that are left.
func stockOf(d wire.Dish) string {
	switch {
	case !d.Available:
		return wire.SoldOut
	case d.Left != nil:
		return strconv.Itoa(*d.Left)
	}
	return wire.Available
}

func stockName(stock string) string {
	switch stock {
	case wire.SoldOut:
		return text.T("agotado", "sold out")
	case wire.Available:
		return text.T("disponible", "on sale")
	}
	return text.F("quedan %s", "%s left", stock)
}

func factsOf(b *wire.Board) (facts []fact) {
	for _, t := range thingsOn(b) {
		for _, f := range t.fields {
			facts = append(facts, fact{t.id, f.id, f.value})
		}
	}
	return facts
}

// unaskedChanges describes each difference between two boards, apart from the wanted ones.
// The lines of a new ticket are not listed beside it.
func unaskedChanges(before, after *wire.Board, wanted []fact) (changes []string) {
	old, now := thingsOn(before), thingsOn(after)
	for _, t := range old {
		if _, kept := thingIn(now, t.id); !kept {
			changes = append(changes, t.name+text.T(": se eliminó", ": removed"))
		}
	}
	for _, t := range now {
		was, existed := thingIn(old, t.id)
		if _, parentExisted := thingIn(old, t.parent); !existed && (t.parent == "" || parentExisted) {
			changes = append(changes, t.name+text.T(": se agregó", ": added"))
		}
		for i, earlier := range was.fields {
			if f := t.fields[i]; f.value != earlier.value && !slices.Contains(wanted, fact{t.id, f.id, f.value}) {
				changes = append(changes, was.name+": "+strings.TrimSpace(f.name.String()+" "+earlier.shown())+" → "+f.shown())
			}
		}
	}
	return changes
}

func thingIn(things []thing, id string) (thing, bool) {
	if at := slices.IndexFunc(things, func(t thing) bool { return t.id == id }); at >= 0 {
		return things[at], true
	}
	return thing{}, false
}

func (f field) shown() string {
	switch {
	case f.id == "estado":
		return strings.ToLower(restaurant.StateName(f.value))
	case f.id == "existencia":
		return stockName(f.value)
	case f.value == "":
		return text.T("nada", "nothing")
	}
	return f.value
}
