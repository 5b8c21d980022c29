package rpc

import (
	"context"
	"net/http"

	"github.com/mark3labs/mcp-go/mcp"
)

const (
	// MaxStreams is how many streams a host holds open for one server.
	MaxStreams = 1000

	// MaxStreamURIs is how many resources one stream may follow.
	MaxStreamURIs = 100
)

// A Watcher tells subscriptions whether a server's resources have changed.
type Watcher interface {
	// Followable returns the URIs that can be followed, each once. It first catches up with
	// the store, so that what another process wrote earlier is not announced as a change.
	Followable(ctx context.Context, uris []string) ([]string, error)

	// Fingerprints returns a short text for each URI, which changes when its resource does.
	Fingerprints(ctx context.Context, uris []string) ([]string, error)
}

// Subscriptions is for a host that can hold streams open. It does not know which
// streams are open: their host does.
type Subscriptions struct {
	Watcher Watcher

	// Admit takes one of the host's MaxStreams places for a new stream, or reports that
	// none is free. The host frees the place when the stream ends.
	Admit func(context.Context) bool
}

// listen has mcp-go check and acknowledge a subscription. mcp-go would then
// block until its context ended, so it is given one that has ended already,
// and the result that it returns is kept for the stream's end.
func (e Endpoint) listen(ctx context.Context, m message) Reply {
	start, err := e.startingPosition(ctx, m)
	if err != nil {
		e.Log.Error("subscribing", "error", err)
		return e.refuse(http.StatusOK, m.ID, mcp.INTERNAL_ERROR,
			"El almacén no está disponible, así que no se abrió la suscripción. Reintenta en unos segundos.",
			"The store is not available, so the subscription was not opened. Try again in a few seconds.")
	}
	ended, cancel := context.WithCancel(e.enter(ctx))
	cancel()
	callOf(ended).subscribed = start.URIs
	acknowledgement := make(listener, 1)
	result := e.reply(m, e.server.HandleMessage(e.server.WithContext(ended, acknowledgement), m.raw))
	if len(acknowledgement) == 0 {
		return result
	}
	if len(start.URIs) > 0 && !e.Subscriptions.Admit(ctx) {
		return e.refuse(http.StatusTooManyRequests, m.ID, mcp.INTERNAL_ERROR,
			"Ya hay %d suscripciones abiertas, que es el límite. Cierra alguna, o lee el recurso cuando lo necesites.",
			"There are already %d open subscriptions, which is the limit. Close one, or read the resource when you need it.", MaxStreams)
	}
	start.Result = result.Message
	opening := e.reply(m, <-acknowledgement)
	opening.Stream = &Stream{subscriptions: e.Subscriptions, position: start}
	return opening
}

func (e Endpoint) startingPosition(ctx context.Context, m message) (start position, err error) {
	start.ID = m.ID
	if e.Subscriptions == nil || len(m.Params.Notifications.URIs) == 0 {
		return start, nil
	}
	if start.URIs, err = e.Subscriptions.Watcher.Followable(ctx, m.Params.Notifications.URIs); err != nil {
		return position{}, err
	}
	start.Fingerprints, err = e.Subscriptions.Watcher.Fingerprints(ctx, start.URIs)
	return start, err
}

// narrowSubscription has mcp-go acknowledge only the URIs that will be followed.
func narrowSubscription(ctx context.Context, _ any, request *mcp.SubscriptionsListenRequest) {
	if c := callOf(ctx); c != nil {
		request.Params.Notifications.ResourceSubscriptions = c.subscribed
	}
}

// A listener is the session that mcp-go sends an acknowledgement to. It lasts
// for one request.
type listener chan mcp.JSONRPCNotification

func (listener) Initialize()                                           {}
func (listener) Initialized() bool                                     { return true }
func (listener) SessionID() string                                     { return "" }
func (l listener) NotificationChannel() chan<- mcp.JSONRPCNotification { return l }
