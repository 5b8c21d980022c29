//go:build e2e

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tizon-mcp/tizon/dev/internal/bench/recording"
	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// The two eras of the protocol.
const modern, legacy = "2026-07-28", "2025-11-25"

const listTools = `{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{` + testkit.ModernMeta + `}}`

// A call is one tools/call. Its arguments are compact JSON, with their names
// in alphabetical order, so that a peer which encodes them again finds their answer.
type call struct{ tool, arguments string }

func (c call) String() string { return c.tool + " " + c.arguments }

var reads = []call{{"pedidos_activos", "{}"}, {"consultar_carta", "{}"}, {"resumen_del_turno", "{}"}}

// toggle sells a dish out and brings it back: two real writes that leave the kitchen as it was.
func toggle(dish string) []call {
	return []call{
		{"marcar_disponibilidad", `{"disponible":false,"platillo":"` + dish + `"}`},
		{"marcar_disponibilidad", `{"disponible":true,"platillo":"` + dish + `"}`},
	}
}

// lastID keeps the ids of concurrent requests apart.
var lastID atomic.Int64

// try makes a call in one era, and returns its answer. A refusal is an error.
func (c call) try(server rig.Client, era string) (string, error) {
	message, server := testkit.ToolCall(c.tool, c.arguments), server.With("MCP-Protocol-Version", era)
	if era == modern {
		message, server = testkit.ModernToolCall(c.tool, c.arguments), server.ForModernCall(c.tool)
	}
	reply, err := server.Try("POST", "/api/mcp", strings.Replace(message, `"id":1`, fmt.Sprint(`"id":`, lastID.Add(1)), 1))
	if err != nil {
		return "", err
	}
	r := resultOf(reply.Body)
	if reply.Status != http.StatusOK || r.IsError || len(r.Content) != 1 {
		return "", fmt.Errorf("%s: status %d, and no answer: %.300s", c, reply.Status, reply.Body)
	}
	return r.Content[0].Text, nil
}

// ask is try in the modern era, and ends the test on an error.
func (c call) ask(server rig.Client) string {
	answer, err := c.try(server, modern)
	testkit.NoError(server.T, err)
	return answer
}

// result is what the benchmark reads of a JSON-RPC result.
type result struct {
	Content []struct{ Text string }
	IsError bool
	Tools   json.RawMessage
}

// resultOf reads a JSON reply, or an event stream that holds one. Anything else gives an empty result.
func resultOf(body string) result {
	if _, data, isStream := strings.Cut(body, "\ndata: "); isStream {
		body = data
	}
	var message struct{ Result result }
	if json.Unmarshal([]byte(body), &message) != nil {
		return result{}
	}
	return message.Result
}

// connections is how many clients load a server at once.
const connections = 8

// A script is the demo's answers, which every server must then give.
type script struct {
	recording.Recording
	path   string   // where the peers read the recording
	dishes []string // an available one for each connection
}

// record asks the demo everything that the benchmark will.
func record(t *testing.T) script {
	server, demo := serve(t, "--now", frozen)
	defer server.Kill()
	s := script{path: filepath.Join(t.TempDir(), "recording.json"), dishes: availableDishes(demo)[:connections]}
	s.Tools = resultOf(demo.With("MCP-Protocol-Version", modern).With("Mcp-Method", "tools/list").Succeed("POST", "/api/mcp", listTools)).Tools
	s.Answers = map[string]string{}
	calls := slices.Clone(reads)
	for _, dish := range s.dishes {
		calls = append(calls, toggle(dish)...)
	}
	for _, c := range calls {
		s.Answers[c.String()] = c.ask(demo)
	}
	testkit.NoError(t, os.WriteFile(s.path, testkit.Must(json.Marshal(s.Recording)), 0o644))
	return s
}

func availableDishes(server rig.Client) (ids []string) {
	type dish struct {
		ID         string
		Disponible bool
	}
	for _, d := range testkit.Decode[struct{ Carta []dish }](server.T, server.Succeed("GET", "/api/tablero", "")).Carta {
		if d.Disponible {
			ids = append(ids, d.ID)
		}
	}
	return ids
}

// play makes each call once, and refuses any answer but the recorded one.
func (s script) play(server rig.Client, era string, calls []call) error {
	for _, c := range calls {
		if answer, err := c.try(server, era); err != nil {
			return err
		} else if answer != s.Answers[c.String()] {
			return fmt.Errorf("%s: the answer is not the recorded one: %.300s", c, answer)
		}
	}
	return nil
}

// listsTheTools reports whether a tools/list reply has Tizón's names, descriptions
// and arguments. The SDKs add fields of their own, which it ignores.
func (s script) listsTheTools(reply string) bool {
	type tool struct {
		Name, Description string
		InputSchema       struct {
			Properties map[string]struct{ Type, Description string } `json:",omitempty"`
			Required   []string                                      `json:",omitempty"`
		}
	}
	outline := func(list json.RawMessage) string {
		var tools []tool
		if json.Unmarshal(list, &tools) != nil {
			return ""
		}
		slices.SortFunc(tools, func(a, b tool) int { return strings.Compare(a.Name, b.Name) })
		return string(testkit.Must(json.Marshal(tools)))
	}
	got := outline(resultOf(reply).Tools)
	return got != "" && got == outline(s.Tools)
}

func TestPlayChecksEveryReply(t *testing.T) {
	const right = `{"result":{"content":[{"type":"text","text":"hola"}]}}`
	for name, reply := range map[string]struct {
		status int
		body   string
		passes bool
	}{
		"the same":         {200, right, true},
		"as a stream":      {200, "event: message\ndata: " + right + "\n\n", true},
		"another text":     {200, strings.Replace(right, "hola", "adiós", 1), false},
		"a refusal":        {200, strings.Replace(right, `"content"`, `"isError":true,"content"`, 1), false},
		"a protocol error": {200, `{"error":{"code":-32602}}`, false},
		"nothing":          {202, "", false},
		"a failed status":  {500, right, false},
	} {
		t.Run(name, func(t *testing.T) {
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.WriteHeader(reply.status)
				fmt.Fprint(w, reply.body)
			}))
			defer server.Close()
			s := script{Recording: recording.Recording{Answers: map[string]string{reads[0].String(): "hola"}}}
			if err := s.play(rig.NewClient(t, server.URL), modern, reads[:1]); (err == nil) != reply.passes {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestPeersMustListTheSameTools(t *testing.T) {
	const a, b = `{"name":"a","inputSchema":{"properties":{"folio":{"type":"integer"}}}}`, `{"name":"b"}`
	s := script{Recording: recording.Recording{Tools: []byte("[" + a + "," + b + "]")}}
	for tools, passes := range map[string]bool{
		b + "," + a: true, a: false, "": false, strings.Replace(a, "integer", "string", 1) + "," + b: false,
	} {
		if got := s.listsTheTools(`{"result":{"tools":[` + tools + `]}}`); got != passes {
			t.Errorf("[%s] gave %v", tools, got)
		}
	}
}
