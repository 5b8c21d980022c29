package client

import (
	"io"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

// RestartPractice gives the practice server a fresh demo, with no grants.
func (c *Recorder) RestartPractice() error {
	response, err := c.fetchFromTab(frames.Request{Method: "POST", Path: protocol.PracticePath})
	if err == nil && response.Status >= 300 {
		return response.Problem()
	}
	return err
}

// Practice sends a request to an address under [protocol.PracticeURL], and logs it.
// Whatever the address, and whichever server the client is of, it goes to the tab's
// practice server, and carries no credential but its own.
func (c *Recorder) Practice(address string, r frames.Request) *frames.Exchange {
	r.Path = frames.PracticePath(address)
	e, start := &frames.Exchange{Request: r, Target: address, Started: time.Now()}, c.platform.Uptime()
	response, err := c.fetchFromTab(r)
	if err != nil {
		e.Failure = err.Error()
	}
	e.Response, e.Millis = response, c.millisSince(start)
	c.Log.Add(e)
	c.announce(e)
	return e
}

// fetchFromTab does not use [Transport.Fetch]. That would add the stored token, and would
// answer a 401 by asking the visitor for another.
func (c *Recorder) fetchFromTab(r frames.Request) (frames.Response, error) {
	response, body, err := c.platform.Fetch(c.requests, Server{}.URL(r.Path), r)
	if err != nil {
		return frames.Response{}, c.unreachable(err)
	}
	whole, err := io.ReadAll(body)
	if err != nil {
		return frames.Response{}, c.unreachable(err)
	}
	response.Body = string(whole)
	return response, nil
}
