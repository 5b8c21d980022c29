package client

import (
	"encoding/json"
	"errors"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Do sends a request to an HTTP route and decodes its JSON into result, unless
// that is nil. A refusal is a [*protocol.Problem]; after any other error the request may
// or may not have been carried out.
func (c *Recorder) Do(r frames.Request, result any) error {
	_, err := c.DoKeyed(r, result)
	return err
}

// DoKeyed is [Recorder.Do] for a request with an Idempotency-Key. It reports whether the
// server had already carried it out.
func (c *Recorder) DoKeyed(r frames.Request, result any) (replayed bool, err error) {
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

// DoUnlogged is [Recorder.Do] for a request that stays out of the log: a screen's own
// reading, or one about keys, whose reply may hold a secret.
func (t *Transport) DoUnlogged(r frames.Request, result any) error {
	response, err := t.Fetch(r)
	if err != nil {
		return err
	}
	return decode(response, result)
}
