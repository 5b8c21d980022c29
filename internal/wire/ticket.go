package wire

import (
	"slices"
	"strings"
	"time"
)

// The states of a ticket.
const (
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
}

// A Line is a quantity of one dish, as the dish was when it was ordered.
type Line struct {
	Dish       string `json:"platillo"`
	Name       string `json:"nombre"`
	Quantity   int    `json:"cantidad"`
	Station    string `json:"estacion"`
	Note       string `json:"nota"`
	PriceCents int64  `json:"precio_centavos"`
	Minutes    int    `json:"minutos"`
}

// WaitedAt returns the whole minutes that the ticket has waited.
func (t Ticket) WaitedAt(now time.Time) int { return int(Wait(t.Created, t.Closed, now) / time.Minute) }

// LateAt reports whether the ticket is open and past its limit.
func (t Ticket) LateAt(now time.Time) bool {
	return t.Closed.IsZero() && now.After(Due(t.Created, t.LimitMinutes))
}

// Wait returns the time from start until end, or until now while end is zero.
// It is never negative, although replicas' clocks may disagree.
func Wait(start, end, now time.Time) time.Duration {
	if end.IsZero() {
		end = now
	}
	return max(end.Sub(start), 0)
}

// Due returns the last moment at which work begun at start is on time.
func Due(start time.Time, minutes int) time.Time {
	return start.Add(time.Duration(minutes) * time.Minute)
}

// allergyStems mark a note as a matter of health, in Spanish or English.
var allergyStems = []string{"alerg", "allerg", "celiac", "celiaq", "coeliac", "gluten", "intoleran", "anafila", "anaphyla", "epipen"}

// MentionsAllergy reports whether a note speaks of an allergy. It only chooses
// how loudly the note is shown: every note is shown.
func MentionsAllergy(note string) bool {
	note = Fold(note)
	return slices.ContainsFunc(allergyStems, func(stem string) bool { return strings.Contains(note, stem) })
}
