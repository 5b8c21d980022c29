package menu

import (
	"bytes"
	"encoding/json"
)

// These walk JSON that is known to be valid, one value at a time: a file is
// never held as a tree, keys keep their order, and numbers keep their digits.

func eachElement(list []byte, visit func(number int, element []byte) error) error {
	d, err := enter(list)
	for number := 1; err == nil && d.More(); number++ {
		if number > maxRows {
			return refuseManyRows()
		}
		var element json.RawMessage
		if err = d.Decode(&element); err == nil {
			err = visit(number, element)
		}
	}
	return err
}

func eachMember(object []byte, visit func(key string, value []byte) error) error {
	d, err := enter(object)
	for err == nil && d.More() {
		var token json.Token
		if token, err = d.Token(); err != nil {
			break
		}
		key, _ := token.(string)
		var value json.RawMessage
		if err = d.Decode(&value); err == nil {
			err = visit(key, value)
		}
	}
	return err
}

// enter returns a decoder placed after the opening bracket or brace.
func enter(value []byte) (*json.Decoder, error) {
	d := json.NewDecoder(bytes.NewReader(value))
	_, err := d.Token()
	return d, err
}
