package client

import (
	"bufio"
	"cmp"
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

// Recorder sends requests and keeps them in a log, with their replies and streams.
type Recorder struct {
	*Transport
	Log *frames.Log
	// Probe, when set, marks this page's calls in the server's traffic feed.
	Probe string

	// OnExchange is called with each logged exchange that completes, or whose reply begins as a stream.
	OnExchange func(*frames.Exchange)
	// OnWrite is called as a logged request that may change the server is sent.
	// What it returns is called when that request has ended.
	OnWrite func() (ended func())
	// Version returns the version of the server's state as last read, or 0. Refresh reads it
	// again, after a request that may have changed it, and reports whether it could.
	Version func() int64
	Refresh func() bool

	onRequest func(frames.Message)   // receives a request that the server sent on a stream
	onAbandon func(*frames.Exchange) // receives an exchange that [Transport.Abandon] ended
	streams   []*stream              // the open ones, oldest first
	queue     []chan struct{}        // of those who want the lock; the first holds it
}

func newRecorder(t *Transport) *Recorder {
	return &Recorder{
		Transport: t, Log: &frames.Log{}, OnExchange: func(*frames.Exchange) {},
		OnWrite: func() func() { return func() {} },
		Version: func() int64 { return 0 }, Refresh: func() bool { return false },
	}
}

// stream is a reply of server-sent events that is still being read.
type stream struct {
	exchange *frames.Exchange
	reply    *reply
	events   *bufio.Reader
	onEvent  func(frames.Message) // may be nil
	start    time.Duration
}

// Send sends a request exactly as given and logs it. If it may have changed the
// server, Refresh has run by the time it returns.
//
// A reply that is a stream is logged event by event, and Send returns when it ends.
// A subscriptions/listen is the exception: see [Client.Listen].
func (c *Recorder) Send(r frames.Request) *frames.Exchange {
	e, _ := c.send(r, nil)
	return e
}

// send is Send, and also returns the whole response, which the log may have cut. For a
// stream it returns the event that holds the answer.
func (c *Recorder) send(r frames.Request, onEvent func(frames.Message)) (*frames.Exchange, frames.Response) {
	if c.Server.InTab() {
		defer c.lock()()
	}
	return c.exchange(r, onEvent)
}

// exchange sends and logs a request. On the tab's server, its caller holds the lock.
func (c *Recorder) exchange(r frames.Request, onEvent func(frames.Message)) (*frames.Exchange, frames.Response) {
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
	wanted := c.requests
	reply, err := c.open(wanted, r, requestTimeout)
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
	if e.Failure != "" && wanted.Err() != nil && !c.Closed() {
		c.onAbandon(e)
	}
	if !mayWrite || e.Answer.Outcome > frames.Refused || c.Refresh() {
		e.After = c.Version()
	}
	c.announce(e)
	return e, response
}

func (c *Recorder) millisSince(start time.Duration) float64 {
	return float64(c.platform.Uptime()-start) / float64(time.Millisecond)
}

func (c *Recorder) announce(e *frames.Exchange) {
	if !c.Closed() {
		c.OnExchange(e)
	}
	c.Redraw()
}

// Record adds an exchange to the log, without this server's token or a new key.
func (c *Recorder) Record(e *frames.Exchange) {
	e.Redact(c.platform.Load(c.tokenKey()))
	redactNewKey(e)
	c.Log.Add(e)
}

// RecordMessage logs a JSON-RPC message that travelled by postMessage, as between an
// MCP App and its host; sender labels it. A response joins the request that it
// answers, which is the exchange returned. It does not block, and opens nothing.
func (c *Recorder) RecordMessage(sender, frame string) *frames.Exchange {
	defer c.Redraw()
	return c.Log.AddMessage(sender, frames.Redact(frame, c.platform.Load(c.tokenKey())), time.Now())
}

// logStream logs an exchange whose reply has only begun.
func (c *Recorder) logStream(e *frames.Exchange, r *reply, onEvent func(frames.Message), start time.Duration) *stream {
	s := &stream{e, r, bufio.NewReader(r.body), onEvent, start}
	c.streams = append(c.streams, s)
	e.Response, e.Pending, e.Millis = r.Response, true, c.millisSince(start)
	c.Record(e)
	c.announce(e)
	return s
}

// keepListening waits for a subscription's first event, and reads the rest in the
// background for as long as they come.
func (c *Recorder) keepListening(s *stream) {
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
func (c *Recorder) readEvent(s *stream) string {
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
			c.onRequest(m)
		case s.onEvent != nil:
			s.onEvent(m)
		}
	}
	c.Redraw()
	return event
}

func (c *Recorder) endStream(s *stream, failure string) {
	if !s.exchange.Pending {
		return
	}
	c.streams = slices.DeleteFunc(c.streams, func(other *stream) bool { return other == s })
	s.reply.close()
	s.exchange.Millis = c.millisSince(s.start)
	s.exchange.End(failure)
	c.Redraw()
}

// lock blocks until earlier callers have unlocked, in the order in which they came. The
// tab's server gets one exchange at a time, so that the version read after an exchange
// holds its changes and nobody else's. Rewinding relies on that.
func (c *Recorder) lock() (unlock func()) {
	turn := make(chan struct{})
	c.queue = append(c.queue, turn)
	if len(c.queue) > 1 {
		c.platform.Wait(turn)
	}
	return func() {
		c.queue = c.queue[1:]
		if len(c.queue) > 0 {
			next := c.queue[0]
			c.platform.Go(func() { close(next) })
		}
	}
}
