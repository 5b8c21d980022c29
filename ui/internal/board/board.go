// Package board holds a kitchen as GET /api/tablero describes it.
package board

import "time"

// The states of a ticket.
const (
	Received  = "recibida"
	Preparing = "preparando"
	Ready     = "lista"
	Delivered = "entregada"
	Cancelled = "cancelada"
)

// Board is one reading of a kitchen. It is never changed once decoded.
type Board struct {
	Version    int64      `json:"version"`
	Now        time.Time  `json:"ahora"`
	Demo       bool       `json:"demo"`
	Frozen     bool       `json:"reloj_fijo"`
	Settings   Settings   `json:"ajustes"`
	Shift      Shift      `json:"turno"`
	Stations   []string   `json:"estaciones"`
	Categories []Category `json:"categorias"`
	Open       []Ticket   `json:"comandas"`  // most urgent first
	Recent     []Ticket   `json:"recientes"` // newest first
	Menu       []Dish     `json:"carta"`
	Summary    Summary    `json:"resumen"`
}

// Settings are the kitchen's time zone, cut-off hour and currency.
type Settings struct {
	Zone     string `json:"zona"`
	Cutoff   string `json:"corte"`
	Currency string `json:"moneda"`
}

// Shift is the span that the summary covers.
type Shift struct {
	Start time.Time `json:"inicio"`
	End   time.Time `json:"fin"`
}

// Category is a group of dishes. Station and Minutes are zero unless set.
type Category struct {
	Name    string `json:"nombre"`
	Dishes  int    `json:"platillos"`
	Station string `json:"estacion"`
	Minutes int    `json:"minutos"`
}

// Ticket is an order. Ask Waited and Late for its age, which moves on between
// readings.
type Ticket struct {
	Folio        int       `json:"folio"`
	Table        string    `json:"mesa"`
	State        string    `json:"estado"`
	Created      time.Time `json:"creada"`
	Closed       time.Time `json:"cerrada"`
	Reason       string    `json:"motivo"`
	LimitMinutes int       `json:"limite_min"`
	Lines        []Line    `json:"lineas"`
}

// Line is a quantity of one dish on a ticket.
type Line struct {
	Dish       string `json:"platillo"`
	Name       string `json:"nombre"`
	Quantity   int    `json:"cantidad"`
	Station    string `json:"estacion"`
	Note       string `json:"nota"`
	PriceCents int64  `json:"precio_centavos"`
}

// Dish is an entry of the menu.
type Dish struct {
	ID         string `json:"id"`
	Name       string `json:"nombre"`
	Category   string `json:"categoria"`
	PriceCents int64  `json:"precio_centavos"`
	Station    string `json:"estacion"`
	Minutes    int    `json:"minutos"`
	Available  bool   `json:"disponible"`
}

// Summary counts the current shift.
type Summary struct {
	Delivered     int          `json:"entregadas"`
	Cancelled     int          `json:"canceladas"`
	Late          int          `json:"retrasadas"`
	Open          int          `json:"abiertas"`
	AverageWait   float64      `json:"espera_promedio_min"`
	MostCancelled *DishCount   `json:"mas_cancelado"`
	Waits         []WaitBucket `json:"esperas"`
}

// DishCount is a dish and a quantity of it.
type DishCount struct {
	Dish     string `json:"platillo"`
	Name     string `json:"nombre"`
	Quantity int    `json:"cantidad"`
}

// WaitBucket counts delivered tickets by wait. The last has no upper bound.
type WaitBucket struct {
	From    int  `json:"desde_min"`
	To      *int `json:"hasta_min"`
	Tickets int  `json:"comandas"`
}

// Waited returns the whole minutes from the order until now, or until it closed.
func (t Ticket) Waited(now time.Time) int {
	if !t.Closed.IsZero() {
		now = t.Closed
	}
	return max(0, int(now.Sub(t.Created)/time.Minute))
}

// Late reports whether an open ticket has outlasted its limit.
func (t Ticket) Late(now time.Time) bool {
	return t.Closed.IsZero() && now.Sub(t.Created) > time.Duration(t.LimitMinutes)*time.Minute
}

// Ticket finds an open or recently closed ticket.
func (b *Board) Ticket(folio int) (Ticket, bool) {
	for _, list := range [][]Ticket{b.Open, b.Recent} {
		for _, t := range list {
			if t.Folio == folio {
				return t, true
			}
		}
	}
	return Ticket{}, false
}

// Dish finds a dish by id.
func (b *Board) Dish(id string) (Dish, bool) {
	for _, d := range b.Menu {
		if d.ID == id {
			return d, true
		}
	}
	return Dish{}, false
}
