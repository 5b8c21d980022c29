package worker

import (
	"context"
	"encoding/base64"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/core/mcp/web"
)

// These headers pass only between the outer Worker and an object.
const (
	prefixHeader   = "Tizon-Prefix"   // the part of the request's path that named its object, if any
	checkHeader    = "Tizon-Check"    // only check the caller: the request may be for another object
	documentHeader = "Tizon-Document" // what fetchHeader asked for, in base64

	fetchHeader = "Tizon-Fetch" // on a reply: fetch this URL, and ask again
	delayHeader = "Tizon-Delay" // on a reply: hold it back for these milliseconds
)

// ReadAccess reads from a Worker's variables who may call it.
func ReadAccess(getenv func(string) string) access.Config {
	list := func(name string) []string { return strings.Fields(strings.ReplaceAll(getenv(name), ",", " ")) }
	return access.Config{
		Token: strings.TrimSpace(getenv("TIZON_TOKEN")), Origins: list("TIZON_ORIGINS"), Hosts: list("TIZON_HOSTS"),
		Throttle: new(access.Throttle),
	}
}

// Prefix returns the part of a request's path that named its object, such as "/shops/north".
// The outer Worker has taken it off the path. It is empty if the address named no object.
func Prefix(r *http.Request) string { return r.Header.Get(prefixHeader) }

// AccessFor adds to a Worker's access what only one request can say. A Durable Object cannot
// wait or fetch while Go runs, so the reply's headers ask the outer Worker to do those.
func AccessFor(a access.Config, w http.ResponseWriter, r *http.Request) access.Config {
	// This spares a deployed Worker a list of its own names. DNS rebinding needs a
	// name that the attacker owns, and so cannot cross HTTPS.
	a.AnyHost = r.URL.Scheme == "https" && len(a.Hosts) == 0
	a.PublicURL = r.URL.Scheme + "://" + r.URL.Host + Prefix(r)
	a.Elsewhere = r.Header.Get(checkHeader) != ""
	r.RemoteAddr = r.Header.Get("Cf-Connecting-Ip")

	a.Delay = func(w http.ResponseWriter, _ *http.Request, wait time.Duration) {
		w.Header().Set(delayHeader, strconv.FormatInt(wait.Milliseconds(), 10))
	}
	a.FetchDocument = func(_ context.Context, url string) ([]byte, http.Header, error) {
		if _, fetched := r.Header[documentHeader]; fetched {
			return fetchedDocument(r.Header)
		}
		w.Header().Set(fetchHeader, url)
		return nil, nil, web.Errorf(http.StatusServiceUnavailable, "documento_pendiente",
			"Falta leer el documento del cliente. Reintenta.", "The client's document has not been read yet. Try again.")
	}
	return a
}

// fetchedDocument reads the document that the outer Worker put in a request's headers.
// The document's own headers are there too: its Age as Tizon-Document-Age.
func fetchedDocument(carried http.Header) ([]byte, http.Header, error) {
	own := http.Header{}
	for _, name := range []string{"Cache-Control", "Expires", "Date", "Age"} {
		if value := carried.Get(documentHeader + "-" + name); value != "" {
			own.Set(name, value)
		}
	}
	document, err := base64.StdEncoding.DecodeString(carried.Get(documentHeader))
	return document, own, err
}
