package client

import (
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// initialized is the method that ends the legacy handshake.
const initialized = "notifications/initialized"

// Send sends a request exactly as given and logs it. If it may have changed the
// kitchen, the board is up to date on return.
func (c *Client) Send(r frames.Request) *frames.Exchange {
	e, _ := c.send(r)
	return e
}

// send also returns the whole response, of which the log may keep only a part.
func (c *Client) send(r frames.Request) (*frames.Exchange, frames.Response) {
	if c.Server.InTab() {
		defer c.takeTurn()()
	}
	return c.exchange(r)
}

// exchange sends and logs a request. On the tab's server, its caller has the turn.
func (c *Client) exchange(r frames.Request) (*frames.Exchange, frames.Response) {
	e := &frames.Exchange{Request: r, Started: time.Now(), Before: c.Version()}
	if r.Path == frames.MCPPath && c.Probe != "" {
		r.Headers = r.Headers.With(wire.ProbeHeader, c.Probe)
	}
	if r.Path == frames.MCPPath && c.session != "" && c.Era == frames.Legacy {
		r.Headers = r.Headers.With("Mcp-Session-Id", c.session)
	}
	if !r.Reads() && (r.Path != frames.MCPPath || strings.Contains(r.Body, `"tools/call"`)) {
		defer c.OnWrite()()
	}
	start := c.platform.Uptime()
	response, err := c.Fetch(r)
	e.Millis = float64(c.platform.Uptime()-start) / float64(time.Millisecond)
	e.Response = response
	if err != nil {
		e.Failure = err.Error()
	}
	c.Record(e)
	mayWrite := e.Method == "tools/call" || !e.IsMCP() && !r.Reads()
	if !mayWrite || e.Answer.Outcome > frames.Refused || c.Refresh() {
		e.After = c.Version()
	}
	if !c.Closed() {
		c.OnExchange(e)
	}
	c.Redraw()
	return e, response
}

// Record adds an exchange to the log, without this server's token.
func (c *Client) Record(e *frames.Exchange) {
	e.Redact(c.platform.Load(c.tokenKey()))
	c.Log.Add(e)
}

// NextID returns a JSON-RPC id that this client has not used.
func (c *Client) NextID() int {
	c.lastID++
	return c.lastID
}

// SetEra changes the protocol version. The legacy one starts with a handshake.
func (c *Client) SetEra(era frames.Era) { c.Era, c.greeted, c.session = era, false, "" }

// Call sends an MCP request, after the handshake if its era wants one.
func (c *Client) Call(method string, params frames.Object) *frames.Exchange {
	if c.Era == frames.Legacy && !c.greeted {
		if failed := c.greet(); failed != nil {
			return failed
		}
	}
	return c.Send(c.Era.Call(c.NextID(), method, params))
}

// greet runs the handshake, unless another call completed it while this one waited
// for its turn. It returns the initialize exchange if that failed.
func (c *Client) greet() *frames.Exchange {
	defer c.takeTurn()()
	if c.Era != frames.Legacy || c.greeted {
		return nil
	}
	hello, response := c.exchange(c.Era.Call(c.NextID(), "initialize", frames.InitializeParams()))
	if hello.Answer.Outcome != frames.Succeeded {
		return hello
	}
	session := response.Headers.Get("Mcp-Session-Id")
	c.session = session
	c.exchange(frames.Legacy.Call(0, initialized, nil))
	c.greeted, c.session = true, session // SetEra may have cleared it meanwhile
	return nil
}

// Tool calls a tool. A refusal is a [*wire.Problem].
func (c *Client) Tool(name string, arguments frames.Object) error {
	e := c.Call("tools/call", frames.ToolParams(name, arguments))
	if e.Answer.Outcome != frames.Succeeded {
		return errorOf(e)
	}
	return nil
}

// Do sends a request to an HTTP route and decodes its JSON into result, unless
// that is nil. A refusal is a [*wire.Problem]; after any other error the request may
// or may not have been carried out.
func (c *Client) Do(r frames.Request, result any) error {
	e, response := c.send(r)
	if e.Answer.Outcome >= frames.Rejected {
		return errorOf(e)
	}
	if result != nil && json.Unmarshal([]byte(response.Body), result) != nil {
		return NotAKitchen()
	}
	return nil
}

func errorOf(e *frames.Exchange) error {
	if e.Answer.Outcome == frames.Failed {
		return errors.New(e.Failure)
	}
	return &wire.Problem{Status: e.Response.Status, Code: e.Answer.Code, Detail: e.Answer.Text}
}

// NotAKitchen is the error for an answer that no Tizón server would give.
func NotAKitchen() error {
	return errors.New(text.T(
		"La respuesta no es la de un servidor Tizón. Revisa la dirección.",
		"The answer is not a Tizón server's. Check the address."))
}
