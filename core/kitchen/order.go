package kitchen

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// An Order asks for a new ticket.
type Order struct {
	Table string
	Items []Item
	Key   string // optional: an order repeated with its key makes no second ticket
}

// An Item is one line of an Order.
type Item struct {
	Dish     string // an id, in any case or accents
	Quantity int
	Note     string
	Allergy  string
	Held     bool // the kitchen is not to start it until it is fired
}

// Place opens a ticket, or returns as it now stands the one that the order's
// key already placed. It refuses an order past a limit, an unknown or sold-out
// dish, more portions than are left, and a key that did something else.
func (k *Kitchen) Place(ctx context.Context, order Order) (Outcome, error) {
	table, err := cleanTable(order.Table)
	if err != nil {
		return Outcome{}, err
	}
	items, err := cleanItems(order.Items)
	if err := cmp.Or(err, checkKey(order.Key)); err != nil {
		return Outcome{}, err
	}
	var out Outcome
	var folio int
	err = k.command(ctx, func(s *state, _ time.Time) (event, error) {
		folio, out.Repeated = s.requests[order.Key]
		if out.Repeated {
			return nil, s.checkRepeat(s.tickets[folio], orderRequest(order.Key, table, items), items)
		}
		lines, err := s.linesFor(items)
		if err := cmp.Or(err, s.checkRoom()); err != nil {
			return nil, err
		}
		folio = max(s.LastFolio+1, k.options.FirstFolio)
		placed := ticketPlaced{Folio: folio, Table: table, Lines: lines, Key: order.Key}
		if slices.ContainsFunc(lines, func(l orderedLine) bool { return l.Held || l.Allergy != "" || l.NoPrice || l.Allergens != "" }) {
			return &ticketPlacedV2{placed}, nil
		}
		return &placed, nil
	}, func(s *state, now time.Time) {
		out.Ticket, out.To, out.Now = s.tickets[folio], Received, now
	})
	return valueOrError(out, err)
}

func cleanTable(table string) (string, error) {
	table = tidy(table)
	if table == "" {
		return "", teach.Refuse(teach.CodeInvalid, `Falta la mesa: escribe su número o un nombre, como "7" o "Para llevar".`,
			`The table is missing: write its number or a name, such as "7" or "Takeaway".`)
	}
	return valueOrError(table, checkLength(lang.T("La mesa", "The table"), table, wire.MaxTableLength))
}

// cleanItems trims what people typed and checks the limits that need no state.
func cleanItems(items []Item) ([]Item, error) {
	switch {
	case len(items) == 0:
		return nil, teach.Refuse(teach.CodeInvalid, "La comanda no tiene líneas: agrega al menos un platillo.", "The ticket has no lines: add at least one dish.")
	case len(items) > wire.MaxLines:
		return nil, teach.Refuse(teach.CodeLimit, "La comanda tiene %d líneas y el límite es %d: divídela en varias.",
			"The ticket has %d lines, and the limit is %d: split it into several.", len(items), wire.MaxLines)
	}
	items = slices.Clone(items)
	for i := range items {
		item := &items[i]
		item.Note, item.Allergy = tidy(item.Note), tidy(item.Allergy)
		if item.Quantity < 1 || item.Quantity > wire.MaxQuantity {
			return nil, teach.Refuse(teach.CodeLimit, "La cantidad de la línea %d es %d y debe estar entre 1 y %d.",
				"The quantity of line %d is %d, and must be between 1 and %d.", i+1, item.Quantity, wire.MaxQuantity)
		}
		if err := checkTexts(i+1, item.Note, item.Allergy); err != nil {
			return nil, err
		}
	}
	return items, nil
}

func checkTexts(line int, note, allergy string) error {
	return cmp.Or(
		checkLength(lang.F("La nota de la línea %d", "The note of line %d", line), note, wire.MaxNoteLength),
		checkLength(lang.F("La alergia de la línea %d", "The allergy of line %d", line), allergy, wire.MaxAllergyLength),
	)
}

// tidy trims text and replaces its invalid bytes. JSON would replace them when
// the event is stored, and the live state must equal the replayed one.
func tidy(text string) string { return strings.TrimSpace(strings.ToValidUTF8(text, "\uFFFD")) }

// linesFor copies each item's dish from the menu, if there is enough of it.
func (s *state) linesFor(items []Item) ([]orderedLine, error) {
	lines, wanted := make([]orderedLine, len(items)), map[string]int{}
	for i, item := range items {
		d, err := s.dish(item.Dish)
		if err != nil {
			return nil, err
		}
		if !d.Available {
			return nil, teach.Refuse(CodeSoldOut, "%s (%s) está agotado. Quita la línea %d o elige otro platillo.",
				"%s (%s) is sold out. Remove line %d, or choose another dish.", prose.Quote(d.Name), d.ID, i+1)
		}
		wanted[d.ID] += item.Quantity
		lines[i] = orderedLine{
			Dish: d.ID, Name: d.Name, PriceCents: d.PriceCents, NoPrice: d.NoPrice, Station: d.Station, Minutes: d.Minutes,
			Quantity: item.Quantity, Note: item.Note, Allergy: item.Allergy, Allergens: d.Allergens, Held: item.Held,
		}
	}
	for _, l := range lines {
		if err := s.checkStock(l.Dish, wanted[l.Dish]); err != nil {
			return nil, err
		}
	}
	return lines, nil
}

func (s *state) checkRoom() error {
	if len(s.Open) < wire.MaxOpenTickets {
		return nil
	}
	return teach.Refuse(CodeKitchenFull, "La cocina ya tiene el límite de %d comandas abiertas. Entrega o cancela alguna primero.",
		"The kitchen already has the limit of %d open tickets. Deliver or cancel one first.", wire.MaxOpenTickets)
}

// checkRoomFor is checkRoom for a command that would reopen t if it is closed.
func (s *state) checkRoomFor(t *Ticket) error {
	if t.State.IsOpen() {
		return nil
	}
	return s.checkRoom()
}
