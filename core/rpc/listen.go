package rpc

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
)

// The tools never change, so there is nothing to subscribe to. A request for
// subscriptions/listen is acknowledged with an empty filter and ends at once.
// It is the one request that gets two messages back.

func (e *Envelope) listens() bool {
	return string(e.method) == `"subscriptions/listen"` || string(e.method) == `"subscriptions\/listen"`
}

// listen answers a subscription where there is no HTTP stream to answer it on.
func listen(ctx context.Context, request []byte) (messages []mcp.JSONRPCMessage) {
	acknowledged := make(listener, 1)
	response := mcpServer().HandleMessage(mcpServer().WithContext(ctx, acknowledged), request)
	if len(acknowledged) > 0 {
		messages = append(messages, <-acknowledged)
	}
	if response != nil {
		messages = append(messages, response)
	}
	return messages
}

// A listener is the session that mcp-go sends an acknowledgement to. It lasts
// for one request.
type listener chan mcp.JSONRPCNotification

func (listener) Initialize()                                           {}
func (listener) Initialized() bool                                     { return true }
func (listener) SessionID() string                                     { return "" }
func (l listener) NotificationChannel() chan<- mcp.JSONRPCNotification { return l }
