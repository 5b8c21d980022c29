//go:build js && wasm

package durable

import (
	"fmt"
	"syscall/js"

	"github.com/tizon-mcp/tizon/wasm/bridge"
)

// database is one Durable Object's SQLite, as wrapped by database.js. Its calls
// are synchronous and the object has no other writer, so nothing can come
// between a read and the write that depends on it.
type database struct{ js.Value }

// A statement is SQL followed by its parameters.
type statement []any

// read returns the rows of a query, each an array of columns.
func (db database) read(query ...any) ([]js.Value, error) {
	result, err := db.call("read", query)
	if err != nil {
		return nil, err
	}
	rows := make([]js.Value, result.Length())
	for i := range rows {
		rows[i] = result.Index(i)
	}
	return rows, nil
}

// number returns the answer to a query of one row and one integer.
func (db database) number(query ...any) (int64, error) {
	rows, err := db.read(query...)
	if err != nil {
		return 0, err
	}
	return integer(rows[0].Index(0)), nil
}

// write runs all the statements or none. workerd holds back every reply until
// they are on disk, and resets the object if they cannot be.
func (db database) write(statements ...statement) error {
	list := make([]any, len(statements))
	for i, s := range statements {
		list[i] = []any(s)
	}
	_, err := db.call("write", list)
	return err
}

func (db database) call(method string, argument []any) (result js.Value, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case js.Error:
			err = fmt.Errorf("durable object storage: %w", cause)
		default:
			panic(cause)
		}
	}()
	return db.Call(method, argument), nil
}

// SQLite lets any column hold any type, so integer and blob read a value of
// the wrong one as -1 and nil, which no checksum matches.
func integer(column js.Value) int64 {
	if column.Type() != js.TypeNumber {
		return -1
	}
	return int64(column.Float())
}

func blob(column js.Value) []byte {
	if column.Type() != js.TypeObject {
		return nil
	}
	return bridge.BytesToGo(js.Global().Get("Uint8Array").New(column))
}
