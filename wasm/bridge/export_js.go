//go:build js && wasm

package bridge

import (
	"io"
	"net/http"
	"net/url"
	"syscall/js"

	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// Func is a function that JavaScript calls by name. It must not block.
type Func func(args []js.Value) any

// A Program is what a Go module offers to the GoProgram, in go-program.js, that starts it.
type Program struct {
	// Handler picks the handler of a request, by the target that JavaScript sent with it.
	Handler func(target js.Value) http.Handler

	// Routes is asked only how large a request's body may be. If it is nil, every route
	// has the usual limit.
	Routes *web.Router

	Language lang.Language   // of the bridge's own errors
	Funcs    map[string]Func // more functions for JavaScript to call
}

// Run hands the program to JavaScript, and never returns.
func (p Program) Run() {
	exports := js.ValueOf(map[string]any{})
	export := func(name string, f Func) {
		exports.Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any { return f(args) }))
	}
	export("bodyLimit", func(args []js.Value) any { return p.bodyLimit(args[0].String(), args[1].String()) })
	export("serve", func(args []js.Value) any {
		in := Request{
			Method: args[1].String(), URL: args[2].String(), Header: args[3].String(),
			Body: &chunkReader{chunks: args[4]}, Size: int64(args[5].Int()),
			OpenStreams: args[6].Int(), Position: args[7].String(), Language: p.Language,
		}
		return replyToJS(Serve(p.Handler(args[0]), in))
	})
	for name, f := range p.Funcs {
		export(name, f)
	}
	js.Global().Call("tizonExport", exports)
	select {}
}

func (p Program) bodyLimit(method, rawURL string) int64 {
	u, err := url.Parse(rawURL)
	if err != nil || p.Routes == nil {
		return protocol.MaxMessageBytes
	}
	return p.Routes.Match(&http.Request{Method: method, URL: u}).BodyLimit
}

func replyToJS(r Reply) []any {
	return []any{r.Status, r.Header, BytesToJS(r.Body), r.Hold.Milliseconds(), r.Wake, r.Next, r.Position, r.LastEvent}
}

// chunkReader reads a JavaScript array of Uint8Arrays, copying one at a time.
type chunkReader struct {
	chunks js.Value
	next   int
	unread []byte
}

func (r *chunkReader) Read(p []byte) (int, error) {
	for ; len(r.unread) == 0; r.next++ {
		chunk := r.chunks.Index(r.next)
		if chunk.IsUndefined() {
			return 0, io.EOF
		}
		r.unread = BytesToGo(chunk)
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

var uint8Array = js.Global().Get("Uint8Array")

// BytesToGo copies a Uint8Array.
func BytesToGo(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// BytesToJS copies data into a new Uint8Array.
func BytesToJS(data []byte) js.Value {
	array := uint8Array.New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
