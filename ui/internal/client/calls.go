package client

import (
	"encoding/json"
	"errors"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/text"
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

// Do sends a request to an HTTP route and decodes its JSON into result, unless
// that is nil. A refusal is a [*protocol.Problem]; after any other error the request may
// or may not have been carried out.
func (c *Client) Do(r frames.Request, result any) error {
	_, err := c.DoKeyed(r, result)
	return err
}

// DoKeyed is [Client.Do] for a request with an Idempotency-Key. It reports whether the
// server had already carried it out.
func (c *Client) DoKeyed(r frames.Request, result any) (replayed bool, err error) {
	e, response := c.send(r, nil)
	if e.Answer.Outcome >= frames.Rejected {
		return false, errorOf(e)
	}
	if result != nil && json.Unmarshal([]byte(response.Body), result) != nil {
		return false, NotOurs()
	}
	return response.Headers.Get("Idempotent-Replayed") == "true", nil
}

func errorOf(e *frames.Exchange) error {
	if e.Answer.Outcome == frames.Failed {
		return errors.New(e.Failure)
	}
	if e.Response.Status >= 400 {
		return e.Response.Problem()
	}
	return &protocol.Problem{Status: e.Response.Status, Code: e.Answer.Code, Detail: e.Answer.Text}
}

// Refusal returns the server's refusal that err holds. For nil, or any other error, it
// returns the zero Problem, which has no status or code.
func Refusal(err error) protocol.Problem {
	if refusal, ok := errors.AsType[*protocol.Problem](err); ok {
		return *refusal
	}
	return protocol.Problem{}
}

// NotOurs is the error for an answer that no server of ours would give.
func NotOurs() error {
	return errors.New(text.T(
		"La respuesta no es la de un servidor como el de esta página. Revisa la dirección.",
		"The answer is not that of a server like this page's. Check the address."))
}

// DoUnlogged is [Client.Do] for a request that stays out of the log: a screen's own
// reading, or one about keys, whose reply may hold a secret.
func (c *Client) DoUnlogged(r frames.Request, result any) error {
	response, err := c.Fetch(r)
	if err != nil {
		return err
	}
	return decode(response, result)
}

// decode reads a route's JSON into result, unless that is nil. A refusal is a [*protocol.Problem].
func decode(response frames.Response, result any) error {
	if response.Status >= 300 {
		return response.Problem()
	}
	if result != nil && json.Unmarshal([]byte(response.Body), result) != nil {
		return NotOurs()
	}
	return nil
}
