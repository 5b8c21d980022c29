package kitchen

import (
	"cmp"
	"context"

	"github.com/tizon-mcp/tizon/internal/wire"
)

// maxVoids bounds a ticket whose lines are voided a portion at a time.
const maxVoids = 2 * wire.MaxLines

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
	return refuse(CodeLimit, "La comanda #%d ya lleva %d líneas, contando las anuladas, y el límite es %d. Haz una comanda nueva.", t.Folio, t.LastLine, wire.MaxLines)
}

// Portions names some of a line, to void or to remake.
type Portions struct {
	Folio, Line int
	Quantity    *int // nil for all of it
	Reason      string
	Key         string // optional: a request repeated with its key is done once
}

// Void takes portions off an open ticket, and gives back to their count those
// that were not started. Voiding all that is left cancels the ticket.
func (k *Kitchen) Void(ctx context.Context, p Portions) (Outcome, error) {
	return k.changePortions(ctx, LineVoided, p, func(_ *state, t *Ticket, _ Line, taken linePortions) (event, error) {
		if len(t.Voided) >= maxVoids {
			return nil, refuse(CodeLimit, "La comanda #%d ya tiene el límite de %d anulaciones. Cancélala y haz una nueva.", t.Folio, maxVoids)
		}
		return valueOrError[event](&lineVoided{taken}, checkOpen(t))
	})
}

// Remake adds an urgent copy of a line, and reopens a delivered ticket. The
// copy takes from the dish's count. It refuses a line that is still held, a
// dish that has run out, and a cancelled ticket.
func (k *Kitchen) Remake(ctx context.Context, p Portions) (Outcome, error) {
	return k.changePortions(ctx, LineRemade, p, func(s *state, t *Ticket, l Line, taken linePortions) (event, error) {
		if l.State == Held {
			return nil, refuse(CodeStale, "La línea %d de la comanda #%d sigue en espera, así que no hay nada que rehacer.", l.Number, t.Folio)
		}
		return valueOrError[event](&lineRemade{taken}, cmp.Or(checkRoomForLines(t, 1), s.checkStock(l.Dish, taken.Quantity), s.checkRoomFor(t)))
	})
}

// changePortions checks what voiding and remaking have in common.
func (k *Kitchen) changePortions(ctx context.Context, kind ChangeKind, p Portions, decide func(*state, *Ticket, Line, linePortions) (event, error)) (Outcome, error) {
	reason := tidy(p.Reason)
	request := newRequest(p.Key, kind, p.Line, p.Quantity, reason)
	return k.changeOnce(ctx, p.Folio, request, nil, func(s *state, t *Ticket, out *Outcome) (event, error) {
		l, err := t.line(p.Line)
		if err := cmp.Or(checkNotCancelled(t), err, checkLength("El motivo", reason, wire.MaxNoteLength)); err != nil {
			return nil, err
		}
		quantity := *cmp.Or(p.Quantity, &l.Quantity)
		switch {
		case reason == "":
			return nil, refuse(CodeInvalid, "Falta el motivo: escribe qué pasó con la línea %d.", l.Number)
		case quantity < 1 || quantity > l.Quantity:
			return nil, refuse(CodeLimit, "La cantidad es %d y debe estar entre 1 y %d, que es lo que lleva la línea %d.", quantity, l.Quantity, l.Number)
		}
		out.Change, out.Line, out.From = kind, l.Number, l.State
		out.To = l.State
		return decide(s, t, l, linePortions{Folio: t.Folio, Line: l.Number, Quantity: quantity, Reason: reason, Request: request})
	})
}

// EditLine changes a line's note, its allergy or both, on an open ticket. A nil
// one stays as it is. It records nothing when they are so already.
func (k *Kitchen) EditLine(ctx context.Context, folio, number int, note, allergy *string) (Outcome, error) {
	if note == nil && allergy == nil {
		return Outcome{}, refuse(CodeInvalid, "Di qué cambia en la línea: su nota, su alergia o las dos.")
	}
	return k.changeTicket(ctx, folio, func(_ *state, t *Ticket, out *Outcome) (event, error) {
		l, err := t.line(number)
		e := &lineEdited{Folio: folio, Line: number, Note: tidy(*cmp.Or(note, &l.Note)), Allergy: tidy(*cmp.Or(allergy, &l.Allergy))}
		if err := cmp.Or(checkOpen(t), err, checkTexts(number, e.Note, e.Allergy)); err != nil {
			return nil, err
		}
		out.Line, out.From, out.To = number, l.State, l.State
		switch {
		case e.Allergy != l.Allergy:
			out.Change = AllergyChanged
		case e.Note != l.Note:
			out.Change = NoteChanged
		default:
			return nil, nil
		}
		return e, nil
	})
}

// MoveTable gives an open ticket another table. It records nothing if it is there already.
func (k *Kitchen) MoveTable(ctx context.Context, folio int, table string) (Outcome, error) {
	table, err := cleanTable(table)
	if err != nil {
		return Outcome{}, err
	}
	return k.changeTicket(ctx, folio, func(_ *state, t *Ticket, out *Outcome) (event, error) {
		if err := checkOpen(t); err != nil || table == t.Table {
			return nil, err
		}
		out.Change = TableChanged
		return &tableChanged{Folio: folio, Table: table}, nil
	})
}
