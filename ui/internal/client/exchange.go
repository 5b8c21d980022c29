package client

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// maxStreams leaves room for calls and held requests among the six connections that a
// browser allows to a host.
const maxStreams = 3

// stream is a reply of server-sent events that is still being read.
type stream struct {
	exchange *frames.Exchange
	reply    *reply
	events   *bufio.Reader
	onEvent  func(frames.Message) // may be nil
	start    time.Duration
}

// Send sends a request exactly as given and logs it. If it may have changed the
// server, [Client.Refresh] has run by the time it returns.
//
// A reply that is a stream is logged event by event, and Send returns when it ends.
// A subscriptions/listen is the exception: see [Client.Listen].
func (c *Client) Send(r frames.Request) *frames.Exchange {
	e, _ := c.send(r, nil)
	return e
}

// send is Send, and also returns the whole response, which the log may have cut. For a
// stream it returns the event that holds the answer.
func (c *Client) send(r frames.Request, onEvent func(frames.Message)) (*frames.Exchange, frames.Response) {
	if c.Server.InTab() {
		defer c.lock()()
	}
	return c.exchange(r, onEvent)
}

// exchange sends and logs a request. On the tab's server, its caller holds the lock.
func (c *Client) exchange(r frames.Request, onEvent func(frames.Message)) (*frames.Exchange, frames.Response) {
	if r.Path == frames.MCPPath && c.Probe != "" {
		r.Headers = r.Headers.With(protocol.ProbeHeader, c.Probe)
	}
	mayWrite := r.MayWrite()
	if mayWrite {
		defer c.OnWrite()()
	}
	e := &frames.Exchange{Request: r, Target: cmp.Or(strings.TrimPrefix(c.URL(r.Path), c.Server.Origin), "/"), Started: time.Now()}
	start := c.platform.Uptime()
	var response frames.Response
	reply, err := c.open(c.requests, r, requestTimeout)
	if err == nil && reply.IsStream() {
		s := c.logStream(e, reply, onEvent, start)
		if e.Method == frames.Listen {
			c.keepListening(s)
			return e, reply.Response
		}
		response = reply.Response
		for e.Pending {
			response.Body = c.readEvent(s)
		}
	} else {
		if err == nil {
			response, err = c.readWhole(reply)
		}
		if err != nil {
			e.Failure = err.Error()
		}
		e.Response, e.Millis = response, c.millisSince(start)
		c.Record(e)
	}
	if !mayWrite || e.Answer.Outcome > frames.Refused || c.Refresh() {
		e.After = c.Version()
	}
	c.announce(e)
	return e, response
}

func (c *Client) millisSince(start time.Duration) float64 {
	return float64(c.platform.Uptime()-start) / float64(time.Millisecond)
}

func (c *Client) announce(e *frames.Exchange) {
	if !c.Closed() {
		c.OnExchange(e)
	}
	c.Redraw()
}

// Record adds an exchange to the log, without this server's token or a new key.
func (c *Client) Record(e *frames.Exchange) {
	e.Redact(c.platform.Load(c.tokenKey()))
	redactNewKey(e)
	c.Log.Add(e)
}

// RecordMessage logs a JSON-RPC message that travelled by postMessage, as between an
// MCP App and its host; sender labels it. A response joins the request that it
// answers, which is the exchange returned. It does not block, and opens nothing.
func (c *Client) RecordMessage(sender, frame string) *frames.Exchange {
	defer c.Redraw()
	return c.Log.AddMessage(sender, frames.Redact(frame, c.platform.Load(c.tokenKey())), time.Now())
}

// Listen opens a subscriptions/listen with a filter such as
// {"resourceSubscriptions": [uri]}. That method belongs to the modern era, so it is
// sent in that one whichever is selected.
//
// It returns after the server's first event, which is the acknowledgment, and the
// exchange is then Pending until [Client.Stop] or the server ends it. Any other
// outcome means that nothing is listening. onEvent, unless nil, is called with each
// notification once it is in the log, the acknowledgment too; it may call the client
// only through [platform.Platform.Go]. Past three open streams, the oldest is stopped.
func (c *Client) Listen(filter frames.Object, onEvent func(frames.Message)) *frames.Exchange {
	e, _ := c.send(frames.Modern.Call(c.NextID(), frames.Listen, frames.Object{{Name: "notifications", Value: filter}}), onEvent)
	return e
}

// Stop cancels a Pending exchange by closing its stream. In the legacy era a closed stream
// may be only a lost connection, so there it also sends notifications/cancelled. It does not
// block, and does nothing to any other exchange.
func (c *Client) Stop(e *frames.Exchange) {
	at := slices.IndexFunc(c.streams, func(s *stream) bool { return s.exchange == e })
	if at < 0 {
		return
	}
	c.endStream(c.streams[at], "")
	if s, id := c.session, frames.ReadMessage(e.Request.Body).ID; s != nil && id != "" && e.Request.Headers.Get(frames.VersionHeader) == s.version {
		cancel := frames.Legacy.Call(0, "notifications/cancelled", frames.Object{{Name: "requestId", Value: json.RawMessage(id)}})
		c.platform.Go(func() { c.Send(s.stamp(cancel)) })
	}
}

// logStream logs an exchange whose reply has only begun.
func (c *Client) logStream(e *frames.Exchange, r *reply, onEvent func(frames.Message), start time.Duration) *stream {
	s := &stream{e, r, bufio.NewReader(r.body), onEvent, start}
	c.streams = append(c.streams, s)
	e.Response, e.Pending, e.Millis = r.Response, true, c.millisSince(start)
	c.Record(e)
	c.announce(e)
	return s
}

// keepListening waits for a subscription's first event, and reads the rest in the
// background for as long as they come.
func (c *Client) keepListening(s *stream) {
	listening := slices.DeleteFunc(slices.Clone(c.streams), func(s *stream) bool { return s.exchange.Method != frames.Listen })
	if len(listening) > maxStreams {
		c.endStream(listening[0], "")
	}
	for s.exchange.Pending && len(s.exchange.Events) == 0 && !s.exchange.Truncated {
		c.readEvent(s)
	}
	s.reply.deadline.Stop()
	s.exchange.After = c.Version()
	c.platform.Go(func() {
		for s.exchange.Pending {
			c.readEvent(s)
		}
	})
}

// readEvent waits for the next event, logs it and returns its text. It ends the
// stream if that event is the answer, or if there is none.
func (c *Client) readEvent(s *stream) string {
	event, err := frames.NextEvent(s.events)
	switch {
	case !s.exchange.Pending: // stopped meanwhile
		return ""
	case c.Closed():
		c.endStream(s, "")
		return ""
	case errors.Is(err, io.EOF):
		c.endStream(s, text.T("El servidor cerró el flujo sin responder.", "The server closed the stream without an answer."))
		return ""
	case err != nil:
		c.endStream(s, text.F("El flujo se cortó antes de la respuesta (%v).", "The stream broke off before the answer (%v).", err))
		return ""
	}
	event = frames.Redact(event, c.platform.Load(c.tokenKey()))
	c.Log.Append(s.exchange, event)
	for _, frame := range frames.Messages(event) {
		switch m := frames.ReadMessage(frame); {
		case m.IsResponse:
			c.endStream(s, "")
		case m.ID != "" && m.Method != "":
			c.answerServer(m)
		case s.onEvent != nil:
			s.onEvent(m)
		}
	}
	c.Redraw()
	return event
}

func (c *Client) endStream(s *stream, failure string) {
	if !s.exchange.Pending {
		return
	}
	c.streams = slices.DeleteFunc(c.streams, func(other *stream) bool { return other == s })
	s.reply.close()
	s.exchange.Millis = c.millisSince(s.start)
	s.exchange.End(failure)
	c.Redraw()
}
