package rig

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// Messages reads JSON-RPC messages as they arrive: from stdout, from a JSON
// reply or from an event stream.
type Messages struct {
	io.Closer
	t     testing.TB
	lines *bufio.Reader
}

// ReadMessages reads a body, which it closes with the test.
func ReadMessages(t testing.TB, body io.ReadCloser) *Messages {
	t.Cleanup(func() { _ = body.Close() })
	return &Messages{body, t, bufio.NewReader(body)}
}

// Next waits for a message. It returns "" once the body has ended.
func (m *Messages) Next() string {
	m.t.Helper()
	for {
		line, err := m.lines.ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			m.t.Fatalf("reading a message: %v", err)
		}
		line = strings.TrimSpace(line)
		if err != nil || line != "" && line != ":" && line != "event: message" {
			return strings.TrimPrefix(line, "data: ")
		}
	}
}

// WantUpdates wants the next messages to say that these resources have changed.
func (m *Messages) WantUpdates(uris ...string) {
	m.t.Helper()
	for _, uri := range uris {
		testkit.Says(m.t, m.Next(), `"notifications/resources/updated"`, `"uri":"`+uri+`"`)
	}
}

// Send posts an MCP message, and returns its reply as soon as that begins.
func (c Client) Send(message string) *Messages {
	c.T.Helper()
	response, err := httpClient.Do(testkit.Must(c.Request("POST", "/api/mcp", message)))
	testkit.NoError(c.T, err)
	return ReadMessages(c.T, response.Body)
}

// ForListening returns a client that sends the headers of a subscriptions/listen.
func (c Client) ForListening() Client {
	return c.With("MCP-Protocol-Version", "2026-07-28").With("Mcp-Method", "subscriptions/listen")
}

// Listen subscribes to resources, and returns what follows the acknowledgement.
func (c Client) Listen(uris ...string) *Messages {
	c.T.Helper()
	messages := c.ForListening().Send(testkit.Listen(uris...))
	testkit.Says(c.T, messages.Next(), "notifications/subscriptions/acknowledged", `"resourceSubscriptions"`)
	return messages
}
