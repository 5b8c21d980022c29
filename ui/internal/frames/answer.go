package frames

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Outcome says how an exchange ended.
type Outcome int

// The outcomes, from best to worst.
const (
	Succeeded     Outcome = iota
	Accepted              // a notification, which has no answer
	Pending               // no answer yet: a stream is open, or a message awaits its response
	Stopped               // the page stopped waiting, as when it closes a subscription
	InputRequired         // a result that asks for more; see [Answer.Questions]
	Refused               // a result with isError
	Rejected              // a JSON-RPC error or an HTTP one
	Failed                // no answer came back
)

// Answer is what a response means.
type Answer struct {
	Outcome Outcome
	Text    string          // a tool's text, or an error's message
	Code    string          // a JSON-RPC error's code, or a problem's
	Result  json.RawMessage // a JSON-RPC result
	// Attachments name what a result holds besides Text, such as "image (image/png)".
	Attachments []string
	// Meta is the result's _meta, by key. It is kept when Result is too long for the log.
	Meta map[string]json.RawMessage
	// Questions are the forms of an InputRequired result.
	Questions []Question
	// More says that a list has pages which were not read.
	More bool
}

// Answer reads a JSON-RPC response or a problem document. It accepts anything:
// what it cannot read is judged by the HTTP status alone.
func (r Response) Answer() Answer {
	var frame struct {
		Result json.RawMessage `json:"result"`
		Error  *struct {
			Code    int    `json:"code"`
			Message string `json:"message"`
		} `json:"error"`
		protocol.Problem
	}
	body := r.Frame()
	_ = json.Unmarshal([]byte(body), &frame)
	switch {
	case frame.Error != nil:
		return Answer{Outcome: Rejected, Text: frame.Error.Message, Code: strconv.Itoa(frame.Error.Code)}
	case r.Status >= 300:
		return Answer{Outcome: Rejected, Text: cmp.Or(frame.Detail, "HTTP "+strconv.Itoa(r.Status)), Code: frame.Code}
	case r.IsStream() && body == "" && r.Status != 202:
		return Answer{Outcome: Stopped}
	case strings.TrimSpace(body) == "":
		return Answer{Outcome: Accepted}
	case frame.Result == nil:
		return Answer{}
	}
	return readResult(frame.Result)
}

func readResult(raw json.RawMessage) Answer {
	var result struct {
		Type          string                     `json:"resultType"`
		InputRequests json.RawMessage            `json:"inputRequests"`
		IsError       bool                       `json:"isError"`
		Content       []Block                    `json:"content"`
		Structured    json.RawMessage            `json:"structuredContent"`
		Meta          map[string]json.RawMessage `json:"_meta"`
	}
	_ = json.Unmarshal(raw, &result)
	if result.Type == "input_required" {
		return Answer{Outcome: InputRequired, Result: raw, Questions: readQuestions(result.InputRequests)}
	}
	answer := Answer{Result: raw, Meta: result.Meta}
	answer.Text, answer.Attachments = ReadBlocks(result.Content)
	if result.Structured != nil {
		answer.Attachments = append(answer.Attachments, "structuredContent")
	}
	if result.IsError {
		answer.Outcome = Refused
	}
	return answer
}

// Problem returns the refusal that a response holds.
func (r Response) Problem() *protocol.Problem {
	answer := r.Answer()
	var sent protocol.Problem
	_ = json.Unmarshal([]byte(r.Body), &sent) // any other body names no role
	return &protocol.Problem{Status: r.Status, Code: answer.Code, Detail: cmp.Or(r.accessWords(answer.Code), answer.Text), Role: sent.Role, Body: []byte(r.Body)}
}

// accessWords rewords the refusals that are about who is asking. The server writes those
// for a programmer, and the page shows them to whoever holds the device. It is empty for
// any other refusal.
func (r Response) accessWords(code string) string {
	switch {
	case code == protocol.DeadLinkCode:
		return text.T("Este enlace ya se usó, venció o fue revocado. Pide otro a quien administra el servidor.",
			"This link has been used, has expired or was revoked. Ask whoever runs the server for another.")
	case r.Status == 401:
		return text.T("El servidor no reconoció a este equipo. Inténtalo otra vez cuando tenga acceso.",
			"The server did not recognise this device. Try again once it has access.")
	case code == protocol.SmallRoleCode:
		return text.T("El rol de este equipo no permite hacer eso.", "This device's role does not allow that.")
	case code == "demasiadas_peticiones" && r.RetryAfter() > 0:
		return text.F("El servidor recibió demasiadas peticiones. Espera %.0f s.", "The server has had too many requests. Wait %.0f s.", r.RetryAfter().Seconds())
	}
	return ""
}

// RetryAfter is how long the server asks to be left alone, or zero.
func (r Response) RetryAfter() time.Duration {
	seconds, err := strconv.ParseUint(r.Headers.Get("Retry-After"), 10, 16)
	if err != nil {
		return 0
	}
	return time.Duration(seconds) * time.Second
}

// Pages gathers the pages of a list into one result.
type Pages struct {
	lists   map[string][]json.RawMessage // by member, such as "tools"
	cursors []string
}

// Add takes a page's result, and returns the cursor of the next if there is one. A
// cursor that comes a second time ends the list, and a repeated item is kept once.
func (p *Pages) Add(result json.RawMessage) (cursor string, more bool) {
	if p.lists == nil {
		p.lists = map[string][]json.RawMessage{}
	}
	page := readMembers(result)
	for _, m := range page {
		var items []json.RawMessage
		if json.Unmarshal(m.raw(), &items) != nil {
			continue
		}
		seen := map[string]bool{}
		for _, item := range p.lists[m.Name] {
			seen[string(item)] = true
		}
		p.lists[m.Name] = append(p.lists[m.Name], slices.DeleteFunc(items, func(item json.RawMessage) bool { return seen[string(item)] })...)
	}
	var next *string // an empty cursor is still one
	if json.Unmarshal(page.raw("nextCursor"), &next) != nil || next == nil || slices.Contains(p.cursors, *next) {
		return "", false
	}
	p.cursors = append(p.cursors, *next)
	return *next, true
}

// Result returns the items so far, as one page would carry them.
func (p *Pages) Result() json.RawMessage { return json.RawMessage(protocol.JSON(p.lists)) }
