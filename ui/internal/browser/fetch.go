//go:build js && wasm

package browser

import (
	"context"
	"errors"
	"strings"
	"syscall/js"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

const maxResponseBytes = 64 << 20

// Fetch sends a request and reads the whole response. It follows no redirect and
// sends no cookie to another origin, so a credential stays where it was meant for.
func (b *Browser) Fetch(ctx context.Context, url string, r frames.Request) (frames.Response, error) {
	abort := b.window.Get("AbortController").New()
	defer context.AfterFunc(ctx, func() { abort.Call("abort") })()

	headers := make([]any, len(r.Headers))
	for i, h := range r.Headers {
		headers[i] = []any{h.Name, byteString(h.Value)}
	}
	init := map[string]any{"method": r.Method, "headers": headers, "signal": abort.Get("signal"), "cache": "no-store", "redirect": "error"}
	if r.Body != "" {
		body := b.window.Get("Uint8Array").New(len(r.Body))
		js.CopyBytesToJS(body, []byte(r.Body))
		init["body"] = body
	}
	server := b.window
	if strings.HasPrefix(url, "/") {
		server = b.window.Get("tizon").Get("tab")
	}
	var promise js.Value
	if err := try(func() { promise = server.Call("fetch", url, init) }); err != nil {
		return frames.Response{}, err
	}
	response, err := dom.Await(promise)
	if err != nil {
		return frames.Response{}, err
	}
	return b.read(response)
}

func (b *Browser) read(response js.Value) (frames.Response, error) {
	buffer, err := dom.Await(response.Call("arrayBuffer"))
	if err != nil {
		return frames.Response{}, err
	}
	size := buffer.Get("byteLength").Int()
	if size > maxResponseBytes {
		return frames.Response{}, errors.New("the response is larger than 64 MiB")
	}
	body := make([]byte, size)
	js.CopyBytesToGo(body, b.window.Get("Uint8Array").New(buffer))
	r := frames.Response{Status: response.Get("status").Int(), Body: string(body)}
	pairs := b.window.Get("Array").Call("from", response.Get("headers"))
	for i := range pairs.Length() {
		pair := pairs.Index(i)
		r.Headers = append(r.Headers, frames.Header{Name: pair.Index(0).String(), Value: pair.Index(1).String()})
	}
	return r, nil
}

// byteString spells each byte as one character, which is how fetch takes a
// header's value.
func byteString(s string) string {
	chars := make([]rune, len(s))
	for i := range chars {
		chars[i] = rune(s[i])
	}
	return string(chars)
}
