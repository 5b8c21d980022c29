package wire

import (
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/internal/prose"
)

// The states. A ticket is never Held, and only a ticket is Cancelled.
const (
	Held      = "en_espera"
	Received  = "recibida"
	Preparing = "preparando"
	Ready     = "lista"
	Delivered = "entregada"
	Cancelled = "cancelada"
)

// A Ticket is one table's order. Minutes and Late were true when the server
// wrote it; WaitedAt and LateAt give them for any later time.
type Ticket struct {
	Folio        int       `json:"folio"`
	Table        string    `json:"mesa"`
	State        string    `json:"estado"`
	Created      time.Time `json:"creada"`
	Closed       time.Time `json:"cerrada,omitzero"`
	Reason       string    `json:"motivo,omitempty"`
	Minutes      int       `json:"minutos"`
	LimitMinutes int       `json:"limite_min"`
	Late         bool      `json:"retrasada"`
	Lines        []Line    `json:"lineas"`

	Shift       string       `json:"turno"`                     // the date of the shift in which it was ordered, and in which it counts
	CancelledBy string       `json:"cancelada_por,omitempty"`   // the name of a key
	Ahead       bool         `json:"hora_adelantada,omitempty"` // what IsAheadAt said when the server wrote it
	OnHold      bool         `json:"en_espera,omitempty"`       // all that is left is held
	Due         time.Time    `json:"vence,omitzero"`            // zero while it cannot be late
	Parts       []Part       `json:"partes"`
	Allergies   []string     `json:"alergias"`
	Voided      []VoidedLine `json:"anuladas"`
	Changes     []Change     `json:"cambios,omitempty"`
}

// A Line is a quantity of one dish, as the dish was when it was ordered.
type Line struct {
	Dish       string `json:"platillo"`
	Name       string `json:"nombre"`
	Quantity   int    `json:"cantidad"`
	Station    string `json:"estacion"`
	Note       string `json:"nota"`
	PriceCents int64  `json:"precio_centavos"`
	NoPrice    bool   `json:"sin_precio,omitempty"`
	Allergens  string `json:"alergenos,omitempty"` // the dish's, as the owner wrote them
	Minutes    int    `json:"minutos"`

	Number  int       `json:"linea"`
	State   string    `json:"estado"`
	Step    int       `json:"paso,omitempty"` // of the step that brought it to its state: later steps have higher numbers
	Allergy string    `json:"alergia"`
	Fired   time.Time `json:"disparada,omitzero"` // zero while it is held
	Remade  string    `json:"rehecha,omitempty"`  // why, on an urgent copy of another line
}

// A VoidedLine is the portions that were taken off a line, and why.
type VoidedLine struct {
	Line
	Reason string `json:"motivo"`
	By     string `json:"quien,omitempty"` // the name of a key
}

// A Part is one station's lines on a ticket.
type Part struct {
	Station    string    `json:"estacion"`
	State      string    `json:"estado"`
	Late       bool      `json:"retrasada"`
	Started    time.Time `json:"inicio,omitzero"`      // when the first of its active lines was fired
	Due        time.Time `json:"vence,omitzero"`       // zero while it cannot be late
	ReadySince time.Time `json:"lista_desde,omitzero"` // zero unless it is Ready
}

// A Change is an edit that a station should notice. A ticket keeps the latest
// of each kind for each line.
type Change struct {
	Number  int    `json:"n"` // rises with each edit of the ticket
	Kind    string `json:"tipo"`
	Line    int    `json:"linea,omitempty"`
	Station string `json:"estacion,omitempty"` // empty when it concerns them all
	Before  string `json:"antes,omitempty"`    // the note, allergy or table that it replaced
}

// The kinds of Change.
const (
	LineAdded      = "agregada"
	LineVoided     = "anulada"
	LineRemade     = "rehecha"
	NoteChanged    = "nota"
	AllergyChanged = "alergia"
	TableChanged   = "mesa"
)

// IsOpen reports whether the ticket is neither delivered nor cancelled.
func (t Ticket) IsOpen() bool { return t.Closed.IsZero() }

// StateOrHeld is the ticket's state, or Held when all that is left of it is held. It is
// what people are shown, and the state from which the ticket advances.
func (t Ticket) StateOrHeld() string {
	if t.OnHold {
		return Held
	}
	return t.State
}

// WaitedAt returns the whole minutes that the ticket has waited.
func (t Ticket) WaitedAt(now time.Time) int { return int(Wait(t.Created, t.Closed, now) / time.Minute) }

// LateAt reports whether the ticket is late.
func (t Ticket) LateAt(now time.Time) bool { return IsPast(t.Due, now) }

// LateAt reports whether the part is late.
func (p Part) LateAt(now time.Time) bool { return IsPast(p.Due, now) }

// IsPast reports whether there is a due time, and it has gone by.
func IsPast(due, now time.Time) bool { return !due.IsZero() && now.After(due) }

// Part finds a station's part.
func (t Ticket) Part(station string) (Part, bool) {
	if i := slices.IndexFunc(t.Parts, func(p Part) bool { return p.Station == station }); i >= 0 {
		return t.Parts[i], true
	}
	return Part{}, false
}

// LinesIn returns the numbers of the lines in a state, at a station or, for "", at all of
// them. A button sends them with that state, so that it moves only what it showed.
func (t Ticket) LinesIn(station, state string) (numbers []int) {
	for _, l := range t.Lines {
		if l.isIn(station, state) {
			numbers = append(numbers, l.Number)
		}
	}
	return numbers
}

// LastStep is LinesIn for only those that reached the state last, which is the step that
// a back arrow undoes.
func (t Ticket) LastStep(station, state string) (numbers []int) {
	last := 0
	for _, l := range t.Lines {
		switch {
		case !l.isIn(station, state) || l.Step < last:
		case l.Step > last:
			last, numbers = l.Step, []int{l.Number}
		default:
			numbers = append(numbers, l.Number)
		}
	}
	return numbers
}

func (l Line) isIn(station, state string) bool {
	return l.State == state && (station == "" || l.Station == station)
}

// IsAheadAt reports whether the ticket was ordered by a clock that is ahead of now. Its wait is then unknown.
func (t Ticket) IsAheadAt(now time.Time) bool { return t.IsOpen() && IsAhead(t.Created, now) }

// IsAhead reports whether a time is further in the future than sound clocks differ.
func IsAhead(when, now time.Time) bool { return when.Sub(now) > time.Minute }

// IsBilled reports whether the table owes for one of the ticket's lines. It does not for
// a remake, nor for what was cancelled before it was delivered.
func (t Ticket) IsBilled(l Line) bool {
	return l.Remade == "" && (t.State != Cancelled || l.State == Delivered)
}

// TotalCents is what the table owes for the ticket, at the prices at which it was
// ordered. Whoever shows it must also say that it leaves out the Unpriced portions.
func (t Ticket) TotalCents() (total int64) {
	for _, l := range t.Lines {
		if t.IsBilled(l) {
			total += l.PriceCents * int64(l.Quantity)
		}
	}
	return total
}

// Unpriced counts the portions that the table owes for but that have no price.
func (t Ticket) Unpriced() (portions int) {
	for _, l := range t.Lines {
		if l.NoPrice && t.IsBilled(l) {
			portions += l.Quantity
		}
	}
	return portions
}

// TableKey is the same for the ways of writing one table: "Mesa 7", "table #7", "7.0" and "7".
func TableKey(table string) string {
	key := prose.Fold(table)
	for _, prefix := range []string{"mesa ", "table ", "#"} {
		key = strings.TrimPrefix(key, prefix)
	}
	return strings.TrimSuffix(key, ".0")
}

// Wait returns the time from start until end, or until now while end is zero.
// It is never negative, although replicas' clocks may disagree.
func Wait(start, end, now time.Time) time.Duration {
	if end.IsZero() {
		end = now
	}
	return max(end.Sub(start), 0)
}

// allergyStems mark a note as a matter of health, in Spanish or English.
var allergyStems = []string{"alerg", "allerg", "celiac", "celiaq", "coeliac", "gluten", "intoleran", "anafila", "anaphyla", "epipen"}

// MentionsAllergy reports whether a note speaks of an allergy, and so counts
// as one although it is not in a line's own field for that.
func MentionsAllergy(note string) bool {
	note = prose.Fold(note)
	return slices.ContainsFunc(allergyStems, func(stem string) bool { return strings.Contains(note, stem) })
}

// IsCooking reports whether a line or a part in this state has been fired, and is not yet ready.
func IsCooking(state string) bool { return state == Received || state == Preparing }
