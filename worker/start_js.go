//go:build js && wasm

package worker

import (
	"log/slog"
	"runtime/debug"
	"strings"
	"syscall/js"
)

// memoryLimit makes the collector work harder before the module's memory, which
// never shrinks, takes much of the isolate's 128 MB.
const memoryLimit = 36 << 20

// SetUpRuntime fits Go's memory to an isolate, and sends the default log to Cloudflare's.
func SetUpRuntime() {
	debug.SetMemoryLimit(memoryLimit)
	slog.SetDefault(slog.New(slog.NewJSONHandler(console{}, nil)))
}

// console takes the lines of a slog.JSONHandler. It logs each as an object and at
// its own level, so that Cloudflare can search the log by level and by field.
type console struct{}

func (console) Write(line []byte) (int, error) {
	entry := js.Global().Get("JSON").Call("parse", string(line))
	js.Global().Get("console").Call(strings.ToLower(entry.Get("level").String()), entry)
	return len(line), nil
}
