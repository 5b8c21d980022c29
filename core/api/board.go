package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/internal/present"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// An encodedBoard is kept so that a change is encoded once, however many
// screens it wakes. It is good for the rest of its second, since it tells the time.
type encodedBoard struct {
	etag   string
	second int64
	body   []byte
}

func (h *handler) getBoard(w http.ResponseWriter, r request) error {
	v, err := h.kitchen.View(r.Context())
	if err != nil {
		return err
	}
	seen := r.Header.Get("If-None-Match")
	wait := PreferredWait(r.Request, wire.MaxBoardWaitSeconds*time.Second)
	if wait > 0 && h.options.Hold != nil && strings.Contains(seen, revision(v)) {
		h.options.Hold(r.Context(), v.Version, wait)
		v, err = h.kitchen.View(r.Context())
		if err != nil {
			return err
		}
	}

	tag := etag(v)
	w.Header().Set("ETag", "W/"+tag)
	if seen == "*" || strings.Contains(seen, tag) {
		w.WriteHeader(http.StatusNotModified)
		return nil
	}
	board := h.board.Load()
	if board == nil || board.etag != tag || board.second != v.Now.Unix() {
		shown := present.Board(v)
		shown.Demo, shown.Frozen = h.options.Demo, h.options.Frozen
		body, err := json.Marshal(shown)
		if err != nil {
			return err
		}
		board = &encodedBoard{tag, v.Now.Unix(), append(body, '\n')}
		h.board.Store(board)
	}
	writeEncoded(w, http.StatusOK, board.body)
	return nil
}

// revision is the start of an ETag: the part that only the journal moves.
func revision(v *kitchen.View) string { return fmt.Sprintf(`"%d-%x-`, v.Version, v.Digest) }

// etag follows the revision with all that the clock changes, except "ahora"
// itself; that is why it is weak. Minutes and the count of late tickets and
// parts only increase, so their sum changes whenever one of them does.
func etag(v *kitchen.View) string {
	ticks := v.Late()
	for _, t := range v.Open {
		ticks += t.MinutesWaited(v.Now)
		for _, part := range t.Parts() {
			if part.IsLate(v.Now) {
				ticks++
			}
		}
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
