package rpc

import (
	"context"
	"fmt"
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
	fingerprints map[string]func() (string, error) // of that view, by URI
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
	if v != nil && s.kitchen.IsLatest(v) {
		return v, nil
	}
	return s.kitchen.View(ctx)
}

// look returns what some resources are like in a view.
func (s *Subscriptions) look(ctx context.Context, v *kitchen.View, uris []string) ([]string, error) {
	fingerprints := make([]string, len(uris))
	for i, uri := range uris {
		fingerprint, err := s.sharedFingerprint(ctx, v, uri)()
		if err != nil {
			s.mu.Lock()
			delete(s.fingerprints, uri) // so that the next caller tries again
			s.mu.Unlock()
			return nil, err
		}
		fingerprints[i] = fingerprint
	}
	return fingerprints, nil
}

// sharedFingerprint returns a resources.Fingerprint that runs once for all the
// streams that ask, until the kitchen changes.
func (s *Subscriptions) sharedFingerprint(ctx context.Context, v *kitchen.View, uri string) func() (string, error) {
	const mostRemembered = 10_000 // clients may name any number of folios
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.view == nil || !sameMoment(s.view, v) || len(s.fingerprints) > mostRemembered {
		s.view, s.fingerprints = v, map[string]func() (string, error){}
	}
	if s.fingerprints[uri] == nil {
		s.fingerprints[uri] = sync.OnceValues(func() (string, error) { return resources.Fingerprint(context.WithoutCancel(ctx), s.kitchen, v, uri) })
	}
	return s.fingerprints[uri]
}

// sameMoment includes the shift, which decides what "hoy" and "ayer" name.
func sameMoment(a, b *kitchen.View) bool {
	return a.Version == b.Version && a.Digest == b.Digest && a.Shift.Date == b.Shift.Date
}

// listen has mcp-go check and acknowledge a subscription. mcp-go would then
// block until its context ended, so it is given one that has ended already,
// and the result that it returns is kept for the stream's end.
func (e Endpoint) listen(ctx context.Context, m message) Reply {
	start, err := e.startingPosition(ctx, m)
	if err != nil {
		e.Log.Error("subscribing", "error", err)
		return refuse(http.StatusOK, m.ID, mcp.INTERNAL_ERROR, kitchen.Explain(err))
	}
	ended, cancel := context.WithCancel(e.enter(ctx))
	cancel()
	callOf(ended).subscribed = start.URIs
	acknowledgement := make(listener, 1)
	result := e.reply(m, mcpServer().HandleMessage(mcpServer().WithContext(ended, acknowledgement), m.raw))
	if len(acknowledgement) == 0 {
		return result
	}
	if len(start.URIs) > 0 && !e.Subscriptions.admit(ctx) {
		return refuse(http.StatusTooManyRequests, m.ID, mcp.INTERNAL_ERROR,
			fmt.Sprintf("Esta cocina ya tiene %d suscripciones abiertas, que es el límite. Cierra alguna, o lee el recurso cuando lo necesites.", MaxStreams))
	}
	start.Result = result.Message
	opening := e.reply(m, <-acknowledgement)
	opening.Stream = &Stream{subscriptions: e.Subscriptions, position: start}
	return opening
}

// startingPosition keeps the URIs that can be followed, each once. It reads the
// store, so that an earlier write by another process is no news.
func (e Endpoint) startingPosition(ctx context.Context, m message) (position, error) {
	start := position{ID: m.ID}
	if e.Subscriptions == nil || len(m.Params.Notifications.URIs) == 0 {
		return start, nil
	}
	v, err := e.Kitchen.View(ctx)
	if err != nil {
		return position{}, err
	}
	for _, uri := range m.Params.Notifications.URIs {
		if resources.CanWatch(v, uri) && !slices.Contains(start.URIs, uri) {
			start.URIs = append(start.URIs, uri)
		}
	}
	start.Fingerprints, err = e.Subscriptions.look(ctx, v, start.URIs)
	if err != nil {
		return position{}, err
	}
	return start, nil
}

// narrowSubscription has mcp-go acknowledge only the URIs that will be followed.
func narrowSubscription(ctx context.Context, _ any, request *mcp.SubscriptionsListenRequest) {
	request.Params.Notifications.ResourceSubscriptions = callOf(ctx).subscribed
}

// A listener is the session that mcp-go sends an acknowledgement to. It lasts
// for one request.
type listener chan mcp.JSONRPCNotification

func (listener) Initialize()                                           {}
func (listener) Initialized() bool                                     { return true }
func (listener) SessionID() string                                     { return "" }
func (l listener) NotificationChannel() chan<- mcp.JSONRPCNotification { return l }
