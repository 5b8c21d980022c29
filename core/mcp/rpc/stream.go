package rpc

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/mark3labs/mcp-go/mcp"
)

// A Stream is the rest of a reply to subscriptions/listen. Nothing here waits. The
// host calls Due whenever the server's state has changed, sends what it returns, and
// calls End when it wants to stop.
// It is for one goroutine at a time.
//
// A Stream keeps no queue of changes. It remembers a fingerprint of each resource from when
// the client was last told, so a slow reader gets one notice for everything since.
type Stream struct {
	// Tap, if set, sees each message that follows the acknowledgement.
	Tap func(message []byte)

	subscriptions *Subscriptions
	position      position
}

// A position is the state of a Stream, in a form that can be saved as JSON.
type position struct {
	ID     json.RawMessage // of the request that opened it
	Result json.RawMessage // the answer to that request

	URIs         []string
	Fingerprints []string // of each, when the client was last told
}

// IsEmpty reports whether the stream follows nothing, and so should End at once.
func (s *Stream) IsEmpty() bool { return len(s.position.URIs) == 0 }

// Due returns a notification for each resource that has changed since it was
// last called. It knows of other processes' writes once the Watcher does. If the
// store fails, those changes are still due at the next call.
func (s *Stream) Due(ctx context.Context) ([][]byte, error) {
	now, err := s.subscriptions.Watcher.Fingerprints(ctx, s.position.URIs)
	if err != nil {
		return nil, err
	}
	var due [][]byte
	for i, uri := range s.position.URIs {
		if now[i] != s.position.Fingerprints[i] {
			due = append(due, s.tapped(s.updated(uri)))
		}
	}
	s.position.Fingerprints = now
	return due, nil
}

func (s *Stream) updated(uri string) []byte {
	encoded, _ := json.Marshal(mcp.JSONRPCNotification{ // our own values, which always encode
		JSONRPC: mcp.JSONRPC_VERSION,
		Notification: mcp.Notification{
			Method: mcp.MethodNotificationResourceUpdated,
			Params: mcp.NotificationParams{
				Meta:             map[string]any{mcp.MetaKeySubscriptionID: s.position.ID},
				AdditionalFields: map[string]any{"uri": uri},
			},
		},
	})
	return encoded
}

// End returns the stream's last message, which answers the request that opened
// it. A stream that its client has cancelled or closed needs none.
func (s *Stream) End() []byte { return s.tapped(s.position.Result) }

func (s *Stream) tapped(message []byte) []byte {
	if s.Tap != nil {
		s.Tap(message)
	}
	return message
}

// HasID reports whether the request that opened the stream had that id.
func (s *Stream) HasID(id json.RawMessage) bool {
	var ours, theirs mcp.RequestId
	return json.Unmarshal(s.position.ID, &ours) == nil && json.Unmarshal(id, &theirs) == nil && ours.String() == theirs.String()
}

// Position returns the stream as a short text, for a host whose Go program may
// be restarted while the stream is open. The text must not pass through a client.
func (s *Stream) Position() string {
	encoded, _ := json.Marshal(s.position) // our own values, which always encode
	return string(encoded)
}

// Resume returns the stream that had a Position, in this process or another.
func (s *Subscriptions) Resume(position string) (*Stream, error) {
	stream := &Stream{subscriptions: s}
	if err := json.Unmarshal([]byte(position), &stream.position); err != nil {
		return nil, fmt.Errorf("reading a stream's position: %w", err)
	}
	return stream, nil
}
