package api

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/wire"
)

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
		if IsRevoked(r.Context()) {
			return errNoCredential
		}
	}

	tag := etag(v)
	w.Header().Set("ETag", "W/"+tag)
	w.Header().Add("Vary", "Accept-Encoding, "+wire.KnownHeader)
	if seen == "*" || strings.Contains(seen, tag) {
		w.WriteHeader(http.StatusNotModified)
		return nil
	}
	gzipped := h.options.Gzip != nil && AcceptsEncoding(r.Request, "gzip")
	body, digests, err := h.boards.get(v, r.Header.Get(wire.KnownHeader), gzipped)
	if err != nil {
		return err
	}
	w.Header().Set(wire.KnownHeader, digests)
	if gzipped {
		w.Header().Set("Content-Encoding", "gzip")
	}
	writeEncoded(w, http.StatusOK, body)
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

// AcceptsEncoding reports whether Accept-Encoding names coding with a weight above zero.
func AcceptsEncoding(r *http.Request, coding string) bool {
	offers := strings.ToLower(strings.Join(r.Header.Values("Accept-Encoding"), ","))
	for offer := range strings.SplitSeq(offers, ",") {
		name, weight, weighted := strings.Cut(offer, ";")
		if strings.TrimSpace(name) == coding {
			q, err := strconv.ParseFloat(strings.TrimPrefix(strings.TrimSpace(weight), "q="), 64)
			return !weighted || (err == nil && q > 0)
		}
	}
	return false
}
