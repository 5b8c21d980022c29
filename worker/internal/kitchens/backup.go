package kitchens

import (
	"math"
	"net/http"
	"net/url"
	"strconv"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/wasm/bridge"
)

const (
	pageRecords = 1000
	pageBytes   = 1 << 20
)

// pageBackups has next answer GET /api/diario a page at a time, so that a
// backup of any length takes little memory. The backup ends where the journal
// did when its first page was asked for.
func (h *Host) pageBackups(k *kitchen.Kitchen, store Store, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if h.routeOf(r) == api.BackupRoute {
			if err := narrowToPage(r, k.Journal.Version(), store); err != nil {
				refuseToOpen(w, r, err)
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}

// narrowToPage leaves alone a request that fits in one page, and one whose
// malformed range the handler will refuse.
func narrowToPage(r *http.Request, last int64, store Store) error {
	query := r.URL.Query()
	after, afterOK := protocol.ParseCount(query.Get("tras"), 0)
	limit, limitOK := protocol.ParseCount(query.Get("limite"), math.MaxInt64)
	wanted := min(limit, last-after)
	if !afterOK || !limitOK || wanted <= 1 {
		return nil
	}
	sizes, err := store.Sizes(after, int(min(wanted, pageRecords)))
	if err != nil {
		return err
	}
	if n := fitting(sizes); n < wanted {
		rest := *r.URL
		r.URL.RawQuery, rest.RawQuery = withRange(query, after, n), withRange(query, after+n, wanted-n)
		bridge.Continue(r.Context(), rest.String())
	}
	return nil
}

// fitting returns how many records make a page, which is at least one.
func fitting(sizes []int64) int64 {
	var n, total int64
	for _, size := range sizes {
		total += size
		if total > pageBytes {
			break
		}
		n++
	}
	return max(n, 1)
}

// withRange asks for a range, and keeps the rest of the query, such as its language.
func withRange(query url.Values, after, limit int64) string {
	query.Set("tras", strconv.FormatInt(after, 10))
	query.Set("limite", strconv.FormatInt(limit, 10))
	return query.Encode()
}
