package kitchens

import (
	"cmp"
	"context"
	"encoding/base64"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// These headers pass only between the outer Worker and an object.
const (
	prefixHeader   = "Tizon-Prefix"   // the "/cocinas/ID" that the request's path had, if any
	doorHeader     = "Tizon-Door"     // the object may not be the kitchen that the request is for
	documentHeader = "Tizon-Document" // what fetchHeader asked for, in base64

	fetchHeader = "Tizon-Fetch" // on a reply: fetch this URL, and ask again
	delayHeader = "Tizon-Delay" // on a reply: hold it back for these milliseconds
)

const defaultKitchen = "principal"

// accessFor adds to the Worker's access what one request says of its kitchen.
func (h *Host) accessFor(w http.ResponseWriter, r *http.Request) api.Access {
	a, prefix := h.access, r.Header.Get(prefixHeader)
	// This spares a deployed Worker a list of its own names. DNS rebinding needs a
	// name that the attacker owns, and so cannot cross HTTPS.
	a.AnyHost = r.URL.Scheme == "https" && len(a.Hosts) == 0
	a.Name, a.PublicURL = cmp.Or(strings.TrimPrefix(prefix, "/cocinas/"), defaultKitchen), r.URL.Scheme+"://"+r.URL.Host+prefix
	a.Elsewhere, a.Now = r.Header.Get(doorHeader) != "", h.config.clock.Now
	r.RemoteAddr = r.Header.Get("Cf-Connecting-Ip")

	a.Delay = func(w http.ResponseWriter, _ *http.Request, wait time.Duration) {
		w.Header().Set(delayHeader, strconv.FormatInt(wait.Milliseconds(), 10))
	}
	a.FetchDocument = func(_ context.Context, url string) ([]byte, http.Header, error) {
		if _, fetched := r.Header[documentHeader]; fetched {
			return fetchedDocument(r.Header)
		}
		w.Header().Set(fetchHeader, url)
		return nil, nil, &protocol.Problem{Status: http.StatusServiceUnavailable, Code: "documento_pendiente", Detail: "Falta leer el documento del cliente. Reintenta."}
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
