//go:build js && wasm

package browser

// PushAddress adds an entry to the history, without loading anything.
func (b *Browser) PushAddress(url string) { b.window.Get("history").Call("pushState", nil, "", url) }

// Back returns to the history's previous entry.
func (b *Browser) Back() { b.window.Get("history").Call("back") }
