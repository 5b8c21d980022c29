package kitchens

import (
	"context"
	"net/http"
	"strings"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/kitchen"
)

// UnmadeHandler answers for a demo that has not been made, and stores nothing. A
// Worker makes only so many demos an hour, so a request that is refused by the guard,
// names nothing or only checks health must not use one up. Any other request gets
// 421, which tells kitchen.js to count a new demo and send the request to Handler.
//
// Every new demo starts the same, so one sample tells whether a folio or a dish exists.
func (h *Host) UnmadeHandler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		access := h.accessFor(w, r)
		access.Kitchen = h.sample
		api.Guard(access, http.HandlerFunc(h.tryOnSample)).ServeHTTP(w, r)
	})
}

func (h *Host) tryOnSample(w http.ResponseWriter, r *http.Request) {
	route := routeOf(r)
	needsKitchen := route != "" && route != api.HealthRoute
	if namesSomething := strings.Contains(route, "{"); needsKitchen && !namesSomething {
		w.WriteHeader(http.StatusMisdirectedRequest)
		return
	}
	sample, err := h.sample()
	if err != nil {
		refuseToOpen(w, err)
		return
	}
	if needsKitchen {
		w = onlyNotFound{w}
	}
	api.New(sample, api.Options{Demo: true}).ServeHTTP(w, r)
}

// openSample seeds a demo in memory, with no room for another record.
func (h *Host) openSample() (*kitchen.Kitchen, error) {
	if h.configErr != nil {
		return nil, h.configErr
	}
	ctx, journal := context.Background(), kitchen.NewMemoryJournal()
	if err := demo.Seed(ctx, journal, h.config.clock.Now(), h.config.settings); err != nil {
		return nil, err
	}
	return kitchen.Open(ctx, &demo.Bounded{Journal: journal}, kitchen.Options{Now: h.config.clock.Now})
}

// onlyNotFound turns every status but 404 into 421.
type onlyNotFound struct{ http.ResponseWriter }

func (w onlyNotFound) WriteHeader(status int) {
	if status != http.StatusNotFound {
		status = http.StatusMisdirectedRequest
	}
	w.ResponseWriter.WriteHeader(status)
}

// Write covers a handler that sets no status. After one that did, a second is ignored.
func (w onlyNotFound) Write(p []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	return w.ResponseWriter.Write(p)
}
