package serve

import (
	"bytes"
	"context"
	"net/http"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/core/mcp/rpc"
)

const (
	// keepAlive is how long a stream is silent before a comment is due, which
	// keeps proxies from closing it and finds out a client that has vanished.
	keepAlive = 15 * time.Second

	// lastWriteTimeout is how long a stopping server waits for a listener to read.
	lastWriteTimeout = time.Second
)

// listen sends a stream's notifications until its client leaves or stops reading.
// If the client's key is revoked, or the server is stopping, it ends the stream
// properly: it answers the request that opened it.
func (s *Server) listen(serving context.Context, w http.ResponseWriter, r *http.Request, stream *rpc.Stream) {
	defer s.Holder.Release()
	ctx, cancel := endingWith(r.Context(), serving)
	defer cancel()

	var wroteAt time.Time
	send := func(text []byte) {
		wroteAt = time.Now()
		if flush(serving, w, text) != nil {
			cancel()
		}
	}
	send(nil) // the acknowledgement, which has been written
	s.Holder.Follow(ctx, keepAlive, func() error {
		due, err := stream.Due(ctx)
		switch {
		case caller.IsRevoked(ctx):
			send(events(stream.End()))
			cancel()
		case len(due) > 0:
			send(events(due...))
		case time.Since(wroteAt) >= keepAlive:
			send([]byte(":\n\n"))
		}
		return err
	})
	if serving.Err() != nil {
		send(events(stream.End()))
	}
}

func events(messages ...[]byte) []byte {
	var text bytes.Buffer
	for _, message := range messages {
		rpc.WriteEvent(&text, message)
	}
	return text.Bytes()
}

// flush gives each write the time that a whole reply has, and far less once
// serving has ended. If a deadline cannot be moved, the last one holds.
func flush(serving context.Context, w http.ResponseWriter, text []byte) error {
	control := http.NewResponseController(w)
	_ = control.SetWriteDeadline(time.Now().Add(replyTimeout))
	defer context.AfterFunc(serving, func() { _ = control.SetWriteDeadline(time.Now().Add(lastWriteTimeout)) })()
	if _, err := w.Write(text); err != nil {
		return err
	}
	return control.Flush()
}

// endingWith returns a context that also ends when other does.
func endingWith(ctx, other context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(other, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}
