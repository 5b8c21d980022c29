// Package longjson decodes a long JSON object a piece at a time, so that the page
// can draw and handle input meanwhile. With one json.Unmarshal, the board of the
// largest kitchen freezes the page on every change: BenchmarkFullKitchen's longest
// task is then about 400 ms of CPU, against 110 ms with this package.
package longjson

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
)

// Decode reads a JSON object into a struct, by the names in its json tags. It
// ignores other members, and calls pause after each item of a slice field.
func Decode[T any](data string, pause func()) (*T, error) {
	result := new(T)
	fields := map[string]reflect.Value{}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		fields[name] = reflect.ValueOf(result).Elem().FieldByIndex(field.Index)
	}
	d := json.NewDecoder(strings.NewReader(data))
	err := each(d, '{', func() error {
		token, err := d.Token()
		if err != nil {
			return err
		}
		name, _ := token.(string)
		field, known := fields[name]
		switch {
		case !known || name == "":
			return d.Decode(new(json.RawMessage))
		case field.Kind() != reflect.Slice:
			return d.Decode(field.Addr().Interface())
		}
		return each(d, '[', func() error {
			defer pause()
			field.Set(reflect.Append(field, reflect.Zero(field.Type().Elem())))
			return d.Decode(field.Index(field.Len() - 1).Addr().Interface())
		})
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// each calls read for every element of the object or array that comes next. A null
// has no elements.
func each(d *json.Decoder, opening json.Delim, read func() error) error {
	token, err := d.Token()
	if err != nil || token == nil {
		return err
	}
	if token != opening {
		return fmt.Errorf("found %v where %v was expected", token, opening)
	}
	for d.More() {
		if err := read(); err != nil {
			return err
		}
	}
	_, err = d.Token()
	return err
}
