package api

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func (h *handler) getBoard(w http.ResponseWriter, r *http.Request) error {
	v, err := h.kitchen.View(r.Context())
	if err != nil {
		return err
	}
	seen := r.Header.Get("If-None-Match")
	wait := web.PreferredWait(r, wire.MaxBoardWaitSeconds*time.Second)
	if wait > 0 && h.host.Hold != nil && strings.Contains(seen, revision(v)) {
		h.host.Hold(r.Context(), v.Version, wait)
		v, err = h.kitchen.View(r.Context())
		if err != nil {
			return err
		}
		if caller.IsRevoked(r.Context()) {
			return web.ErrNoCredential
		}
	}

	tag := etag(v)
	w.Header().Set("ETag", "W/"+tag)
	w.Header().Add("Vary", "Accept-Encoding, "+wire.KnownHeader)
	if seen == "*" || strings.Contains(seen, tag) {
		w.WriteHeader(http.StatusNotModified)
		return nil
	}
	gzipped := h.host.Gzip != nil && web.AcceptsEncoding(r, "gzip")
	body, digests, err := h.boards.get(v, r.Header.Get(wire.KnownHeader), gzipped)
	if err != nil {
		return err
	}
	w.Header().Set(wire.KnownHeader, digests)
	if gzipped {
		w.Header().Set("Content-Encoding", "gzip")
	}
	web.WriteEncoded(w, http.StatusOK, body)
	return nil
}

// revision is the start of a board's ETag. It changes with each record in the journal, and
// not with the clock, so a request whose ETag starts with it has no change to see yet.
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
