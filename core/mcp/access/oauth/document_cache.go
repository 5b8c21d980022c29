package oauth

import (
	"maps"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	maxDocuments = 100 // any stranger can have one cached

	// A document whose headers say nothing is kept for as long as one consent may take.
	defaultDocumentLifetime = 5 * time.Minute
	maxDocumentLifetime     = 24 * time.Hour
)

// A DocumentCache keeps the clients whose metadata documents were fetched and found
// valid, for as long as their headers allow. The zero value is ready to use.
type DocumentCache struct {
	mu    sync.Mutex
	byURL map[string]cachedDocument
}

type cachedDocument struct {
	client      client
	freshUntil  time.Time // it is used without fetching until then
	usableUntil time.Time // and until then, if fetching fails
}

// get returns the zero value, which is never fresh or usable, for a URL that it lacks.
func (c *DocumentCache) get(url string) cachedDocument {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.byURL[url]
}

func (c *DocumentCache) forget(url string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.byURL, url)
}

// put keeps nothing new while the cache is full, so a stranger cannot push a client out.
func (c *DocumentCache) put(url string, published client, header http.Header, now time.Time) {
	fresh, usable := lifetimes(header, now)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byURL == nil {
		c.byURL = map[string]cachedDocument{}
	}
	maps.DeleteFunc(c.byURL, func(_ string, old cachedDocument) bool { return !now.Before(old.usableUntil) })
	if usable > 0 && len(c.byURL) < maxDocuments {
		c.byURL[url] = cachedDocument{published, now.Add(fresh), now.Add(usable)}
	}
}

// lifetimes says for how long a reply is fresh (RFC 9111), and for how long it may
// stand in for a fetch that fails (stale-if-error, in RFC 5861).
func lifetimes(header http.Header, now time.Time) (fresh, usable time.Duration) {
	directives := map[string]string{}
	for directive := range strings.SplitSeq(strings.ToLower(strings.Join(header.Values("Cache-Control"), ",")), ",") {
		name, value, _ := strings.Cut(strings.TrimSpace(directive), "=")
		directives[name] = strings.Trim(value, `"`)
	}
	has := func(name string) bool { _, ok := directives[name]; return ok }
	switch {
	case has("no-store") || has("no-cache"):
		return 0, 0
	case has("max-age"):
		fresh = seconds(directives["max-age"])
	case header.Get("Expires") != "":
		expires, _ := http.ParseTime(header.Get("Expires")) // a bad date counts as past
		if sent, err := http.ParseTime(header.Get("Date")); err == nil {
			now = sent
		}
		fresh = max(0, expires.Sub(now))
	default:
		fresh = defaultDocumentLifetime
	}
	fresh = min(fresh-seconds(header.Get("Age")), maxDocumentLifetime)
	if has("must-revalidate") {
		return fresh, fresh
	}
	return fresh, min(fresh+seconds(directives["stale-if-error"]), maxDocumentLifetime)
}

// seconds reads a count of seconds. What is not one counts as none, and too large a one as the largest.
func seconds(text string) time.Duration {
	n, _ := strconv.ParseUint(text, 10, 31)
	return time.Duration(n) * time.Second //nolint:gosec // it has 31 bits
}
