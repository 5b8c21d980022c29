package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

// maxBoardWait stays under the 30 s at which proxies commonly give up.
const maxBoardWait = 25 * time.Second

// boardJSON is the board without "version" and "ahora", which go before it.
type boardJSON struct {
	Demo       bool           `json:"demo"`
	Frozen     bool           `json:"reloj_fijo,omitempty"`
	Settings   settingsJSON   `json:"ajustes"`
	Shift      shiftJSON      `json:"turno"`
	Stations   []string       `json:"estaciones"`
	Open       []ticketJSON   `json:"comandas"`
	Recent     []ticketJSON   `json:"recientes"`
	Dishes     []dishJSON     `json:"carta"`
	Categories []categoryJSON `json:"categorias"`
	Summary    summaryJSON    `json:"resumen"`
}

// A renderedBoard is kept so that a change is encoded once, however many
// screens it wakes.
type renderedBoard struct {
	etag string
	body []byte
}

func (h *handler) getBoard(w http.ResponseWriter, r *http.Request) error {
	v, err := h.kitchen.View(r.Context())
	if err != nil {
		return err
	}
	seen := r.Header.Get("If-None-Match")
	if wait := PreferredWait(r, maxBoardWait); wait > 0 && h.options.Hold != nil && strings.Contains(seen, revision(v)) {
		h.options.Hold(r.Context(), v.Version, wait)
		if v, err = h.kitchen.View(r.Context()); err != nil {
			return err
		}
	}

	tag := etag(v)
	w.Header().Set("ETag", "W/"+tag)
	if seen == "*" || strings.Contains(seen, tag) {
		w.WriteHeader(http.StatusNotModified)
		return nil
	}
	body, err := h.render(v, tag)
	if err != nil {
		return err
	}
	start := fmt.Appendf(nil, `{"version":%d,"ahora":"%s",`, v.Version, v.Now.Format(time.RFC3339Nano))
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(start)+len(body)))
	if _, err := w.Write(start); err == nil {
		_, _ = w.Write(body) // a caller that left needs no reply
	}
	return nil
}

// render returns the board's JSON from just after its opening brace.
func (h *handler) render(v *kitchen.View, tag string) ([]byte, error) {
	if last := h.board.Load(); last != nil && last.etag == tag {
		return last.body, nil
	}
	ticket := func(t *kitchen.Ticket) ticketJSON { return wireTicket(t, v.Now) }
	body, err := json.Marshal(boardJSON{
		Demo: h.options.Demo, Frozen: h.options.Frozen,
		Settings: settingsJSON(v.Settings), Shift: shiftJSON{v.Shift.Start.UTC(), v.Shift.End.UTC()},
		Stations: v.Stations(), Open: each(v.Open, ticket), Recent: each(v.Recent, ticket),
		Dishes: each(v.Dishes, wireDish), Categories: each(v.Categories, wireCategory),
		Summary: wireSummary(v),
	})
	if err != nil {
		return nil, err
	}
	body = append(body[1:], '\n')
	h.board.Store(&renderedBoard{tag, body})
	return body, nil
}

// revision is the start of an ETag: the part that only the journal moves.
func revision(v *kitchen.View) string { return fmt.Sprintf(`"%d-%x-`, v.Version, v.Digest) }

// etag follows the revision with all that the clock moves, but for "ahora"
// itself; that is why it is weak. Waits only grow, so their sum tells.
func etag(v *kitchen.View) string {
	ticks := v.Late()
	for _, t := range v.Open {
		ticks += t.MinutesWaited(v.Now)
	}
	return fmt.Sprintf(`%s%x-%x"`, revision(v), v.Shift.Start.Unix()/60, ticks)
}

// PreferredWait returns how long a request asks to be held, by RFC 7240's
// "Prefer: wait=SECONDS", up to limit. It is zero when the request does not ask.
func PreferredWait(r *http.Request, limit time.Duration) time.Duration {
	for preference := range strings.SplitSeq(r.Header.Get("Prefer"), ",") {
		if value, ok := strings.CutPrefix(strings.TrimSpace(preference), "wait="); ok {
			seconds, _ := strconv.ParseUint(value, 10, 16) // saturates, and is 0 for anything else
			return min(time.Duration(seconds)*time.Second, limit)
		}
	}
	return 0
}
