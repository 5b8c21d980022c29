package rpc

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
)

// A Stream is the rest of a reply to subscriptions/listen. The host owns it:
// nothing here waits, so the host decides how long it stays open.
type Stream struct {
	result []byte
}

// End returns the stream's last message, which answers the request that opened it.
func (s *Stream) End() []byte { return s.result }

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
	opening.Stream = &Stream{result: result.Message}
	return opening
}

// A listener is the session that mcp-go sends an acknowledgement to. It lasts
// for one request.
type listener chan mcp.JSONRPCNotification

func (listener) Initialize()                                           {}
func (listener) Initialized() bool                                     { return true }
func (listener) SessionID() string                                     { return "" }
func (l listener) NotificationChannel() chan<- mcp.JSONRPCNotification { return l }
