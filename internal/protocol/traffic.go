package protocol

import "time"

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

// MaxTrafficWaitSeconds is the longest that GET /api/trafico is held. A page
// may hold one more request, and the two stay within 5,000 requests on an idle day.
const MaxTrafficWaitSeconds = 60
