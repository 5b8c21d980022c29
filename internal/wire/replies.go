package wire

import (
	"encoding/json"
	"net/url"
	"time"
)

// A Problem is an error as RFC 9457 writes it. Code is stable, and Detail is
// Spanish that says what to do.
type Problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Code   string `json:"code"`
	Detail string `json:"detail"`

	Role Role `json:"rol,omitempty"` // the one that was needed

	*MenuLayout // of a refused menu file, when its table could be found
}

func (p *Problem) Error() string { return p.Detail }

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

// Traffic answers GET /api/trafico.
type Traffic struct {
	Epoch     string            `json:"epoca"` // changes when the server restarts
	Last      int64             `json:"ultimo"`
	Lost      int64             `json:"perdidos"` // left the server's buffer unread
	Exchanges []TrafficExchange `json:"intercambios"`
}

// A TrafficExchange is one MCP request that a native server answered.
type TrafficExchange struct {
	Number         int64             `json:"n"`
	Transport      string            `json:"transporte"`
	Client         string            `json:"cliente"`
	Started        time.Time         `json:"inicio"`
	Millis         float64           `json:"ms"`
	Request        string            `json:"peticion"`
	Reply          string            `json:"respuesta"`
	Clipped        bool              `json:"recortado"`
	Status         int               `json:"estado,omitempty"`
	RequestHeaders map[string]string `json:"cabeceras_peticion"`
	ReplyHeaders   map[string]string `json:"cabeceras_respuesta"`
	Before         int64             `json:"version_antes"`
	After          int64             `json:"version_despues"`
	Probe          string            `json:"sonda"` // the caller's ProbeHeader

	// Stream is set on a later message of a subscription, which has a Reply and
	// no Request. It is the Number of the exchange that opened the stream.
	Stream int64 `json:"flujo,omitempty"`
}

// ProbeHeader lets a page mark its own calls, to tell them apart in Traffic.
const ProbeHeader = "Tizon-Sonda"
