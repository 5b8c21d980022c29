package screens

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// report is what the server makes of a menu file.
type report struct {
	source                    string
	dishes, removed           []board.Dish
	skipped, merged, warnings []rowNote
}

// rowNote says, in Spanish, what became of a row of the file.
type rowNote struct {
	Row    int    `json:"fila"`
	Reason string `json:"motivo"`
}

// decodeReport reads a report, calling pause between its rows so that the page
// keeps answering during a long one.
func decodeReport(data string, pause func()) (*report, error) {
	r := &report{}
	d := json.NewDecoder(strings.NewReader(data))
	_, err := d.Token()
	for err == nil && d.More() {
		var name json.Token
		if name, err = d.Token(); err == nil {
			err = r.decodeField(name, d, pause)
		}
	}
	if err != nil || len(r.dishes) == 0 {
		return nil, errors.New(text.T("La respuesta del servidor no es el informe de una carta.", "The server's answer is not a menu's report."))
	}
	return r, nil
}

func (r *report) decodeField(name json.Token, d *json.Decoder, pause func()) (err error) {
	switch name {
	case "origen":
		err = d.Decode(&r.source)
	case "carta":
		r.dishes, err = board.DecodeList[board.Dish](d, pause)
	case "retirados":
		r.removed, err = board.DecodeList[board.Dish](d, pause)
	case "omitidas":
		r.skipped, err = board.DecodeList[rowNote](d, pause)
	case "fusionadas":
		r.merged, err = board.DecodeList[rowNote](d, pause)
	case "avisos":
		r.warnings, err = board.DecodeList[rowNote](d, pause)
	default:
		err = d.Decode(new(json.RawMessage))
	}
	return err
}
