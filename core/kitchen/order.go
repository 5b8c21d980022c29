package kitchen

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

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
}

// An Outcome is a ticket as a command left it.
type Outcome struct {
	Ticket   *Ticket
	From     State     // its state before, known even when the command is refused
	Now      time.Time // the clock that the command read
	Repeated bool      // the order's key had already placed this ticket
}

// Place opens a ticket, or returns the one that the order's key already
// placed. It refuses an order past a limit, an unknown or sold-out dish, and a
// key that placed a different order.
func (k *Kitchen) Place(ctx context.Context, order Order) (Outcome, error) {
	order, err := order.clean()
	if err != nil {
		return Outcome{}, err
	}
	var out Outcome
	var folio int
	err = k.command(ctx, func(s *state) (event, error) {
		folio, out.Repeated = s.keys[order.Key]
		if out.Repeated {
			return nil, s.checkRepeat(order, s.tickets[folio])
		}
		lines, err := s.linesFor(order)
		if err != nil {
			return nil, err
		}
		folio = max(s.LastFolio+1, k.options.FirstFolio)
		if err := s.checkRoom(); err != nil {
			return nil, err
		}
		return &ticketPlaced{Folio: folio, Table: order.Table, Lines: lines, Key: order.Key}, nil
	}, func(s *state, now time.Time) {
		out.Ticket, out.Now = s.tickets[folio], now
	})
	return valueOrError(out, err)
}

// clean trims what people typed and checks the limits that need no state.
func (o Order) clean() (Order, error) {
	o.Table, o.Items = tidy(o.Table), slices.Clone(o.Items)
	switch {
	case o.Table == "":
		return Order{}, refuse(CodeInvalid, `Falta la mesa: escribe su número o un nombre, como "7" o "Para llevar".`)
	case len(o.Items) == 0:
		return Order{}, refuse(CodeInvalid, "La comanda no tiene líneas: agrega al menos un platillo.")
	case len(o.Items) > wire.MaxLines:
		return Order{}, refuse(CodeLimit, "La comanda tiene %d líneas y el límite es %d: divídela en varias.", len(o.Items), wire.MaxLines)
	case o.Key != tidy(o.Key):
		return Order{}, refuse(CodeInvalid, "La clave de idempotencia debe ser texto UTF-8, sin espacios en los extremos.")
	}
	if err := checkLength("La mesa", o.Table, wire.MaxTableLength); err != nil {
		return Order{}, err
	}
	for i := range o.Items {
		item := &o.Items[i]
		item.Note = tidy(item.Note)
		if item.Quantity < 1 || item.Quantity > wire.MaxQuantity {
			return Order{}, refuse(CodeLimit, "La cantidad de la línea %d es %d y debe estar entre 1 y %d.", i+1, item.Quantity, wire.MaxQuantity)
		}
		if err := checkLength(fmt.Sprintf("La nota de la línea %d", i+1), item.Note, wire.MaxNoteLength); err != nil {
			return Order{}, err
		}
	}
	if err := checkLength("La clave de idempotencia", o.Key, wire.MaxKeyLength); err != nil {
		return Order{}, err
	}
	return o, nil
}

// tidy trims text and replaces its invalid bytes. JSON would replace them when
// the event is stored, and the live state must equal the replayed one.
func tidy(text string) string { return strings.TrimSpace(strings.ToValidUTF8(text, "\uFFFD")) }

func (s *state) linesFor(order Order) ([]Line, error) {
	lines := make([]Line, len(order.Items))
	for i, item := range order.Items {
		d, err := s.dish(item.Dish)
		if err != nil {
			return nil, err
		}
		if !d.Available {
			return nil, refuse(CodeSoldOut, "%s (%s) está agotado. Quita la línea %d o elige otro platillo.", prose.Quote(d.Name), d.ID, i+1)
		}
		lines[i] = Line{
			Dish: d.ID, Name: d.Name, PriceCents: d.PriceCents, Station: d.Station, Minutes: d.Minutes,
			Quantity: item.Quantity, Note: item.Note,
		}
	}
	return lines, nil
}

// checkRepeat refuses an order that differs from the one that placed t.
func (s *state) checkRepeat(order Order, t *Ticket) error {
	same := order.Table == t.Table && slices.EqualFunc(order.Items, t.Lines, func(item Item, line Line) bool {
		id := wire.Slug(item.Dish)
		_, isID := s.dishAt[id]
		sameDish := id == line.Dish || !isID && id == wire.Slug(line.Name)
		return sameDish && item.Quantity == line.Quantity && item.Note == line.Note
	})
	if same {
		return nil
	}
	return refuse(CodeKeyReused, "Esa clave de idempotencia ya creó la comanda #%d, con otro contenido. Usa una clave nueva para cada comanda.", t.Folio)
}

func (s *state) checkRoom() error {
	if len(s.Open) < wire.MaxOpenTickets {
		return nil
	}
	return refuse(CodeKitchenFull, "La cocina ya tiene el límite de %d comandas abiertas. Entrega o cancela alguna primero.", wire.MaxOpenTickets)
}
