package wire

import (
	"encoding/json"
	"net/url"
)

// An Effect travels beside the answer, which stays the same for a repeated request.
const (
	EffectKey    = "tizon/efecto" // in the _meta of a tool's result
	EffectHeader = "Tizon-Efecto" // on a route's reply
)

// An Effect is the ticket or dish that one call changed. Every successful call
// that may change either has one, and the zero Effect says that it did not.
type Effect struct {
	Folio   int    `json:"folio,omitempty"`
	Station string `json:"estacion,omitempty"` // From and To are then the part's
	Line    int    `json:"linea,omitempty"`    // or the line's
	Lines   []int  `json:"lineas,omitempty"`   // the lines that a step moved
	Change  string `json:"cambio,omitempty"`   // the kind of Change, for an edit
	Dish    string `json:"platillo,omitempty"`
	Left    *int   `json:"quedan,omitempty"` // the dish's new count, if it has one
	From    string `json:"de,omitempty"`     // empty for a new ticket
	To      string `json:"a,omitempty"`
}

// IsZero reports whether the call changed nothing.
func (e Effect) IsZero() bool { return e.Folio == 0 && e.Dish == "" }

// The states of a dish, in an Effect.
const (
	Available = "disponible"
	SoldOut   = "agotado"
)

// Header returns the effect as EffectHeader carries it: JSON, with its texts
// percent-encoded, since a header holds only ASCII.
func (e Effect) Header() string {
	e.Dish, e.Station = url.PathEscape(e.Dish), url.PathEscape(e.Station)
	encoded, _ := json.Marshal(e) // texts and numbers always encode
	return string(encoded)
}

// EffectInHeader reads what Header wrote. It returns nil for anything else.
func EffectInHeader(value string) *Effect {
	var e *Effect
	decoded, _ := url.PathUnescape(value) // empty if it is malformed
	if json.Unmarshal([]byte(decoded), &e) != nil {
		return nil
	}
	return e
}

// Tickets answers GET /api/comandas?mesa=: a table's open tickets, and then
// those that closed since TableSince, newest first.
type Tickets struct {
	Tickets []Ticket `json:"comandas"`
}
