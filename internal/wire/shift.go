package wire

import "time"

// MaxShifts is the most that one request for a range may ask for.
const MaxShifts = 366

// Shifts answers GET /api/turnos, oldest first.
type Shifts struct {
	Shifts []ShiftReport `json:"turnos"`
}

// A ShiftReport is the figures of the tickets that were ordered in one shift.
type ShiftReport struct {
	Date    string    `json:"fecha"` // YYYY-MM-DD
	Start   time.Time `json:"inicio"`
	End     time.Time `json:"fin"`
	Current bool      `json:"en_curso"`

	Delivered     int        `json:"entregadas"`
	Cancelled     int        `json:"canceladas"`
	DeliveredLate int        `json:"entregadas_tarde"`
	Forgotten     int        `json:"olvidadas"` // delivered after four hours, and left out of the times
	AverageWait   float64    `json:"espera_promedio_min"`
	Waits         []WaitBand `json:"esperas"`

	ValueCents    int64          `json:"valor_centavos"`
	Dishes        []DishPortions `json:"platillos"`                      // delivered, most first
	Remade        int            `json:"rehechas"`                       // portions, which are in neither of those
	Unpriced      int            `json:"porciones_sin_precio,omitempty"` // among the dishes, but not in the value
	Stations      []StationTimes `json:"estaciones"`
	Voids         []ReasonCount  `json:"anulaciones"`
	Cancellations []ReasonCount  `json:"cancelaciones"`
	MostCancelled []DishPortions `json:"mas_cancelados"` // more than one in a tie

	// ByKey says who voided or cancelled what. It leaves out what was done without a key.
	ByKey []KeyVoid `json:"anulado_por,omitempty"`

	Currency string `json:"moneda"`              // the one that the kitchen had then
	Open     int    `json:"abiertas"`            // its tickets that are still open
	NoData   bool   `json:"sin_datos,omitempty"` // it is from before the kitchen's first ticket
}

// A KeyVoid is the portions of one dish that one key voided, or cancelled, for one reason.
type KeyVoid struct {
	Key       string `json:"quien"`  // the key's name
	Dish      string `json:"nombre"` // empty for the rest of a shift that has too many to tell apart
	Reason    string `json:"motivo"`
	Portions  int    `json:"porciones"`
	Cancelled bool   `json:"cancelado,omitempty"` // with their ticket, and not voided
}

// DishPortions is a number of portions of one dish, in a ShiftReport.
type DishPortions struct {
	Dish     string `json:"id"`
	Name     string `json:"nombre"`
	Portions int    `json:"porciones"`
}

// StationTimes is how long a station took from firing to ready.
type StationTimes struct {
	Station       string  `json:"estacion"`
	MedianMinutes float64 `json:"mediana_min"`
	P90Minutes    float64 `json:"p90_min"`
	Late          int     `json:"tarde"`
	Timed         int     `json:"partes"` // how many times were taken
}

// A ReasonCount is the portions that were voided, or cancelled, for one reason.
type ReasonCount struct {
	Reason   string `json:"motivo"`
	Portions int    `json:"porciones"`
}
