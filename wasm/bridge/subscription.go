package bridge

// JavaScript holds each subscription open, and keeps its position.

import (
	"context"
	"log/slog"
	"net/http"
	"strings"

	"github.com/tizon-mcp/tizon/core/mcp/rpc"
)

func admitStream(ctx context.Context) bool { return exchangeOf(ctx).in.OpenStreams < rpc.MaxStreams }

// handOver gives a stream that has just been acknowledged to JavaScript, with
// its last event, so that it can be ended well even if Go cannot be asked.
func handOver(_ http.ResponseWriter, r *http.Request, stream *rpc.Stream) {
	var last strings.Builder
	rpc.WriteEvent(&last, stream.End())
	reply := replyOf(r.Context())
	reply.Position, reply.LastEvent = stream.Position(), last.String()
}

// writeDue answers with the events that are due, and the next position.
func writeDue(w http.ResponseWriter, r *http.Request, subscriptions *rpc.Subscriptions, position string) error {
	stream, err := subscriptions.Resume(position)
	if err != nil {
		return err
	}
	due, err := stream.Due(r.Context())
	if err != nil {
		return err
	}
	for _, notification := range due {
		rpc.WriteEvent(w, notification)
	}
	replyOf(r.Context()).Position = stream.Position()
	return nil
}

// withSubscriptions takes from next the requests that continue a stream.
func withSubscriptions(subscriptions *rpc.Subscriptions, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		position := exchangeOf(r.Context()).in.Position
		if position == "" {
			next.ServeHTTP(w, r)
			return
		}
		if err := writeDue(w, r, subscriptions, position); err != nil {
			slog.Error("a subscription failed", "error", err)
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
}
