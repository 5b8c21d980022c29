package serve

import (
	"io"
	"net/http"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// queueTimeout is how long a heavy request waits in its queue.
const queueTimeout = 20 * time.Second

// heavyQueues bounds the memory of requests that each take tens of megabytes: an
// upload, which is read whole, and a long download, such as a backup. A request waits
// before its body is read, and so holds almost nothing meanwhile.
// Each channel has an element for each request under way.
type heavyQueues struct{ uploads, downloads chan struct{} }

func newHeavyQueues() heavyQueues {
	return heavyQueues{uploads: make(chan struct{}, 1), downloads: make(chan struct{}, 2)}
}

// limit returns next, behind the route's queue if it has one.
func (q heavyQueues) limit(route web.Route, next http.Handler) http.Handler {
	var running chan struct{}
	switch {
	case route.BodyLimit > protocol.MaxMessageBytes:
		running = q.uploads
	case route.TimeLimit > 0 && route.Pattern != web.TrafficRoute: // the feed takes long only because it waits
		running = q.downloads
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
			web.WriteProblem(w, r, web.Errorf(http.StatusServiceUnavailable, "servidor_ocupado",
				"El servidor está ocupado con otros archivos o respaldos. Nada cambió. Reintenta en unos segundos.",
				"The server is busy with other files or backups. Nothing changed. Try again in a few seconds."))
		case <-r.Context().Done():
		}
	})
}
