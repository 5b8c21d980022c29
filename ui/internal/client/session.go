package client

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// initialized is the method that ends the legacy handshake.
const initialized = "notifications/initialized"

// legacyVersions are those that a server may answer the handshake with. What the
// page sends is the same in all of them.
var legacyVersions = []string{string(frames.Legacy), "2025-06-18", "2025-03-26", "2024-11-05"}

// session is what a legacy handshake agreed.
type session struct {
	version string
	id      string // empty if the server keeps no session
}

// stamp returns r with the headers that every request after the handshake carries.
func (s *session) stamp(r frames.Request) frames.Request {
	r.Headers = r.Headers.With(frames.VersionHeader, s.version)
	if s.id != "" {
		r.Headers = r.Headers.With(frames.SessionHeader, s.id)
	}
	return r
}

// SetEra changes the protocol version. The legacy one starts with a handshake.
func (c *Client) SetEra(era frames.Era) {
	c.endSession()
	c.Era, c.leftEra = era, ""
}

// ResumeEra takes up the era of the last MCP request in the log, and its handshake if the
// log has one. It is for after a replay, whose requests the client did not build.
func (c *Client) ResumeEra() {
	for _, e := range c.Log.Exchanges {
		switch version := e.Request.Headers.Get(frames.VersionHeader); {
		case e.Method == frames.Listen: // it is modern whichever era is selected
		case version == string(frames.Modern):
			c.SetEra(frames.Modern)
		case e.Method == initialized && slices.Contains(legacyVersions, version):
			c.Era, c.session = frames.Legacy, &session{version: version}
		case slices.Contains(legacyVersions, version):
			c.Era = frames.Legacy
		}
	}
}

// ChosenEra is the era that was last set, even if this server made the client change.
func (c *Client) ChosenEra() frames.Era { return cmp.Or(c.leftEra, c.Era) }

// ProtocolVersion is the version in use: the era's own, or an older one that the
// server chose in the handshake.
func (c *Client) ProtocolVersion() string {
	if c.session != nil {
		return c.session.version
	}
	return string(c.Era)
}

// greet runs the handshake, unless the era has none or it has been run. It returns
// an exchange only if that failed.
func (c *Client) greet() *frames.Exchange {
	if c.Era != frames.Legacy || c.session != nil {
		return nil
	}
	defer c.lock()()
	if c.Era != frames.Legacy || c.session != nil { // another call got there first
		return nil
	}
	hello, response := c.exchange(frames.Legacy.Call(c.NextID(), "initialize", frames.InitializeParams()), nil)
	if hello.Answer.Outcome != frames.Succeeded {
		return hello
	}
	var result struct {
		Version string `json:"protocolVersion"`
	}
	_ = json.Unmarshal(hello.Answer.Result, &result) // without one, ours stands
	s := &session{cmp.Or(result.Version, string(frames.Legacy)), response.Headers.Get(frames.SessionHeader)}
	if !slices.Contains(legacyVersions, s.version) {
		hello.Answer.Outcome, hello.Answer.Text = frames.Rejected, text.F(
			"El servidor eligió la versión %q del protocolo, que esta página no habla.",
			"The server chose version %q of the protocol, which this page does not speak.", protocol.Clip(s.version, 40))
		return hello
	}
	c.exchange(s.stamp(frames.Legacy.Call(0, initialized, nil)), nil)
	if c.Era == frames.Legacy {
		c.session = s
	}
	return nil
}

// endSession forgets the handshake, and tells a server that keeps a session that it
// may drop it. Nothing depends on the answer.
func (c *Client) endSession() {
	s := c.session
	c.session = nil
	if s == nil || s.id == "" {
		return
	}
	r := c.authorize(s.stamp(frames.Request{Method: "DELETE", Path: frames.MCPPath}))
	c.platform.Go(func() {
		ctx, cancel := context.WithTimeout(context.Background(), requestTimeout) // it outlives the client
		defer cancel()
		_, _, _ = c.platform.Fetch(ctx, c.Server.MCP, r)
	})
}

// sessionExpired reports whether the server no longer knows the session that e named.
// The protocol says 404; servers built on the TypeScript SDK's examples say 400.
func sessionExpired(e *frames.Exchange) bool {
	return e.Request.Headers.Get(frames.SessionHeader) != "" &&
		(e.Response.Status == 404 || e.Response.Status == 400 && e.Answer.Code == "-32000")
}

// answerServer responds to a request that a legacy server sent on a stream, and may
// be waiting on. The page declares no capability in that era, so it answers a ping and
// refuses anything else.
func (c *Client) answerServer(m frames.Message) {
	if s := c.session; s != nil {
		c.platform.Go(func() { c.Send(s.stamp(frames.ResponseTo(m))) })
	}
}

// wrongEra reports whether e may have failed because the server speaks only the
// other era. Such a request was not carried out, so it can be sent again.
func wrongEra(e *frames.Exchange) bool {
	switch status := e.Response.Status; {
	case e.Answer.Outcome == frames.Failed:
		// A browser sends nothing to a server whose CORS rules lack the era's headers.
		return status == 0 && e.Method != "tools/call"
	case e.Answer.Outcome != frames.Rejected, status == 401, status == 403, status == 429, status >= 500:
		return false
	case e.Method == "initialize":
		return e.Answer.Result == nil // else it was the page that refused the version
	}
	// Only a modern server gives these: headers that disagree, a missing capability,
	// and an unknown method with a status of its own.
	code := e.Answer.Code
	return code != frames.HeaderMismatch && code != frames.MissingCapability && (code != frames.MethodNotFound || e.Response.Status != 404)
}
