//go:build js && wasm

package durable

import (
	"cmp"
	"fmt"
	"syscall/js"

	"github.com/tizon-mcp/tizon/wasm/bridge"
)

// database is one Durable Object's SQLite, as database.js wraps it. Its calls
// are synchronous and the object has no other writer, so nothing can come
// between a read and the write that depends on it.
type database struct{ js.Value }

// query runs SQL, which its parameters follow.
func (db database) query(statement ...any) (*columns, error) {
	values, err := db.call("query", statement...)
	if err != nil {
		return nil, err
	}
	return &columns{values: values, count: values.Length()}, nil
}

func (db database) exec(statement ...any) error {
	_, err := db.call("query", statement...)
	return err
}

// number returns the answer to a query of one row and one integer.
func (db database) number(statement ...any) (int64, error) {
	found, err := db.query(statement...)
	if err != nil {
		return 0, err
	}
	return found.integer(), nil
}

// transaction keeps all that work writes, or none if it fails. workerd holds
// back every reply until writes are on disk, and resets the object if they
// cannot be.
func (db database) transaction(work func() error) error {
	var failure error
	callback := js.FuncOf(func(js.Value, []js.Value) any {
		failure = work()
		return failure == nil
	})
	defer callback.Release()
	_, err := db.call("transaction", callback)
	return cmp.Or(failure, err)
}

func (db database) call(method string, arguments ...any) (result js.Value, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case js.Error:
			err = fmt.Errorf("durable object storage: %w", cause)
		default:
			panic(cause)
		}
	}()
	return db.Call(method, arguments...), nil
}

// columns yields a query's values in order, row after row. SQLite lets any
// column hold any type, so a value of the wrong one is read as one that no
// checksum or format matches.
type columns struct {
	values       js.Value
	count, taken int
}

func (c *columns) more() bool { return c.taken < c.count }

func (c *columns) take() js.Value {
	c.taken++
	return c.values.Index(c.taken - 1)
}

func (c *columns) integer() int64 {
	if v := c.take(); v.Type() == js.TypeNumber {
		return int64(v.Float())
	}
	return -1
}

func (c *columns) text() string { return c.take().String() }

func (c *columns) blob() []byte {
	if v := c.take(); v.Type() == js.TypeObject {
		return bridge.BytesToGo(v)
	}
	return nil
}
