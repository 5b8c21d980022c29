package frames

import (
	"bufio"
	"encoding/json"
	"strings"
)

// IsStream reports whether the body is a stream of server-sent events.
func (r Response) IsStream() bool {
	return strings.HasPrefix(strings.ToLower(r.Headers.Get("Content-Type")), "text/event-stream")
}

// NextEvent blocks until a stream has sent one more event, and returns its text as
// it arrived. Once the stream has ended it returns the reader's error.
func NextEvent(stream *bufio.Reader) (string, error) {
	var event strings.Builder
	for {
		line, err := stream.ReadString('\n')
		event.WriteString(line)
		if err != nil && event.Len() == 0 {
			return "", err
		}
		if strings.TrimRight(line, "\r\n") == "" { // a blank line, or the end of the stream
			return event.String(), nil
		}
	}
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Messages returns the data of each event in a part of a stream. Comments and
// events without data, which keep a connection alive, hold no message.
func Messages(events string) []string {
	var messages, data []string
	for line := range strings.SplitSeq(lineEnds.Replace(strings.TrimPrefix(events, "\uFEFF"))+"\n", "\n") {
		if value, ok := strings.CutPrefix(line, "data:"); ok {
			data = append(data, strings.TrimPrefix(value, " "))
		}
		if line != "" {
			continue
		}
		if message := strings.Join(data, "\n"); message != "" {
			messages = append(messages, message)
		}
		data = nil
	}
	return messages
}

// Message is what identifies a JSON-RPC message.
type Message struct {
	ID     string // as JSON; empty for a notification
	Method string // empty for a response
	URI    string // the resource that it is about, if any
	// IsResponse holds for a message with a result or an error.
	IsResponse bool
}

// ReadMessage identifies a frame. One that is not JSON-RPC gives the zero Message.
func ReadMessage(frame string) Message {
	var m struct {
		ID     json.RawMessage `json:"id"`
		Method string          `json:"method"`
		Params struct {
			URI string `json:"uri"`
		} `json:"params"`
		Result json.RawMessage `json:"result"`
		Error  json.RawMessage `json:"error"`
	}
	_ = json.Unmarshal([]byte(frame), &m) // keep whatever has the expected types
	return Message{ID: string(m.ID), Method: m.Method, URI: m.Params.URI, IsResponse: m.Result != nil || m.Error != nil}
}

// Frame returns the JSON-RPC response in a reply: its body, or the event of a
// stream that answers the request. It is empty if a stream holds no answer.
func (r Response) Frame() string {
	if !r.IsStream() {
		return r.Body
	}
	for _, message := range Messages(r.Body) {
		if ReadMessage(message).IsResponse {
			return message
		}
	}
	return ""
}
