package kitchen

import (
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// A State is how far a ticket has come. Its value is what journals store.
type State string

// The states, in the order in which a ticket passes through them.
// Any open ticket may become Cancelled.
const (
	Received  State = "received"
	Preparing State = "preparing"
	Ready     State = "ready"
	Delivered State = "delivered"
	Cancelled State = "cancelled"
)

var (
	states     = []State{Received, Preparing, Ready, Delivered, Cancelled}
	stateWords = []string{wire.Received, wire.Preparing, wire.Ready, wire.Delivered, wire.Cancelled}
)

// IsOpen reports whether a ticket in this state still needs the kitchen.
func (s State) IsOpen() bool { return s == Received || s == Preparing || s == Ready }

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
	if i := slices.Index(stateWords, wire.Fold(word)); i >= 0 {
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
	Lines   []Line    `json:"lines"`
	State   State     `json:"state"`
	Created time.Time `json:"created"`
	Closed  time.Time `json:"closed,omitzero"`  // zero while it is open
	Reason  string    `json:"reason,omitempty"` // why it was cancelled
	Key     string    `json:"key,omitempty"`    // the idempotency key that placed it
}

// A Line copies its dish as it was when ordered, so that a later change to
// the menu leaves the ticket alone.
type Line struct {
	Dish       string `json:"dish"`
	Name       string `json:"name"`
	PriceCents int64  `json:"price_cents"`
	Station    string `json:"station"`
	Minutes    int    `json:"minutes"`
	Quantity   int    `json:"quantity"`
	Note       string `json:"note,omitempty"`
}

// LimitMinutes is the longest preparation time among the ticket's lines.
func (t *Ticket) LimitMinutes() int {
	limit := 0
	for i := range t.Lines {
		limit = max(limit, t.Lines[i].Minutes)
	}
	return limit
}

// MinutesWaited is the whole minutes from the order until now, or until the
// ticket closed.
func (t *Ticket) MinutesWaited(now time.Time) int { return int(t.wait(now) / time.Minute) }

// IsLate reports whether the ticket is open and has waited past its limit.
func (t *Ticket) IsLate(now time.Time) bool { return t.State.IsOpen() && now.After(t.due()) }

func (t *Ticket) wait(now time.Time) time.Duration { return wire.Wait(t.Created, t.Closed, now) }

func (t *Ticket) due() time.Time { return wire.Due(t.Created, t.LimitMinutes()) }
