//go:build js && wasm

package main

import (
	"strings"
	"syscall/js"
)

// console takes the lines of a slog.JSONHandler. It logs each as an object and at
// its own level, so that Cloudflare can search the log by level and by field.
type console struct{}

func (console) Write(line []byte) (int, error) {
	entry := js.Global().Get("JSON").Call("parse", string(line))
	js.Global().Get("console").Call(strings.ToLower(entry.Get("level").String()), entry)
	return len(line), nil
}
