package wire

import "time"

// The URIs of the MCP resources. A ticket's is TicketURIPrefix and its folio.
const (
	MenuURI         = "tizon://carta"
	BoardURI        = "tizon://tablero"
	TicketURIPrefix = "tizon://comandas/"
	ShiftURIPrefix  = "tizon://turnos/" // and a date
)

// A MenuResource is the text of MenuURI.
type MenuResource struct {
	Currency   string     `json:"moneda"`
	Menu       []Dish     `json:"carta"`
	Categories []Category `json:"categorias"`
}

// A BoardResource is the text of BoardURI. It is a Board without the menu, the
// closed tickets or the version, so that selling out a dish leaves it as it was.
type BoardResource struct {
	Now          time.Time         `json:"ahora"`
	Settings     Settings          `json:"ajustes"`
	Shift        Shift             `json:"turno"`
	Stations     []string          `json:"estaciones"`
	StationNames map[string]string `json:"nombres_de_estacion,omitempty"`
	Open         []Ticket          `json:"comandas"` // most urgent first
	Summary      Summary           `json:"resumen"`
}
