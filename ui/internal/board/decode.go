package board

import (
	"encoding/json"
	"errors"
	"strings"
)

// Decode reads a board. It calls pause between dishes and between tickets, so
// that the caller can let a page breathe during a very long one.
func Decode(data string, pause func()) (*Board, error) {
	d := json.NewDecoder(strings.NewReader(data))
	if token, err := d.Token(); err != nil || token != json.Delim('{') {
		return nil, errors.New("the board is not a JSON object")
	}
	b := &Board{}
	short := map[string]json.RawMessage{}
	for d.More() {
		token, err := d.Token()
		if err != nil {
			return nil, err
		}
		switch name, _ := token.(string); name {
		case "comandas":
			b.Open, err = DecodeList[Ticket](d, pause)
		case "carta":
			b.Menu, err = DecodeList[Dish](d, pause)
		default:
			var value json.RawMessage
			err = d.Decode(&value)
			short[name] = value
		}
		if err != nil {
			return nil, err
		}
	}
	if _, err := d.Token(); err != nil {
		return nil, err
	}
	rest, err := json.Marshal(short)
	if err == nil {
		err = json.Unmarshal(rest, b)
	}
	if err == nil && b.Now.IsZero() {
		err = errors.New(`the board has no "ahora"`)
	}
	if err != nil {
		return nil, err
	}
	return b, nil
}

// DecodeList reads the JSON array or null that d is at, calling pause after each item.
func DecodeList[T any](d *json.Decoder, pause func()) ([]T, error) {
	token, err := d.Token()
	if err != nil || token == nil {
		return nil, err
	}
	if token != json.Delim('[') {
		return nil, errors.New("a list is not a JSON array")
	}
	var list []T
	for d.More() {
		var item T
		if err := d.Decode(&item); err != nil {
			return nil, err
		}
		list = append(list, item)
		pause()
	}
	_, err = d.Token()
	return list, err
}
