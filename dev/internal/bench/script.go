package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"github.com/tizon-mcp/tizon/dev/internal/bench/recording"
)

// connections is how many clients load a server at once.
const connections = 8

var reads = []call{{"pedidos_activos", "{}"}, {"consultar_carta", "{}"}, {"resumen_del_turno", "{}"}}

// toggle sells a dish out and brings it back: two real writes that leave the
// kitchen as it was.
func toggle(dish string) []call {
	return []call{
		{"marcar_disponibilidad", `{"platillo":"` + dish + `","disponible":false}`},
		{"marcar_disponibilidad", `{"platillo":"` + dish + `","disponible":true}`},
	}
}

// A script is the demo's answers, which every server must then give.
type script struct {
	recording.Recording
	path   string   // where the peers read the recording
	dishes []string // an available one for each connection
}

// record asks the demo everything that the benchmark will.
func (l *lab) record() (*script, error) {
	server, err := l.serve()
	if err != nil {
		return nil, err
	}
	defer server.stop()
	c, err := l.connect(server)
	if err != nil {
		return nil, err
	}
	s := &script{path: filepath.Join(l.dir, "recording.json"), Recording: recording.Recording{Answers: map[string]string{}}}
	if s.Tools, err = c.listTools(); err != nil {
		return nil, err
	}
	if s.dishes, err = c.availableDishes(connections); err != nil {
		return nil, err
	}
	calls := slices.Clone(reads)
	for _, dish := range s.dishes {
		calls = append(calls, toggle(dish)...)
	}
	for _, call := range calls {
		if s.Answers[call.String()], _, err = c.ask(call); err != nil {
			return nil, err
		}
	}
	data, err := json.Marshal(s.Recording)
	if err != nil {
		return nil, err
	}
	return s, os.WriteFile(s.path, data, 0o644)
}

func (c *conn) listTools() (json.RawMessage, error) {
	r, err := c.send(c.mcpRequest(modern, "tools/list", nil))
	if err != nil {
		return nil, err
	}
	listed, err := readResult(r.body)
	return listed.Tools, err
}

func (c *conn) availableDishes(n int) ([]string, error) {
	r, err := c.send(c.request(http.MethodGet, "/api/tablero", nil, nil))
	if err != nil {
		return nil, err
	}
	var board struct {
		Carta []struct {
			ID         string
			Disponible bool
		}
	}
	if err := json.Unmarshal(r.body, &board); err != nil {
		return nil, err
	}
	var ids []string
	for _, dish := range board.Carta {
		if dish.Disponible {
			ids = append(ids, dish.ID)
		}
	}
	if len(ids) < n {
		return nil, fmt.Errorf("the kitchen has %d available dishes, and the benchmark needs %d", len(ids), n)
	}
	return ids[:n], nil
}

// checkTools refuses a tools/list reply whose names, descriptions or arguments
// are not Tizón's. The SDKs add fields of their own, which it ignores.
func (s *script) checkTools(reply []byte) error {
	listed, err := readResult(reply)
	if err != nil {
		return err
	}
	got, want := outline(listed.Tools), outline(s.Tools)
	if got == nil || !bytes.Equal(got, want) {
		return fmt.Errorf("tools/list differs from Tizón's: %s", listed.Tools)
	}
	return nil
}

// outline returns nil for what is not a list of tools.
func outline(list json.RawMessage) []byte {
	type tool struct {
		Name, Description string
		InputSchema       struct {
			Properties map[string]struct{ Type, Description string } `json:",omitempty"`
			Required   []string                                      `json:",omitempty"`
		}
	}
	var tools []tool
	if json.Unmarshal(list, &tools) != nil || len(tools) == 0 {
		return nil
	}
	slices.SortFunc(tools, func(a, b tool) int { return cmp.Compare(a.Name, b.Name) })
	text, _ := json.Marshal(tools) // it has just been decoded
	return text
}

// A cue is a request, ready to be sent many times, and the answer it must get.
type cue struct {
	call
	request  []byte
	want     string
	verified []byte // the last reply that held it, to spare decoding the next
}

func (s *script) cues(c *conn, e era, calls []call) []*cue {
	cues := make([]*cue, len(calls))
	for i, call := range calls {
		cues[i] = &cue{call: call, request: c.callRequest(e, call), want: s.Answers[call.String()]}
	}
	return cues
}

// play sends each cue once, adds its milliseconds to latencies, and refuses any
// answer but the recorded one.
func (c *conn) play(cues []*cue, latencies *series) error {
	for _, cue := range cues {
		r, err := c.send(cue.request)
		if err != nil {
			return fmt.Errorf("%s: %w", cue.call, err)
		}
		if cue.verified == nil || !bytes.Equal(r.body, cue.verified) {
			if text, err := answerText(r.body); err != nil || text != cue.want {
				return fmt.Errorf("%s: the answer is not the recorded one: %.300s", cue.call, r.body)
			}
			cue.verified = bytes.Clone(r.body)
		}
		latencies.add(millis(r.took))
	}
	return nil
}
