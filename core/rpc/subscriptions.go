package rpc

import (
	"context"
	"net/http"
	"slices"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/core/internal/resources"
	"github.com/tizon-mcp/tizon/core/kitchen"
)

const (
	// MaxStreams is how many streams a host holds open for one kitchen.
	MaxStreams = 1000

	// MaxStreamURIs is how many resources one stream may follow.
	MaxStreamURIs = 100
)

// Subscriptions is what the streams of one kitchen share, so that a change is
// examined once however many hear of it. It does not know which streams are
// open: their host does.
type Subscriptions struct {
	kitchen *kitchen.Kitchen
	admit   func(context.Context) bool

	mu           sync.Mutex
	view         *kitchen.View
	fingerprints map[string]string // of that view, by URI
}

// NewSubscriptions is for a host that can hold streams open. Before each stream
// that has something to follow, admit takes one of the host's MaxStreams places,
// or reports that none is free. The host frees the place when the stream ends.
func NewSubscriptions(k *kitchen.Kitchen, admit func(context.Context) bool) *Subscriptions {
	return &Subscriptions{kitchen: k, admit: admit}
}

// latest returns the kitchen at the last version that this process has seen.
func (s *Subscriptions) latest(ctx context.Context) (*kitchen.View, error) {
	s.mu.Lock()
	v := s.view
	s.mu.Unlock()
	if v != nil && v.Version == s.kitchen.Version() {
		return v, nil
	}
	return s.kitchen.View(ctx)
}

// fingerprint is resources.Fingerprint, remembered until the kitchen changes.
func (s *Subscriptions) fingerprint(v *kitchen.View, uri string) string {
	const mostRemembered = MaxStreams * 10 // clients may name any number of folios
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.view == nil || s.view.Version != v.Version || s.view.Digest != v.Digest || len(s.fingerprints) > mostRemembered {
		s.view, s.fingerprints = v, map[string]string{}
	}
	if s.fingerprints[uri] == "" {
		s.fingerprints[uri] = resources.Fingerprint(v, uri)
	}
	return s.fingerprints[uri]
}

// listen has mcp-go check and acknowledge a subscription. mcp-go would then
// block until its context ended, so it is given one that has ended already,
// and the result that it returns is kept for the stream's end.
func (e Endpoint) listen(ctx context.Context, m message) Reply {
	ended, cancel := context.WithCancel(e.enter(ctx))
	cancel()
	acknowledgement := make(listener, 1)
	result := e.reply(m, mcpServer().HandleMessage(mcpServer().WithContext(ended, acknowledgement), m.raw))
	if len(acknowledgement) == 0 {
		return result
	}
	opening := e.reply(m, <-acknowledgement)
	opening.Stream = &Stream{subscriptions: e.Subscriptions, position: position{ID: m.ID, Result: result.Message}}
	uris := callOf(ended).subscribed
	if len(uris) == 0 {
		return opening
	}

	// The store is read, so that an earlier write by another process is no news.
	v, err := e.Kitchen.View(ctx)
	if err != nil {
		e.Log.Error("subscribing", "error", err)
		return refuse(http.StatusOK, m.ID, mcp.INTERNAL_ERROR, kitchen.Explain(err))
	}
	if !e.Subscriptions.admit(ctx) {
		full := problemf(mcp.INTERNAL_ERROR, "Esta cocina ya tiene %d suscripciones abiertas, que es el límite. Cierra alguna, o lee el recurso cuando lo necesites.", MaxStreams)
		return Reply{Status: http.StatusTooManyRequests, Message: errorMessage(m.ID, *full)}
	}
	for _, uri := range uris {
		opening.Stream.position.Seen = append(opening.Stream.position.Seen, seen{uri, e.Subscriptions.fingerprint(v, uri)})
	}
	return opening
}

// narrowSubscription leaves in a request only the URIs that will be followed,
// each once. mcp-go acknowledges what is left, which tells the client.
func narrowSubscription(ctx context.Context, _ any, request *mcp.SubscriptionsListenRequest) {
	c, filter := callOf(ctx), &request.Params.Notifications
	for _, uri := range filter.ResourceSubscriptions {
		if c.Subscriptions != nil && resources.CanWatch(uri) && !slices.Contains(c.subscribed, uri) {
			c.subscribed = append(c.subscribed, uri)
		}
	}
	filter.ResourceSubscriptions = c.subscribed
}

// A listener is the session that mcp-go sends an acknowledgement to. It lasts
// for one request.
type listener chan mcp.JSONRPCNotification

func (listener) Initialize()                                           {}
func (listener) Initialized() bool                                     { return true }
func (listener) SessionID() string                                     { return "" }
func (l listener) NotificationChannel() chan<- mcp.JSONRPCNotification { return l }
