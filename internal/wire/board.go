// Package wire is what the server and the page agree on: the JSON that passes
// between them, the limits on it, and the few rules that both must apply, such
// as when a ticket is late and which dishes a search finds.
//
// Programs are written against these JSON names: add to them, and rename
// nothing. The package imports only the standard library.
package wire

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// A Board is one reading of a kitchen, as GET /api/tablero gives it.
type Board struct {
	Version    int64      `json:"version"` // the journal's last number
	Now        time.Time  `json:"ahora"`
	Demo       bool       `json:"demo"`
	Frozen     bool       `json:"reloj_fijo,omitempty"`
	Temporary  bool       `json:"efimera,omitempty"` // it is not the demo, and is thrown away when its server stops
	Settings   Settings   `json:"ajustes"`
	Shift      Shift      `json:"turno"`
	Stations   []string   `json:"estaciones"`
	Open       []Ticket   `json:"comandas"`  // most urgent first
	Recent     []Ticket   `json:"recientes"` // closed, newest first
	Menu       []Dish     `json:"carta,omitzero"`
	Categories []Category `json:"categorias,omitzero"`
	Summary    Summary    `json:"resumen"`

	Recovery

	// StationNames holds the stations whose names are not just their ids with a capital.
	StationNames map[string]string `json:"nombres_de_estacion,omitempty"`

	// Stock is nil unless Menu and Categories were left out. It then holds, by id,
	// the dishes that are sold out or counted.
	Stock map[string]Stock `json:"existencias,omitzero"`
	// KnownRecent holds the folios that were left out of the end of Recent.
	KnownRecent []int `json:"recientes_conocidas,omitempty"`
}

// KnownHeader comes with each board, and holds digests of its menu and its closed
// tickets. A request that sends it back gets a board without those that are unchanged.
const KnownHeader = "Tizon-Conocido"

// Stock is the part of a dish that changes during a service.
type Stock struct {
	Available bool `json:"disponible"`
	Left      *int `json:"quedan,omitempty"`
}

// LeaveOutMenu replaces the menu with its stock.
func (b *Board) LeaveOutMenu() {
	b.Stock = map[string]Stock{}
	for _, d := range b.Menu {
		if !d.Available || d.Left != nil {
			b.Stock[d.ID] = Stock{Available: d.Available, Left: d.Left}
		}
	}
	b.Menu, b.Categories = nil, nil
}

// LeaveOutRecent replaces all but the newest closed tickets with their folios.
func (b *Board) LeaveOutRecent(keep int) {
	for _, t := range b.Recent[keep:] {
		b.KnownRecent = append(b.KnownRecent, t.Folio)
	}
	b.Recent = b.Recent[:keep]
}

// Complete takes what was left out from the earlier board, whose KnownHeader was
// sent, and does not change that one. It reports whether all of it was there.
func (b *Board) Complete(earlier *Board) bool {
	if earlier == nil {
		return b.Stock == nil && b.KnownRecent == nil
	}
	for _, folio := range b.KnownRecent {
		t, found := earlier.Ticket(folio)
		if !found {
			return false
		}
		b.Recent = append(b.Recent, t)
	}
	if b.Stock != nil {
		b.Menu, b.Categories = slices.Clone(earlier.Menu), earlier.Categories
		for i := range b.Menu {
			d := &b.Menu[i]
			stock, listed := b.Stock[d.ID]
			d.Available, d.Left = stock.Available || !listed, stock.Left
		}
	}
	b.Stock, b.KnownRecent = nil, nil
	return true
}

// Ticket finds an open or recently closed ticket.
func (b *Board) Ticket(folio int) (Ticket, bool) {
	for _, list := range [][]Ticket{b.Open, b.Recent} {
		if i := slices.IndexFunc(list, func(t Ticket) bool { return t.Folio == folio }); i >= 0 {
			return list[i], true
		}
	}
	return Ticket{}, false
}

// Dish finds a dish by its id.
func (b *Board) Dish(id string) (Dish, bool) {
	if i := slices.IndexFunc(b.Menu, func(d Dish) bool { return d.ID == id }); i >= 0 {
		return b.Menu[i], true
	}
	return Dish{}, false
}

// CountLate returns how many open tickets are late at a time.
func (b *Board) CountLate(now time.Time) int {
	late := 0
	for _, t := range b.Open {
		if t.LateAt(now) {
			late++
		}
	}
	return late
}

// StationName returns a station as it was typed.
func (b *Board) StationName(id string) string { return cmp.Or(b.StationNames[id], Capitalized(id)) }

// Capitalized returns text with its first letter in upper case.
func Capitalized(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// Settings are the kitchen's time zone, cut-off hour and currency.
type Settings struct {
	Zone     string `json:"zona"`
	Cutoff   string `json:"corte"`
	Currency string `json:"moneda"`
}

// A Shift is the span that the summary covers.
type Shift struct {
	Start time.Time `json:"inicio"`
	End   time.Time `json:"fin"`
	Date  string    `json:"fecha"` // its name, for GET /api/turnos/{fecha}
}

// A Dish is an entry of the menu.
type Dish struct {
	ID         string `json:"id"`
	Name       string `json:"nombre"`
	Category   string `json:"categoria"`
	PriceCents int64  `json:"precio_centavos"`
	Station    string `json:"estacion"`
	Minutes    int    `json:"minutos"`
	Available  bool   `json:"disponible"`
	Left       *int   `json:"quedan,omitempty"`     // nil unless its portions are counted
	NoPrice    bool   `json:"sin_precio,omitempty"` // it has no fixed price: PriceCents is 0, and it is not free
	Allergens  string `json:"alergenos,omitempty"`  // the owner's text; empty means unknown, not safe
}

// A Category is a heading of the menu. Station and Minutes are zero unless
// the kitchen has set them for all of its dishes.
type Category struct {
	Name    string `json:"nombre"`
	Dishes  int    `json:"platillos"`
	Station string `json:"estacion"`
	Minutes int    `json:"minutos"`
}

// A Summary counts the closed tickets that were ordered in this shift, and all those open now.
type Summary struct {
	Delivered     int        `json:"entregadas"`
	Cancelled     int        `json:"canceladas"`
	Late          int        `json:"retrasadas"`
	AverageWait   float64    `json:"espera_promedio_min"`
	Open          int        `json:"abiertas"`
	MostCancelled *DishCount `json:"mas_cancelado"`
	Waits         []WaitBand `json:"esperas"`
}

// A DishCount is a number of portions of one dish.
type DishCount struct {
	Dish     string `json:"platillo"`
	Name     string `json:"nombre"`
	Portions int    `json:"cantidad"`
}

// A WaitBand counts delivered tickets by their wait. The last band has no end.
type WaitBand struct {
	From    int  `json:"desde_min"`
	To      *int `json:"hasta_min"`
	Tickets int  `json:"comandas"`
}
