package kitchen

import (
	"math"
	"slices"
	"strings"
	"time"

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
	if i := slices.Index(stateWords, strings.ReplaceAll(wire.Fold(word), " ", "_")); i >= 0 {
		return states[i], nil
	}
	return "", refuse(CodeInvalid, "%s no es un estado. Los estados son: %s.", prose.Echo(word), prose.List(stateWords, len(stateWords)))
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

	CancelledBy string `json:"cancelled_by,omitempty"` // the name of a key

	Voided   []Void         `json:"voided,omitempty"`
	Changes  []Change       `json:"changes,omitempty"` // oldest first
	LastLine int            `json:"last_line"`         // the highest number given to a line
	Requests []keyedRequest `json:"requests,omitempty"`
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

	// DeliveredAt is zero until it is delivered. Delivery is then the number of
	// that record, which lines that went out together share.
	DeliveredAt time.Time `json:"delivered,omitzero"`
	Delivery    int64     `json:"delivery,omitempty"`
}

func (l *Line) due() time.Time { return l.Fired.Add(time.Duration(l.Minutes) * time.Minute) }

// A Void is some portions that were taken off a line.
type Void struct {
	Line   Line   `json:"line"` // as it was then, with the voided quantity
	Reason string `json:"reason"`
	By     string `json:"by,omitempty"` // the name of the key that voided it
}

// A Part (parte) is one station's lines on one ticket.
type Part struct {
	Station    string
	State      State
	Started    time.Time // when the first of its active lines was fired
	Due        time.Time // zero while it cannot be late: held, ready or delivered
	ReadySince time.Time // zero unless it is Ready
}

// IsLate reports whether the part is still being cooked past its due time.
func (p Part) IsLate(now time.Time) bool { return wire.IsPast(p.Due, now) }

// progress sums up the ticket's lines at a station, or all of them for "".
// Its State is empty if there are none.
func (t *Ticket) progress(station string) Part {
	p, resting := Part{Station: station}, State("")
	for i := range t.Lines {
		l := &t.Lines[i] // a line is large, and every list asks this of each ticket several times
		switch {
		case !l.isAt(station):
		case l.State.IsOpen():
			p.add(l)
		case resting != Held:
			resting = l.State
		}
	}
	if p.State == "" {
		p.State = resting
	}
	return p
}

func (l *Line) isAt(station string) bool { return station == "" || l.Station == station }

// add takes in an active line. Lines in different states make a part Preparing.
func (p *Part) add(l *Line) {
	if p.State == "" {
		p.State, p.Started = l.State, l.Fired
	}
	if p.State != l.State {
		p.State = Preparing
	}
	if l.Fired.Before(p.Started) {
		p.Started = l.Fired
	}
	p.Due, p.ReadySince = latest(p.Due, l.due()), latest(p.ReadySince, l.ReadyAt)
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// Part returns a station's part, if the ticket has a line there.
func (t *Ticket) Part(station string) (Part, bool) {
	p := t.progress(station)
	if p.State == Ready || !t.State.IsOpen() {
		p.Due = time.Time{}
	}
	if p.State != Ready {
		p.ReadySince = time.Time{}
	}
	return p, p.State != ""
}

// Parts returns every part, in the order of their first lines.
func (t *Ticket) Parts() []Part {
	var parts []Part
	for _, l := range t.Lines {
		if !slices.ContainsFunc(parts, func(p Part) bool { return p.Station == l.Station }) {
			p, _ := t.Part(l.Station)
			parts = append(parts, p)
		}
	}
	return parts
}

// OnHold reports whether the ticket is open only for lines that are held.
func (t *Ticket) OnHold() bool { return t.State.IsOpen() && t.progress("").State == Held }

// Due returns the latest due time among the active lines of an open ticket, or zero.
func (t *Ticket) Due() time.Time {
	if !t.State.IsOpen() {
		return time.Time{}
	}
	return t.progress("").Due
}

// IsLate reports whether the ticket is past its due time.
func (t *Ticket) IsLate(now time.Time) bool { return wire.IsPast(t.Due(), now) }

// LimitMinutes is how long the ticket may wait, counting from its order. With no
// line fired later than that, it is the longest preparation time among them.
func (t *Ticket) LimitMinutes() int {
	if due := t.Due(); !due.IsZero() {
		return int(math.Ceil(due.Sub(t.Created).Minutes()))
	}
	limit := 0
	for _, l := range t.Lines {
		limit = max(limit, l.Minutes+int(math.Ceil(latest(l.Fired, t.Created).Sub(t.Created).Minutes())))
	}
	return limit
}

// MinutesWaited is the whole minutes from the order until now, or until the
// ticket closed.
func (t *Ticket) MinutesWaited(now time.Time) int {
	return int(wire.Wait(t.Created, t.Closed, now) / time.Minute)
}

// Allergies returns each allergy on the ticket once. Those of voided lines
// stay, because the guest is still at the table.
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
