package widget

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

// A request that adds or removes portions carries an Idempotency-Key. A screen
// sends it again unchanged, with that key, until the kitchen gives a definite answer.

// NewKey returns an Idempotency-Key that no other request has.
func NewKey() string { return fmt.Sprintf("%016x%016x", rand.Uint64(), rand.Uint64()) }

// WithKey returns the request with an Idempotency-Key.
func WithKey(r frames.Request, key string) frames.Request {
	r.Headers = r.Headers.With("Idempotency-Key", key)
	return r
}

// ProvesNotDone reports whether an attempt's error shows that the request changed
// nothing. A lost answer or a server's failure does not. Nor does a retry that was
// refused before the kitchen read it, as with a 401: the first attempt may have arrived.
func ProvesNotDone(err error, retry bool) bool {
	status := client.Refusal(err).Status
	if status/100 != 4 {
		return false
	}
	return !retry || slices.Contains([]int{400, 404, 409, 413, 422}, status)
}
