package wire

import (
	"encoding/json"
	"strconv"
)

// An Order is the body of POST /api/comandas.
type Order struct {
	Table Label  `json:"mesa"`
	Lines []Item `json:"lineas"`
}

// An Item is one line of an Order. Quantity is nil when the caller left it out.
type Item struct {
	Dish     string `json:"platillo"`
	Quantity *int   `json:"cantidad"`
	Note     string `json:"nota,omitempty"`
	Allergy  string `json:"alergia,omitempty"`
	Held     bool   `json:"en_espera,omitempty"`
}

// MoreLines is the body of POST /api/comandas/{folio}/lineas.
type MoreLines struct {
	Lines []Item `json:"lineas"`
}

// A TableChange is the body of PATCH /api/comandas/{folio}.
type TableChange struct {
	Table Label `json:"mesa"`
}

// A LineEdit is the body of PATCH /api/comandas/{folio}/lineas/{linea}. A nil
// field stays as it is, and an empty one is erased.
type LineEdit struct {
	Note    *string `json:"nota,omitempty"`
	Allergy *string `json:"alergia,omitempty"`
}

// A LineMove is the body of POST …/lineas/{linea}/mover.
type LineMove struct {
	From string `json:"desde,omitempty"`
	To   string `json:"a"`
}

// Portions is the body of POST …/lineas/{linea}/anular and …/rehacer. A nil
// Quantity is the whole line.
type Portions struct {
	Reason   string `json:"motivo"`
	Quantity *int   `json:"cantidad,omitempty"`
}

// A Label is text that callers also write as a number: table 7.
type Label string

// UnmarshalJSON reads a string or a whole number.
func (l *Label) UnmarshalJSON(data []byte) error {
	if _, err := strconv.Atoi(string(data)); err == nil {
		*l = Label(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(l))
}

// A Cancellation is the body of POST /api/comandas/{folio}/cancelar.
type Cancellation struct {
	Reason string `json:"motivo"`
}

// A Recall is the body of POST /api/comandas/{folio}/regresar.
type Recall struct {
	From    string `json:"desde,omitempty"`
	Station string `json:"estacion,omitempty"`
}

// A DishEdit is the body of POST /api/platillos and PATCH /api/platillos/{id}.
// A nil field stays as it is.
type DishEdit struct {
	ID         string  `json:"id,omitempty"`
	Name       *string `json:"nombre,omitempty"`
	Category   *string `json:"categoria,omitempty"`
	PriceCents *int64  `json:"precio_centavos,omitempty"`
	NoPrice    *bool   `json:"sin_precio,omitempty"`
	Station    *string `json:"estacion,omitempty"` // "" goes back to the category's
	Minutes    *int    `json:"minutos,omitempty"`  // and so does 0
	Allergens  *string `json:"alergenos,omitempty"`
	Available  *bool   `json:"disponible,omitempty"`
	Left       *int    `json:"quedan,omitempty"`
}

// A CategoryChange is the body of PUT and PATCH /api/categorias. PUT clears a nil
// setting, and PATCH leaves it. Category is nil when the caller left it out,
// since "" names the dishes that have none.
type CategoryChange struct {
	Category *string `json:"categoria"`
	Station  *string `json:"estacion,omitempty"`
	Minutes  *int    `json:"minutos,omitempty"`
}

// ParseCount reads a query's tras or limite: a whole number, 0 or more. An
// empty text gives absent.
func ParseCount(text string, absent int64) (n int64, ok bool) {
	if text == "" {
		return absent, true
	}
	n, err := strconv.ParseInt(text, 10, 64)
	return n, err == nil && n >= 0
}
