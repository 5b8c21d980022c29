package rpc

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/internal/lang"
)

func TestARefusalFindsItsRequestWhereverTheIDIs(t *testing.T) {
	pad := strings.Repeat(`\"}{,\\`, MaxMessageBytes/7+1)
	for message, want := range map[string]string{
		`{"id":7,"params":{"id":8,"pad":"` + pad + `"}}`:        `7`,
		`{"params":{"id":8,"pad":"` + pad + `"}, "id" : "a:b"}`: `"a:b"`,
		`{"pad":"` + pad + `","id":-1}`:                         `-1`,
		`{"id":{"a":1},"pad":"` + pad + `"}`:                    ``,
		`{"id":"` + pad + `"}`:                                  ``,
	} {
		var e Envelope
		for rest := []byte(message); len(rest) > 0; rest = rest[min(len(rest), 1001):] {
			e.Scan(rest[:min(len(rest), 1001)])
		}
		var reply struct{ ID json.RawMessage }
		if err := json.Unmarshal(e.TooLarge(lang.English), &reply); err != nil || string(reply.ID) != want {
			t.Errorf("%.30s: id %s, want %s (%v)", message, reply.ID, want, err)
		}
	}
}

func FuzzEnvelope(f *testing.F) {
	f.Add(`{"jsonrpc":"2.0","id":"a\"","method":"subscriptions/listen","params":[{"id":2}]}`)
	f.Add(`}}{{{"id"::1,`)
	f.Add(`[{"jsonrpc":"2.0","id":1,"method":"ping"},[],7]`)
	endpoint := New(server.NewMCPServer("fuzz", "1"))
	f.Fuzz(func(t *testing.T, message string) {
		if reply := endpoint.Handle(t.Context(), Request{Message: []byte(message)}); reply.Message != nil && !json.Valid(reply.Message) {
			t.Errorf("the reply is not JSON: %s", reply.Message)
		}
		var e Envelope
		e.Scan([]byte(message))
		var members map[string]json.RawMessage
		if json.Unmarshal([]byte(message), &members) != nil || len(message) > maxMember || strings.Contains(message, `\u`) {
			return
		}
		if id := members["id"]; len(id) > 0 && id[0] != '{' && id[0] != '[' && string(e.id) != string(id) {
			t.Errorf("id %s, want %s", e.id, id)
		}
	})
}
