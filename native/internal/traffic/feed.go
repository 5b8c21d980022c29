package traffic

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"github.com/tizon-mcp/tizon/core/api"
)

// MaxWait is the longest that the feed holds a request. A page holds the board
// too, and the two together stay within 5,000 requests on an idle day.
const MaxWait = time.Minute

type feedJSON struct {
	Epoch     string         `json:"epoca"`
	Last      int64          `json:"ultimo"`
	Lost      int64          `json:"perdidos"`
	Exchanges []exchangeJSON `json:"intercambios"`
}

type exchangeJSON struct {
	Number      int64             `json:"n"`
	Transport   string            `json:"transporte"`
	Client      string            `json:"cliente"`
	Started     time.Time         `json:"inicio"`
	Millis      float64           `json:"ms"`
	Request     string            `json:"peticion"`
	Reply       string            `json:"respuesta"`
	Clipped     bool              `json:"recortado"`
	Status      int               `json:"estado,omitempty"`
	RequestHead map[string]string `json:"cabeceras_peticion"`
	ReplyHead   map[string]string `json:"cabeceras_respuesta"`
	Before      int64             `json:"version_antes"`
	After       int64             `json:"version_despues"`
	Probe       string            `json:"sonda"`
}

// Feed returns the handler that answers with the exchanges after ?tras=N. Asked
// to wait, it holds the request until there is one, or until stop is closed.
func (l *Log) Feed(stop <-chan struct{}) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		after, err := strconv.ParseInt(cmp.Or(r.URL.Query().Get("tras"), "0"), 10, 64)
		if err != nil || after < 0 {
			api.WriteProblem(w, http.StatusBadRequest, "dato_invalido", "tras debe ser el número del último intercambio visto, o 0.")
			return
		}
		if added := l.whenAfter(after); added != nil {
			select {
			case <-added:
			case <-time.After(api.PreferredWait(r, MaxWait)):
			case <-r.Context().Done():
			case <-stop:
			}
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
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

func (l *Log) since(after int64) feedJSON {
	l.mu.Lock()
	ring, last := l.ring, l.last
	l.mu.Unlock()

	if after > last { // the reader's number is from before a restart
		after = 0
	}
	first := max(after, last-capacity) + 1
	feed := feedJSON{Epoch: l.epoch, Last: last, Lost: first - 1 - after, Exchanges: []exchangeJSON{}}
	for n := first; n <= last; n++ {
		e := ring[n%capacity]
		feed.Exchanges = append(feed.Exchanges, exchangeJSON{
			Number: e.number, Transport: e.transport, Client: cmp.Or(clientName(e.request), e.introducedItself, e.fallbackName),
			Started: e.started.UTC(), Millis: float64(e.took.Microseconds()) / 1000,
			Request: e.request, Reply: e.reply, Clipped: e.clipped,
			Status: e.status, RequestHead: asMap(e.requestHead), ReplyHead: asMap(e.replyHead),
			Before: e.before, After: e.after, Probe: e.probe,
		})
	}
	return feed
}

func asMap(headers []header) map[string]string {
	m := make(map[string]string, len(headers))
	for _, h := range headers {
		m[h.name] = h.value
	}
	return m
}
