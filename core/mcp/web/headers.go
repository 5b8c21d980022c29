package web

import (
	"net/http"
	"strconv"
	"strings"
	"time"
)

// PreferredWait returns how long a request asks to be held, by RFC 7240's
// "Prefer: wait=SECONDS", up to limit. It is zero when the request does not ask.
func PreferredWait(r *http.Request, limit time.Duration) time.Duration {
	for preference := range strings.SplitSeq(r.Header.Get("Prefer"), ",") {
		if value, ok := strings.CutPrefix(strings.TrimSpace(preference), "wait="); ok {
			seconds, _ := strconv.ParseUint(value, 10, 16) // the largest for too large a number, and 0 for anything else
			return min(time.Duration(seconds)*time.Second, limit)
		}
	}
	return 0
}

// AcceptsEncoding reports whether Accept-Encoding names a coding, such as "gzip".
func AcceptsEncoding(r *http.Request, coding string) bool {
	for offer := range strings.SplitSeq(strings.Join(r.Header.Values("Accept-Encoding"), ","), ",") {
		if name, isWanted := readOffer(offer); name == coding {
			return isWanted
		}
	}
	return false
}

// readOffer reads one item of an Accept- header, such as "gzip;q=0.5". With q=0 it is not wanted.
func readOffer(offer string) (name string, isWanted bool) {
	name, quality, hasQuality := strings.Cut(strings.ToLower(offer), ";")
	q, err := strconv.ParseFloat(strings.TrimPrefix(strings.TrimSpace(quality), "q="), 64)
	return strings.TrimSpace(name), !hasQuality || err == nil && q > 0
}
