package client

import (
	"encoding/json"
	"slices"

	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

// maxPages bounds a list that never ends.
const maxPages = 20

// NextID returns a JSON-RPC id that this client has not used.
func (c *Client) NextID() int {
	c.lastID++
	return c.lastID
}

// Call sends an MCP request, after the handshake if its era wants one.
//
// Capabilities, such as [frames.Elicitation], are declared for this request alone.
// The legacy era has no place for that, and leaves them out.
//
// With someone else's server it may take several exchanges, of which it returns the
// last: it finds the era that the server speaks, and replaces an expired session.
func (c *Client) Call(method string, params frames.Object, capabilities ...frames.Member) *frames.Exchange {
	e, _ := c.call(method, params, capabilities)
	return e
}

// call is Call, and also returns the whole answer. The exchange's own may have been cut to fit the log.
func (c *Client) call(method string, params, capabilities frames.Object) (*frames.Exchange, frames.Answer) {
	era, foreign := c.Era, !c.Server.HasRoutes()
	e, answer := c.callOnce(method, params, capabilities)
	switch {
	case sessionExpired(e):
		if c.session != nil && c.session.id == e.Request.Headers.Get(frames.SessionHeader) {
			c.session = nil
		}
		e, answer = c.callOnce(method, params, capabilities)
	case foreign && e.Method == "tools/call" && answer.Code == frames.HeaderMismatch:
		c.List("tools/list") // the tool may want other headers than when it was listed
		e, answer = c.callOnce(method, params, capabilities)
	case foreign && !c.Understood && wrongEra(e):
		c.SetEra(era.Other())
		second, secondAnswer := c.callOnce(method, params, capabilities)
		if wrongEra(second) && c.session == nil {
			c.SetEra(era)
		} else {
			e, answer, c.leftEra = second, secondAnswer, era
		}
	}
	c.Understood, c.Trouble = c.Understood || answer.Outcome < frames.Rejected, nil
	if answer.Outcome == frames.Failed || !c.Understood && c.Server.HasRoutes() {
		c.Trouble = errorOf(e)
	}
	return e, answer
}

func (c *Client) callOnce(method string, params, capabilities frames.Object) (*frames.Exchange, frames.Answer) {
	if failed := c.greet(); failed != nil {
		return failed, failed.Answer
	}
	r := c.Era.Call(c.NextID(), method, params, capabilities...)
	if c.session != nil {
		r = c.session.stamp(r)
	} else if method == "tools/call" {
		r.Headers = append(r.Headers, c.tools[params.Text("name")].ParamHeaders(params)...)
	}
	e, response := c.send(r, nil)
	answer := e.Answer
	if e.Truncated && answer.Outcome == frames.Succeeded {
		answer = response.Answer()
	}
	if method == "tools/list" {
		for _, tool := range frames.ReadTools(answer.Result) {
			c.tools[tool.Name] = tool
		}
	}
	return e, answer
}

// Retry sends the request of an [frames.InputRequired] exchange again, with the
// responses to its Answer.Questions, made by their Accept or Decline.
func (c *Client) Retry(e *frames.Exchange, responses ...frames.Member) *frames.Exchange {
	return c.Send(e.Retry(c.NextID(), responses...))
}

// List calls tools/list, resources/list, resources/templates/list or prompts/list,
// and follows nextCursor. The answer's Result holds the items of every page, as if
// one had carried them all; its More says that the list goes on past 20 pages. If a
// page fails, the answer is that page's.
func (c *Client) List(method string) frames.Answer {
	var (
		pages  frames.Pages
		params frames.Object
	)
	for range maxPages {
		_, answer := c.call(method, params, nil)
		if answer.Outcome != frames.Succeeded {
			return answer
		}
		cursor, more := pages.Add(answer.Result)
		if !more {
			return frames.Answer{Result: pages.Result()}
		}
		params = frames.Object{{Name: "cursor", Value: cursor}}
	}
	return frames.Answer{Result: pages.Result(), More: true}
}

// Tool calls a tool. A refusal is a [*protocol.Problem].
func (c *Client) Tool(name string, arguments frames.Object) error {
	e := c.Call("tools/call", frames.ToolParams(name, arguments))
	if e.Answer.Outcome != frames.Succeeded {
		return errorOf(e)
	}
	return nil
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

// Stop cancels a Pending exchange by closing its stream, and tells the server if its era
// needs that. It does not block, and does nothing to any other exchange.
func (c *Client) Stop(e *frames.Exchange) {
	at := slices.IndexFunc(c.streams, func(s *stream) bool { return s.exchange == e })
	if at < 0 {
		return
	}
	c.endStream(c.streams[at], "")
	c.sendCancellation(e)
}

// sendCancellation tells a legacy server that the page no longer waits for e. In that era a
// closed connection may only have been lost, so the server would go on working.
func (c *Client) sendCancellation(e *frames.Exchange) {
	s, id := c.session, frames.ReadMessage(e.Request.Body).ID
	if s == nil || e.Method == "" || id == "" || e.Request.Headers.Get(frames.VersionHeader) != s.version {
		return
	}
	cancel := frames.Legacy.Call(0, "notifications/cancelled", frames.Object{{Name: "requestId", Value: json.RawMessage(id)}})
	c.platform.Go(func() { c.Send(s.stamp(cancel)) })
}
