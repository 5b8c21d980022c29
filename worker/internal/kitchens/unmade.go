package kitchens

import (
	"context"
	"net/http"
	"strings"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/core/mcp/web"
)

// UnmadeHandler answers for a demo that has not been made, and stores nothing. A
// Worker makes only so many demos an hour, so a request that is refused by the guard,
// names nothing or only checks health must not use one up. Any other request gets
// 421, which tells kitchen.js to count a new demo and send the request to Handler.
//
// Every new demo starts the same, so one sample tells whether a folio or a dish exists.
func (h *Host) UnmadeHandler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.guard(w, r, func() (*kitchen.Kitchen, error) {
			sample, err := h.sample()
			if err != nil {
				return nil, err
			}
			return sample.kitchen, nil
		}, h.tryOnSample)
	})
}

func (h *Host) tryOnSample(w http.ResponseWriter, r *http.Request) {
	route := h.routeOf(r)
	needsKitchen := route != "" && route != web.HealthRoute
	if namesSomething := strings.Contains(route, "{"); needsKitchen && !namesSomething {
		w.WriteHeader(http.StatusMisdirectedRequest)
		return
	}
	sample, err := h.sample()
	if err != nil {
		refuseToOpen(w, r, err)
		return
	}
	if needsKitchen {
		w = onlyNotFound{w}
	}
	sample.routes.ServeHTTP(w, r)
}

// A sample is a new demo in memory, with no room for another record.
type sample struct {
	kitchen *kitchen.Kitchen
	routes  *web.Router
}

func (h *Host) openSample() (*sample, error) {
	if h.configErr != nil {
		return nil, h.configErr
	}
	ctx, store := context.Background(), journal.NewMemory()
	if err := demo.Seed(ctx, store, h.config.clock.Now(), h.config.settings); err != nil {
		return nil, err
	}
	k, err := kitchen.Open(ctx, &demo.Bounded{Store: store}, kitchen.Options{Now: h.config.clock.Now})
	if err != nil {
		return nil, err
	}
	return &sample{k, api.Service(k, h.config.options(Demo)).Router(service.Host{Keys: access.Routes()})}, nil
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
