package wire

import "time"

// A Problem is an error as RFC 9457 writes it. Code is stable, and Detail is
// Spanish that says what to do.
type Problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Code   string `json:"code"`
	Detail string `json:"detail"`
}

func (p *Problem) Error() string { return p.Detail }

// EffectKey is where a writing tool's result carries its Effect, in _meta.
const EffectKey = "tizon/efecto"

// An Effect is the ticket or dish that one call changed. Every successful call
// that may change either has one, and the zero Effect says that it did not.
type Effect struct {
	Folio int    `json:"folio,omitempty"`
	Dish  string `json:"platillo,omitempty"`
	From  string `json:"de,omitempty"` // empty for a new ticket
	To    string `json:"a,omitempty"`
}

// The states of a dish, in an Effect.
const (
	Available = "disponible"
	SoldOut   = "agotado"
)

// A ChangedTicket answers a route that orders or changes a ticket.
type ChangedTicket struct {
	Ticket
	Effect *Effect `json:"efecto"`
}

// A MenuReport answers an import or a preview of a menu file.
type MenuReport struct {
	Source   string    `json:"origen"`
	Dishes   []Dish    `json:"carta"`
	Skipped  []RowNote `json:"omitidas"`
	Merged   []RowNote `json:"fusionadas"`
	Warnings []RowNote `json:"avisos"`
	Removed  []Dish    `json:"retirados"`
}

// A RowNote says what happened to one row of a menu file.
type RowNote struct {
	Row    int    `json:"fila"`
	Reason string `json:"motivo"`
}

// Restored answers PUT /api/diario.
type Restored struct {
	Records int   `json:"registros"`
	Version int64 `json:"version"`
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
}

// ProbeHeader lets a page mark its own calls, to tell them apart in Traffic.
const ProbeHeader = "Tizon-Sonda"
