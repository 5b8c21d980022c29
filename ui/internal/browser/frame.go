//go:build js && wasm

package browser

import (
	"context"
	"syscall/js"
)

// frameWindow returns the window of the iframe with that id, or null.
func (b *Browser) frameWindow(id string) js.Value {
	frame := b.document.Call("getElementById", id)
	if frame.IsNull() {
		return js.Null()
	}
	return frame.Get("contentWindow")
}

// ListenToFrame calls receive with each message from an iframe, as JSON, until ctx ends.
func (b *Browser) ListenToFrame(ctx context.Context, id string, receive func(message string)) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		source := args[0].Get("source")
		if source.IsNull() || !source.Equal(b.frameWindow(id)) {
			return nil
		}
		// What JSON cannot hold is no JSON-RPC message, and is dropped.
		_ = try(func() { receive(b.window.Get("JSON").Call("stringify", args[0].Get("data")).String()) })
		return nil
	})
	b.window.Call("addEventListener", "message", listener)
	context.AfterFunc(ctx, func() {
		b.window.Call("removeEventListener", "message", listener)
		listener.Release()
	})
}

// PostToFrame sends JSON to an iframe, if it is still in the page.
func (b *Browser) PostToFrame(id, message string) {
	if window := b.frameWindow(id); !window.IsNull() {
		// A sandboxed frame has no origin to name.
		window.Call("postMessage", b.window.Get("JSON").Call("parse", message), "*")
	}
}

// Theme returns "light" or "dark": the user's choice, or else the system's.
func (b *Browser) Theme() string {
	if chosen := b.document.Get("documentElement").Call("getAttribute", "data-theme"); chosen.Truthy() {
		return chosen.String()
	}
	if b.window.Call("matchMedia", "(prefers-color-scheme: dark)").Get("matches").Bool() {
		return "dark"
	}
	return "light"
}
