package app

import (
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/text"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

// initialized is the method that ends the legacy handshake.
const initialized = "notifications/initialized"

// Problem is a server's refusal. Its text is the server's own.
type Problem struct {
	Status int
	Code   string
	Detail string
}

func (p *Problem) Error() string { return p.Detail }

func problemOf(r wire.Response) *Problem {
	answer := r.Answer()
	return &Problem{Status: r.Status, Code: answer.Code, Detail: answer.Text}
}

// Send sends a request exactly as given and logs it. If it may have changed the
// kitchen, the board is up to date on return.
func (c *Connection) Send(r wire.Request) *wire.Exchange {
	e, _ := c.send(r)
	return e
}

// send also returns the whole response, of which the log may keep only a part.
func (c *Connection) send(r wire.Request) (*wire.Exchange, wire.Response) {
	if c.Server.InTab() {
		defer c.takeTurn()()
	}
	return c.exchange(r)
}

// exchange is send for a caller that has the turn, or needs none.
func (c *Connection) exchange(r wire.Request) (*wire.Exchange, wire.Response) {
	e := &wire.Exchange{Request: r, Started: time.Now(), Before: c.version()}
	if r.Path == wire.MCPPath && c.Probe != "" {
		r.Headers = r.Headers.With("Tizon-Sonda", c.Probe)
	}
	if r.Path == wire.MCPPath && c.session != "" && c.Era == wire.Legacy {
		r.Headers = r.Headers.With("Mcp-Session-Id", c.session)
	}
	start := c.app.Platform.Uptime()
	response, err := c.Fetch(r)
	e.Millis = float64(c.app.Platform.Uptime()-start) / float64(time.Millisecond)
	e.Response = response
	if err != nil {
		e.Failure = err.Error()
	}
	c.Record(e)
	mayWrite := e.Method == "tools/call" || !e.IsMCP() && !r.Reads()
	if mayWrite && e.Answer.Outcome <= wire.Refused {
		c.Refresh()
	}
	e.After = c.version()
	if !c.Closed() {
		c.app.OnExchange(e)
	}
	c.app.Redraw()
	return e, response
}

// Record adds an exchange to the log, without this server's token.
func (c *Connection) Record(e *wire.Exchange) {
	e.Redact(c.app.Platform.Load(c.tokenKey()))
	c.Log.Add(e)
}

func (c *Connection) version() int64 {
	if c.Board == nil {
		return 0
	}
	return c.Board.Version
}

// Frame builds the next MCP request in the connection's era.
func (c *Connection) Frame(method string, params wire.Object) wire.Request {
	return c.Era.Call(c.NextID(), method, params)
}

// NextID returns a JSON-RPC id that this connection has not used.
func (c *Connection) NextID() int {
	c.lastID++
	return c.lastID
}

// SetEra changes the protocol version. The legacy one starts with a handshake.
func (c *Connection) SetEra(era wire.Era) { c.Era, c.greeted, c.session = era, false, "" }

// Call sends an MCP request, after the handshake if its era wants one.
func (c *Connection) Call(method string, params wire.Object) *wire.Exchange {
	if c.Era == wire.Legacy && !c.greeted {
		if failed := c.greet(); failed != nil {
			return failed
		}
	}
	return c.Send(c.Frame(method, params))
}

// greet runs the handshake, unless the one it had to wait for succeeded. It
// returns the initialize exchange if that failed.
func (c *Connection) greet() *wire.Exchange {
	defer c.takeTurn()()
	if c.Era != wire.Legacy || c.greeted {
		return nil
	}
	hello, response := c.exchange(c.Frame("initialize", wire.InitializeParams()))
	if hello.Answer.Outcome != wire.Succeeded {
		return hello
	}
	session := response.Headers.Get("Mcp-Session-Id")
	c.session = session
	c.exchange(wire.Legacy.Call(0, initialized, nil))
	c.greeted, c.session = true, session // SetEra may have cleared it meanwhile
	return nil
}

// Tool calls a tool and returns its text. A refusal is a [*Problem].
func (c *Connection) Tool(name string, arguments wire.Object) (string, error) {
	e := c.Call("tools/call", wire.ToolParams(name, arguments))
	if e.Answer.Outcome != wire.Succeeded {
		return "", errorOf(e)
	}
	return e.Answer.Text, nil
}

// Do sends a request to an HTTP route and decodes its JSON into result, unless
// that is nil. A refusal is a [*Problem]; after any other error the request may
// or may not have been carried out.
func (c *Connection) Do(r wire.Request, result any) error {
	e, response := c.send(r)
	if e.Answer.Outcome >= wire.Rejected {
		return errorOf(e)
	}
	if result != nil && json.NewDecoder(strings.NewReader(response.Body)).Decode(result) != nil {
		return errNotKitchen()
	}
	return nil
}

// JSONRequest is a request whose body is value, as JSON.
func JSONRequest(method, path string, value any) wire.Request {
	return wire.Request{Method: method, Path: path, Body: wire.JSON(value),
		Headers: wire.Headers{{Name: "Content-Type", Value: "application/json"}}}
}

func errorOf(e *wire.Exchange) error {
	if e.Answer.Outcome == wire.Failed {
		return errors.New(e.Failure)
	}
	return &Problem{Status: e.Response.Status, Code: e.Answer.Code, Detail: e.Answer.Text}
}

func errNotKitchen() error {
	return errors.New(text.T(
		"La respuesta no es la de un servidor Tizón. Revisa la dirección.",
		"The answer is not a Tizón server's. Check the address."))
}
