package tables

import (
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
)

// An attempt is a void or a remake that was sent, and has had no definite answer. Sending
// it again, with the same key, does it at most once. Browsers keep it as JSON, so its
// names are stored format.
type attempt struct {
	Key      string `json:"key"`
	Action   action `json:"action"`
	Folio    int    `json:"folio"`
	Line     int    `json:"line"`
	Quantity int    `json:"quantity"`
	Reason   string `json:"reason"`
	SellOut  bool   `json:"sell_out,omitempty"`

	Table   string    `json:"table"`
	Name    string    `json:"name"`
	Station string    `json:"station"`
	Created time.Time `json:"created"` // the ticket's, which tells it from another kitchen's with that folio
	Sent    time.Time `json:"sent"`
}

func (a attempt) request() frames.Request {
	body := wire.Portions{Reason: a.Reason, Quantity: &a.Quantity, SellOut: a.SellOut}
	return widget.WithKey(frames.JSONRequest("POST", linePath(a.Folio, a.Line)+"/"+string(a.Action), body), a.Key)
}

func (a attempt) line() wire.Line {
	return wire.Line{Number: a.Line, Name: a.Name, Station: a.Station, Quantity: a.Quantity}
}

func (a attempt) subject() restaurant.Subject { return restaurant.Line(a.Folio, a.line()) }

func (a attempt) portions() string { return widget.PortionsOf(a.line()) }

// attempts keeps each attempt from before it is sent, so that a reload loses no key.
type attempts struct {
	stored[[]attempt]
	app *restaurant.App
}

func newAttempts(a *restaurant.App) *attempts {
	return &attempts{stored: newStored[[]attempt](a, "tables:attempts"), app: a}
}

// all returns the attempts, without those that have expired or were for another kitchen.
func (s *attempts) all() []attempt {
	s.load()
	s.value = slices.DeleteFunc(s.value, func(a attempt) bool {
		t, listed := s.app.Live.Board.Ticket(a.Folio)
		return listed && !t.Created.Equal(a.Created) || s.app.Live.Now().Sub(a.Sent) > noticeLife
	})
	return s.value
}

// find returns the attempt at an action on a line, or one with no key.
func (s *attempts) find(folio, line int, what action) attempt {
	for _, a := range s.all() {
		if a.Folio == folio && a.Line == line && a.Action == what {
			return a
		}
	}
	return attempt{}
}

func (s *attempts) add(a attempt) {
	s.remove(a)
	s.value = append(s.value, a)
	s.save()
}

func (s *attempts) remove(a attempt) {
	s.load()
	s.value = slices.DeleteFunc(s.value, func(other attempt) bool { return other.Key == a.Key })
	s.save()
}
