package apphost

import (
	"encoding/json"
	"strconv"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// The senders, as the log labels them.
const (
	appSender  = "app"
	hostSender = "host"
)

const (
	protocolVersion = "2026-01-26"
	methodNotFound  = -32601
	internalError   = -32603
	// teardownID is the id of the only request that the host makes.
	teardownID = `"teardown"`
)

type fields = map[string]any

// A message is as much of the App's JSON-RPC as its host reads.
type message struct {
	ID     json.RawMessage
	Method string
	Params struct {
		URI, Name string
		Arguments json.RawMessage
		Height    float64
	}
}

// receive logs a message from the App, and acts on it. It blocks while the server answers.
func (host *Host) receive(frame string) {
	logged := host.client.RecordMessage(appSender, frame)
	var m message
	_ = json.Unmarshal([]byte(frame), &m) // a member of the wrong type stays empty, and is refused as such
	switch m.Method {
	case "ui/initialize":
		host.theme = host.platform.Theme()
		host.answer(m, "result", fields{
			"protocolVersion":  protocolVersion,
			"hostInfo":         fields{"name": "playground", "version": "1"},
			"hostCapabilities": fields{"serverTools": fields{}, "serverResources": fields{}},
			"hostContext":      fields{"theme": host.theme, "displayMode": "inline", "containerDimensions": fields{"maxHeight": maxHeight}},
		})
		host.greeting = logged
		host.endWait()
	case "ui/notifications/initialized":
		host.initialized = true
		host.notify("ui/notifications/tool-input", fields{"arguments": objectOrEmpty(host.call.Arguments)})
		host.notify("ui/notifications/tool-result", objectOrEmpty(host.call.Answer.Result))
	case "ui/notifications/size-changed":
		host.height = int(min(max(m.Params.Height, minHeight), maxHeight))
	case "resources/read":
		host.forward(m, frames.Object{{Name: "uri", Value: m.Params.URI}})
	case "tools/call":
		host.forward(m, frames.Object{{Name: "name", Value: m.Params.Name}, {Name: "arguments", Value: objectOrEmpty(m.Params.Arguments)}})
	case "ping":
		host.answer(m, "result", fields{})
	case "": // a response
		if host.closing && string(m.ID) == teardownID {
			host.stop()
		}
	default:
		if m.ID != nil {
			host.answer(m, "error", fields{"code": methodNotFound, "message": "Method not found: " + m.Method})
		}
	}
}

func (host *Host) requestTeardown() {
	host.post(frames.Object{
		{Name: "jsonrpc", Value: "2.0"}, {Name: "id", Value: json.RawMessage(teardownID)},
		{Name: "method", Value: "ui/resource-teardown"}, {Name: "params", Value: fields{}},
	})
}

// forward sends the App's request to the server, and the server's answer to the App.
func (host *Host) forward(m message, params frames.Object) {
	e := host.client.Call(m.Method, params)
	if m.Method == "tools/call" && host.OnCall != nil {
		host.OnCall(e)
	}
	if e.Answer.Result != nil {
		host.answer(m, "result", e.Answer.Result)
		return
	}
	code, err := strconv.Atoi(e.Answer.Code)
	if err != nil {
		code = internalError // the failure was not a JSON-RPC error
	}
	reason := e.Answer.Text
	if e.Truncated {
		reason = text.T("la respuesta es demasiado grande para esta página", "the answer is too large for this page")
	}
	host.answer(m, "error", fields{"code": code, "message": reason})
}

func (host *Host) sendTheme() {
	if theme := host.platform.Theme(); theme != host.theme {
		host.theme = theme
		host.notify("ui/notifications/host-context-changed", fields{"theme": theme})
	}
}

// answer responds to a request with a "result" or an "error".
func (host *Host) answer(to message, kind string, value any) {
	host.post(frames.Object{{Name: "jsonrpc", Value: "2.0"}, {Name: "id", Value: to.ID}, {Name: kind, Value: value}})
}

func (host *Host) notify(method string, params any) {
	host.post(frames.Object{{Name: "jsonrpc", Value: "2.0"}, {Name: "method", Value: method}, {Name: "params", Value: params}})
}

func (host *Host) post(message frames.Object) {
	frame := protocol.JSON(message)
	host.client.RecordMessage(hostSender, frame)
	host.platform.PostToFrame(host.id, frame)
}

func objectOrEmpty(value json.RawMessage) any {
	if len(value) == 0 || value[0] != '{' {
		return fields{}
	}
	return value
}
