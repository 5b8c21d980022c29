// Package client sends the page's requests to one server. It has three layers, each of
// which embeds the one before: a [Transport] sends HTTP with the token, a [Recorder] logs
// each exchange, and a [Client] speaks MCP in either era.
//
// Methods that reach the server block, so they run inside [platform.Platform.Go].
package client

import (
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
)

// Client is the page's MCP client of one server.
type Client struct {
	*Recorder
	Era frames.Era
	// Understood says that the server has understood an MCP request, so the era is right.
	// Trouble says why the latest got no answer, or why the server has understood none.
	Understood bool
	Trouble    error

	lastID  int
	session *session               // nil until a legacy handshake has ended
	leftEra frames.Era             // the one chosen, while the server has made the client use the other
	tools   map[string]frames.Tool // as listed, for the headers that their calls need
}

// New returns a client with an empty log, whose callbacks do nothing.
func New(p platform.Platform, s Server) *Client {
	c := &Client{Recorder: newRecorder(newTransport(p, s)), Era: frames.Modern, tools: map[string]frames.Tool{}}
	c.onRequest, c.onAbandon = c.answerServer, c.sendCancellation
	return c
}

// Close ends the client's requests, streams, sleeps and session.
func (c *Client) Close() {
	c.endSession()
	c.stop()
}
