package serve

import (
	"io"
	"net/http"
	"time"
)

// drainTimeout is how long the rest of an oversized body may take.
const drainTimeout = 2 * time.Second

// drainOversized returns r with a body whose rest is discarded once it passes
// its limit. Many clients read no reply until they have sent everything, and
// would see a broken pipe in place of the refusal.
func drainOversized(w http.ResponseWriter, r *http.Request, limit int64) *http.Request {
	if r.ContentLength >= 0 && r.ContentLength <= limit {
		return r
	}
	body := &drainedBody{ReadCloser: r.Body, left: limit, control: http.NewResponseController(w)}
	if r.ContentLength > limit {
		body.hurry()
	}
	r = r.WithContext(r.Context())
	r.Body = body
	return r
}

type drainedBody struct {
	io.ReadCloser
	left    int64
	control *http.ResponseController
}

func (b *drainedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.left -= int64(n)
	if b.left < 0 && err == nil {
		b.hurry()
		_, _ = io.Copy(io.Discard, b.ReadCloser) // if it fails, the connection closes after the refusal
		err = io.EOF
	}
	return n, err
}

func (b *drainedBody) hurry() {
	_ = b.control.SetReadDeadline(time.Now().Add(drainTimeout)) // else the usual deadline holds
}
