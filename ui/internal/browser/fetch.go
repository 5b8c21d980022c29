//go:build js && wasm

package browser

import (
	"context"
	"io"
	"strings"
	"syscall/js"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

// Fetch sends a request and returns when the response begins. It follows no redirect
// and sends no cookie to another origin, so a credential stays where it was meant for.
func (b *Browser) Fetch(ctx context.Context, url string, r frames.Request) (frames.Response, io.Reader, error) {
	abort := b.window.Get("AbortController").New()
	finished := context.AfterFunc(ctx, func() { abort.Call("abort") })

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
		return frames.Response{}, nil, err
	}
	response, err := dom.Await(promise)
	if err != nil {
		return frames.Response{}, nil, err
	}
	head := frames.Response{Status: response.Get("status").Int()}
	pairs := b.window.Get("Array").Call("from", response.Get("headers"))
	for i := range pairs.Length() {
		pair := pairs.Index(i)
		head.Headers = append(head.Headers, frames.Header{Name: pair.Index(0).String(), Value: pair.Index(1).String()})
	}
	if !response.Get("body").Truthy() {
		finished()
		return head, strings.NewReader(""), nil
	}
	return head, &bodyReader{chunks: response.Get("body").Call("getReader"), finished: finished}, nil
}

// bodyReader reads a ReadableStream of bytes.
type bodyReader struct {
	chunks   js.Value
	unread   []byte
	finished func() bool // says that there is nothing left to abort
}

func (r *bodyReader) Read(p []byte) (int, error) {
	for len(r.unread) == 0 {
		chunk, err := dom.Await(r.chunks.Call("read"))
		if err != nil {
			return 0, err
		}
		if chunk.Get("done").Bool() {
			r.finished()
			return 0, io.EOF
		}
		r.unread = make([]byte, chunk.Get("value").Length())
		js.CopyBytesToGo(r.unread, chunk.Get("value"))
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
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
