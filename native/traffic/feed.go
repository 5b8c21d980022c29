package traffic

import (
	"cmp"
	"encoding/json"
	"net/http"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// Feed returns the handler that answers with the exchanges after ?tras=N. Asked
// to wait, it holds the request until there is one, or until stop is closed.
func (l *Log) Feed(stop <-chan struct{}) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		after, ok := protocol.ParseCount(r.URL.Query().Get("tras"), 0)
		if !ok {
			web.WriteProblem(w, r, web.Errorf(http.StatusBadRequest, teach.CodeInvalid,
				"tras debe ser el número del último intercambio visto, o 0.", "tras must be the number of the last exchange seen, or 0."))
			return
		}
		if added := l.whenAfter(after); added != nil {
			select {
			case <-added:
			case <-time.After(web.PreferredWait(r, protocol.MaxTrafficWaitSeconds*time.Second)):
			case <-r.Context().Done():
			case <-stop:
			}
		}
		if caller.IsRevoked(r.Context()) {
			web.WriteProblem(w, r, web.ErrNoCredential)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(l.since(after)) // a caller that left needs no reply
	})
}

// whenAfter returns a channel that the next exchange closes, or nil when the
// reader has something to learn already.
func (l *Log) whenAfter(after int64) <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	if after != l.last {
		return nil
	}
	if l.added == nil {
		l.added = make(chan struct{})
	}
	return l.added
}

func (l *Log) since(after int64) protocol.Traffic {
	l.mu.Lock()
	ring, last := l.ring, l.last
	l.mu.Unlock()

	if after > last { // the reader's number is from before a restart
		after = 0
	}
	first := max(after, last-capacity) + 1
	feed := protocol.Traffic{Epoch: l.epoch, Last: last, Lost: first - 1 - after, Exchanges: []protocol.TrafficExchange{}}
	for n := first; n <= last; n++ {
		e := ring[n%capacity]
		shown, asked := e.TrafficExchange, cmp.Or(e.opening, e)
		shown.Client = cmp.Or(clientName(asked.Request), asked.rememberedName, asked.fallbackName)
		feed.Exchanges = append(feed.Exchanges, shown)
	}
	return feed
}
