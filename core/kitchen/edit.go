package kitchen

import (
	"cmp"
	"context"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// A Change is an edit that a station should notice. A ticket keeps the latest
// of each kind for each line.
type Change struct {
	Number  int        `json:"number"` // rises with each edit of the ticket
	Kind    ChangeKind `json:"kind"`
	Line    int        `json:"line,omitempty"`
	Station string     `json:"station,omitempty"` // empty when it concerns them all
	Before  string     `json:"before,omitempty"`  // the note, allergy or table that it replaced
}

// A ChangeKind says what an edit did.
type ChangeKind string

// The kinds of edit.
const (
	LineAdded      ChangeKind = "added"
	LineVoided     ChangeKind = "voided"
	LineRemade     ChangeKind = "remade"
	NoteChanged    ChangeKind = "note"
	AllergyChanged ChangeKind = "allergy"
	TableChanged   ChangeKind = "table"
)

var changeWords = map[ChangeKind]string{
	LineAdded: wire.LineAdded, LineVoided: wire.LineVoided, LineRemade: wire.LineRemade,
	NoteChanged: wire.NoteChanged, AllergyChanged: wire.AllergyChanged, TableChanged: wire.TableChanged,
}

// Word returns the kind's name on the wire.
func (c ChangeKind) Word() string { return changeWords[c] }

// AddLines adds to an open ticket, whose other lines keep their clocks. It takes
// a key, and refuses items, as Place does.
func (k *Kitchen) AddLines(ctx context.Context, folio int, items []Item, key string) (Outcome, error) {
	items, err := cleanItems(items)
	if err != nil {
		return Outcome{}, err
	}
	request := orderRequest(key, "", items)
	return k.changeOnce(ctx, folio, request, items, func(s *state, t *Ticket, out *Outcome) (event, error) {
		lines, err := s.linesFor(items)
		if err := cmp.Or(checkOpen(t), checkRoomForLines(t, len(items)), err); err != nil {
			return nil, err
		}
		out.Change = LineAdded
		return &linesAdded{Folio: folio, Lines: lines, Request: request}, nil
	})
}

func checkRoomForLines(t *Ticket, more int) error {
	if t.LastLine+more <= wire.MaxLines {
		return nil
	}
	return teach.Refuse(teach.CodeLimit, "La comanda #%d ya lleva %d líneas, contando las anuladas, y el límite es %d. Haz una comanda nueva.",
		"Ticket #%d already has %d lines, counting the voided ones, and the limit is %d. Make a new ticket.", t.Folio, t.LastLine, wire.MaxLines)
}

// Portions names some of a line, to void or to remake.
type Portions struct {
	Folio, Line int
	Quantity    *int // nil for all of it
	Reason      string
	SellOut     bool   // for a void: the dish has run out
	Key         string // optional: a request repeated with its key is done once
}

// Remake adds an urgent copy of a line, and reopens a delivered ticket. The
// copy takes from the dish's count. It refuses a line that is still held, a
// dish that has run out, and a cancelled ticket.
func (k *Kitchen) Remake(ctx context.Context, p Portions) (Outcome, error) {
	return k.changePortions(ctx, LineRemade, p, func(s *state, t *Ticket, l Line, taken linePortions) (event, error) {
		switch {
		case t.State == Cancelled:
			return nil, checkNotCancelled(t)
		case p.SellOut:
			return nil, teach.Refuse(teach.CodeInvalid, "Lo que se agotó no se puede rehacer. Quita agotar, o anula la línea %d.",
				"What has sold out cannot be remade. Leave out agotar, or void line %d.", l.Number)
		case l.State == Held:
			return nil, teach.Refuse(CodeStale, "La línea %d de la comanda #%d sigue en espera, así que no hay nada que rehacer.",
				"Line %d of ticket #%d is still held, so there is nothing to remake.", l.Number, t.Folio)
		}
		return valueOrError[event](&lineRemade{taken}, cmp.Or(checkRoomForLines(t, 1), s.checkStock(l.Dish, taken.Quantity), s.checkRoomFor(t)))
	})
}

// changePortions checks what voiding and remaking have in common.
func (k *Kitchen) changePortions(ctx context.Context, kind ChangeKind, p Portions, decide func(*state, *Ticket, Line, linePortions) (event, error)) (Outcome, error) {
	reason := tidy(p.Reason)
	asked := []any{kind, p.Line, p.Quantity, reason}
	if p.SellOut { // stored requests have digests of the first four alone
		asked = append(asked, p.SellOut)
	}
	request := newRequest(p.Key, asked...)
	return k.changeOnce(ctx, p.Folio, request, nil, func(s *state, t *Ticket, out *Outcome) (event, error) {
		l, err := t.line(p.Line)
		if err != nil {
			err = cmp.Or(checkNotCancelled(t), err)
		}
		if err := cmp.Or(err, checkLength(lang.T("El motivo", "The reason"), reason, wire.MaxNoteLength)); err != nil {
			return nil, err
		}
		quantity := *cmp.Or(p.Quantity, &l.Quantity)
		switch {
		case reason == "":
			return nil, teach.Refuse(teach.CodeInvalid, "Falta el motivo: escribe qué pasó con la línea %d.", "The reason is missing: write what happened to line %d.", l.Number)
		case quantity < 1 || quantity > l.Quantity:
			return nil, teach.Refuse(teach.CodeLimit, "La cantidad es %d y debe estar entre 1 y %d, que es lo que lleva la línea %d.",
				"The quantity is %d, and must be between 1 and %d, which is what line %d has.", quantity, l.Quantity, l.Number)
		}
		out.Change, out.Line, out.From = kind, l.Number, l.State
		out.To = l.State
		return decide(s, t, l, linePortions{Folio: t.Folio, Line: l.Number, Quantity: quantity, Reason: reason, Request: request})
	})
}
