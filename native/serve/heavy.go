package serve

import (
	"io"
	"net/http"
	"time"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// queueTimeout is how long a heavy request waits for its turn.
const queueTimeout = 20 * time.Second

// heavyQueues bounds the memory of requests that each take tens of megabytes: a
// menu file or a restore, which is read whole, and a backup, which replays the
// kitchen. A request waits before its body is read, and so holds almost nothing.
// Each channel has an element for each request under way.
type heavyQueues struct{ uploads, backups chan struct{} }

func newHeavyQueues() heavyQueues {
	return heavyQueues{uploads: make(chan struct{}, 1), backups: make(chan struct{}, 2)}
}

// limit returns next, behind the route's queue if it has one.
func (q heavyQueues) limit(route api.Route, next http.Handler) http.Handler {
	var running chan struct{}
	switch {
	case route.Pattern == api.BackupRoute:
		running = q.backups
	case route.BodyLimit > protocol.MaxMessageBytes:
		running = q.uploads
	default:
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case running <- struct{}{}:
			defer func() { <-running }()
			if r.ContentLength <= route.BodyLimit {
				extend(w, max(route.TimeLimit, replyTimeout)) // the wait has used some of its time
			}
			next.ServeHTTP(w, r)
		case <-time.After(queueTimeout):
			// Many clients read no reply until they have sent everything.
			_, _ = io.CopyN(io.Discard, r.Body, route.BodyLimit)
			w.Header().Set("Retry-After", "5")
			api.WriteProblem(w, http.StatusServiceUnavailable, "servidor_ocupado",
				"El servidor está ocupado con otras cartas o respaldos. Nada cambió. Reintenta en unos segundos.")
		case <-r.Context().Done():
		}
	})
}
