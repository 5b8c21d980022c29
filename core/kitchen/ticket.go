package kitchen

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// A State is how far a line has come, and so its part and its ticket. Its value
// is what journals store.
type State string

// The states, in the order in which a line passes through them. A ticket is
// never Held, and only a ticket becomes Cancelled.
const (
	Held      State = "held"
	Received  State = "received"
	Preparing State = "preparing"
	Ready     State = "ready"
	Delivered State = "delivered"
	Cancelled State = "cancelled"
)

var (
	states     = []State{Held, Received, Preparing, Ready, Delivered, Cancelled}
	stateWords = []string{wire.Held, wire.Received, wire.Preparing, wire.Ready, wire.Delivered, wire.Cancelled}
)

// IsOpen reports whether a ticket in this state still needs the kitchen. A line
// in such a state is active: it has been fired, and not yet delivered.
func (s State) IsOpen() bool { return s.IsCooking() || s == Ready }

// IsCooking reports whether a line in this state has been fired and is not yet ready.
func (s State) IsCooking() bool { return s == Received || s == Preparing }

// Before reports whether s comes earlier than other on the way to Delivered.
func (s State) Before(other State) bool { return slices.Index(states, s) < slices.Index(states, other) }

// Word returns the state's name on the wire.
func (s State) Word() string {
	if i := slices.Index(states, s); i >= 0 {
		return stateWords[i]
	}
	return string(s)
}

// ParseState reads a state's name on the wire, in any case. No word gives the
// empty State. It refuses any other word, and lists the names.
func ParseState(word string) (State, error) {
	if word == "" {
		return "", nil
	}
	if i := slices.Index(stateWords, strings.ReplaceAll(prose.Fold(word), " ", "_")); i >= 0 {
		return states[i], nil
	}
	return "", teach.Refuse(teach.CodeInvalid, "%s no es un estado. Los estados son: %s.",
		"%s is not a state. The states are: %s.", prose.Echo(word), prose.Some(stateWords, len(stateWords)))
}

// step returns the next state for +1, and the previous one for -1.
func (s State) step(by int) State { return states[slices.Index(states, s)+by] }

// A Ticket (comanda) is one table's order. Tickets that a Kitchen returns are
// shared and must not be changed.
type Ticket struct {
	Folio   int       `json:"folio"` // never reused
	Table   string    `json:"table"`
	Lines   []Line    `json:"lines"` // without what was voided
	State   State     `json:"state"` // follows from the lines, unless it is Cancelled
	Created time.Time `json:"created"`
	Closed  time.Time `json:"closed,omitzero"`  // zero while it is open
	Reason  string    `json:"reason,omitempty"` // why it was cancelled
	Key     string    `json:"key,omitempty"`    // the idempotency key that placed it

	Shift       string `json:"shift"`                  // the date of the shift in which it was ordered, and in which it counts
	CancelledBy string `json:"cancelled_by,omitempty"` // the name of a key

	Voided   []Void         `json:"voided,omitempty"`
	Changes  []Change       `json:"changes,omitempty"` // oldest first
	LastLine int            `json:"last_line"`         // the highest number given to a line
	Requests []keyedRequest `json:"requests,omitempty"`
	Revision int            `json:"revision"` // how many records have changed it since it was ordered
}

// A Line copies its dish as it was when ordered, so that a later change to
// the menu leaves the ticket alone.
type Line struct {
	Dish       string `json:"dish"`
	Name       string `json:"name"`
	PriceCents int64  `json:"price_cents"`
	NoPrice    bool   `json:"no_price,omitempty"`
	Allergens  string `json:"allergens,omitempty"`
	Station    string `json:"station"`
	Minutes    int    `json:"minutes"`
	Quantity   int    `json:"quantity"`
	Note       string `json:"note,omitempty"`

	Number  int       `json:"number"` // within its ticket, from 1, and never reused
	State   State     `json:"state"`
	Allergy string    `json:"allergy,omitempty"`
	Remade  string    `json:"remade,omitempty"` // why, on an urgent copy of another line
	Fired   time.Time `json:"fired,omitzero"`   // when its clock started; zero while it is held
	ReadyAt time.Time `json:"ready,omitzero"`   // zero until it is ready

	DeliveredAt time.Time `json:"delivered,omitzero"` // zero until it is delivered

	// Steps holds the ticket's Revision at which the line was last fired, started,
	// finished and delivered. Lines that took a step together have the same number for it.
	Steps [4]int `json:"steps"`

	Original int   `json:"original,omitempty"` // on a remake, the number of the line that was first ordered
	TakenAt  int64 `json:"taken,omitempty"`    // the record that took it from its dish's count, if the dish had one
}

// stepTo returns the number of the step that last took the line forward to a state.
func (l *Line) stepTo(state State) int {
	if at := slices.Index(states, state) - 1; at >= 0 && at < len(l.Steps) {
		return l.Steps[at]
	}
	return 0
}

// Step returns the number of the step that brought the line to its state.
func (l Line) Step() int { return l.stepTo(l.State) }

func (l *Line) isAt(station string) bool { return station == "" || l.Station == station }

// origin is the same for a line, its voided portions and its remade copies.
func (l *Line) origin() int { return cmp.Or(l.Original, l.Number) }

// A Void is some portions that were taken off a line.
type Void struct {
	Line   Line   `json:"line"` // as it was then, with the voided quantity
	Reason string `json:"reason"`
	By     string `json:"by,omitempty"` // the name of the key that voided it
}

// MinutesWaited is the whole minutes from the order until now, or until the
// ticket closed.
func (t *Ticket) MinutesWaited(now time.Time) int {
	return int(wire.Wait(t.Created, t.Closed, now) / time.Minute)
}

// IsAhead reports whether the ticket was ordered by a clock that is ahead of now. Nobody
// then knows how long it has waited.
func (t *Ticket) IsAhead(now time.Time) bool { return t.State.IsOpen() && wire.IsAhead(t.Created, now) }

// Allergies returns each allergy on the ticket once. Those of voided lines
// stay until someone erases them, because the guest is still at the table.
func (t *Ticket) Allergies() []string {
	var allergies []string
	for l := range t.everyLine {
		for _, text := range l.allergies() {
			if !slices.Contains(allergies, text) {
				allergies = append(allergies, text)
			}
		}
	}
	return allergies
}

// allergies returns the line's allergy, and its note if that speaks of one.
func (l Line) allergies() (texts []string) {
	if l.Allergy != "" {
		texts = append(texts, l.Allergy)
	}
	if l.Note != "" && wire.MentionsAllergy(l.Note) {
		texts = append(texts, l.Note)
	}
	return texts
}

// everyLine yields the ticket's lines, and then its voided portions.
func (t *Ticket) everyLine(yield func(Line) bool) {
	for _, l := range t.Lines {
		if !yield(l) {
			return
		}
	}
	for _, v := range t.Voided {
		if !yield(v.Line) {
			return
		}
	}
}

// lineAt returns the index in Lines of the line with that number, or -1.
func (t *Ticket) lineAt(number int) int {
	return slices.IndexFunc(t.Lines, func(l Line) bool { return l.Number == number })
}
