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
	With  []int `json:"con,omitempty"` // the party's other tickets, open or closed, which move too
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
	SellOut  bool   `json:"agotar,omitempty"` // only for a void: the dish has run out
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
	Reason  string `json:"motivo"`
	SoldOut string `json:"platillo_agotado,omitempty"` // the id of a dish on the ticket that has run out
}

// A Recall is the body of POST /api/comandas/{folio}/regresar.
type Recall struct {
	From    string `json:"desde,omitempty"`
	Station string `json:"estacion,omitempty"`
	Lines   []int  `json:"lineas,omitempty"`
}
