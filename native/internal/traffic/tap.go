package traffic

import (
	"bytes"
	"io"
	"net/http"
	"sync"
)

// A tap copies the bodies of one HTTP exchange as they pass. The handler's own
// limits bound both.
type tap struct {
	http.ResponseWriter
	tapped         *http.Request
	body           io.ReadCloser
	status         int
	request, reply bytes.Buffer
}

var taps = sync.Pool{New: func() any { return new(tap) }}

func newTap(w http.ResponseWriter, r *http.Request) *tap {
	t := taps.Get().(*tap)
	t.request.Reset()
	t.reply.Reset()
	t.ResponseWriter, t.body, t.status = w, r.Body, http.StatusOK
	t.tapped = r.WithContext(r.Context())
	t.tapped.Body = t
	return t
}

func (t *tap) release() {
	t.ResponseWriter, t.tapped, t.body = nil, nil, nil
	taps.Put(t)
}

func (t *tap) Read(p []byte) (int, error) {
	n, err := t.body.Read(p)
	t.request.Write(p[:n])
	return n, err
}

func (t *tap) Close() error { return t.body.Close() }

func (t *tap) WriteHeader(status int) {
	t.status = status
	t.ResponseWriter.WriteHeader(status)
}

func (t *tap) Write(p []byte) (int, error) {
	t.reply.Write(p)
	return t.ResponseWriter.Write(p)
}

type header struct{ name, value string }

// shownHeaders is a list of what to keep, not of what to drop, because a proxy
// may add credentials under any name.
var shownHeaders = []string{"Accept", "Content-Type", "Mcp-Method", "Mcp-Name", "Mcp-Protocol-Version", "Origin", "User-Agent"}

func (l *Log) headers(all http.Header) []header {
	kept := make([]header, 0, min(len(all), len(shownHeaders)))
	for _, name := range shownHeaders {
		if values := all[name]; len(values) > 0 {
			kept = append(kept, header{name, l.label(values[0])})
		}
	}
	return kept
}
