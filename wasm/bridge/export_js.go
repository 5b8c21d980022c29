//go:build js && wasm

package bridge

import (
	"io"
	"net/http"
	"net/url"
	"syscall/js"

	"github.com/tizon-mcp/tizon/core/api"
)

// Func is a function that JavaScript calls by name. It must not block.
type Func func(args []js.Value) any

// Run hands the program's functions to the GoProgram that started it, and
// never returns. Each request goes to the handler that route picks for the
// target that JavaScript sent with it; more holds the host's own functions.
func Run(route func(target js.Value) http.Handler, more map[string]Func) {
	exports := js.ValueOf(map[string]any{})
	export := func(name string, f Func) {
		exports.Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any { return f(args) }))
	}
	export("bodyLimit", func(args []js.Value) any { return bodyLimit(args[0].String(), args[1].String()) })
	export("serve", func(args []js.Value) any {
		in := Request{
			Method: args[1].String(), URL: args[2].String(), Header: args[3].String(),
			Body: &chunkReader{chunks: args[4]}, Size: int64(args[5].Int()),
			OpenStreams: args[6].Int(), Position: args[7].String(),
		}
		return replyToJS(Serve(route(args[0]), in))
	})
	for name, f := range more {
		export(name, f)
	}
	js.Global().Call("tizonExport", exports)
	select {}
}

func bodyLimit(method, rawURL string) int64 {
	u, err := url.Parse(rawURL)
	if err != nil {
		return 0
	}
	return api.BodyLimit(method, u.Path)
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
