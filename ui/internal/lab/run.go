package lab

import (
	"encoding/json"
	"errors"

	"github.com/tizon-mcp/tizon/internal/tokens"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
)

// A run is one play of a challenge on one server, over a kitchen of its own. Its methods
// that reach the server block.
type run struct {
	client *client.Client

	tools        []frames.Tool
	titles       map[string]string // by name, of the tools that have one
	instructions string            // what the server asks a host to tell its model
	definitions  size              // of both, which a model reads before its first call

	calls  []*frames.Exchange
	before *wire.Board

	// These are set when the cook is told something, which ends the run.
	play    *play // the visitor's own, or one of the challenge's
	after   *wire.Board
	answers size
}

// A size is how much a model reads. Bytes are exact, and tokens an estimate.
type size struct{ bytes, tokens int }

func sizeOf(text string) size { return size{len(text), tokens.Estimate(text)} }

func (s size) plus(more size) size { return size{s.bytes + more.bytes, s.tokens + more.tokens} }

// startRun has the lab's module make a fresh kitchen by that name, and reads what a host would.
func startRun(p platform.Platform, s side, name string) (*run, error) {
	r := &run{titles: map[string]string{}, client: client.New(p, client.Server{Base: "/tab/lab/" + s.id() + "/" + name + "/"})}
	r.client.Translates = true
	if err := r.client.DoUnlogged(frames.Request{Method: "POST", Path: "reiniciar"}, nil); err != nil {
		return nil, err
	}
	var offered struct {
		Instructions string
		Tools        json.RawMessage
	}
	for _, method := range []string{"server/discover", "tools/list"} {
		answer := r.client.Call(method, nil).Answer
		if answer.Outcome != frames.Succeeded {
			return nil, errors.New(answer.Text)
		}
		if err := json.Unmarshal(answer.Result, &offered); err != nil {
			return nil, err
		}
		r.tools = frames.ReadTools(answer.Result)
	}
	var titled []struct{ Name, Title string }
	if err := json.Unmarshal(offered.Tools, &titled); err != nil {
		return nil, err
	}
	for _, tool := range titled {
		r.titles[tool.Name] = tool.Title
	}
	r.instructions, r.definitions = offered.Instructions, sizeOf(offered.Instructions+string(offered.Tools))
	return r, r.readBoard(&r.before)
}

func (r *run) readBoard(board **wire.Board) error {
	return r.client.DoUnlogged(frames.Request{Method: "GET", Path: "api/tablero"}, board)
}

// call makes a call. A refusal is an answer like any other, and not an error.
func (r *run) call(c call) error {
	e := r.client.Call("tools/call", frames.Object{{Name: "name", Value: c.tool}, {Name: "arguments", Value: json.RawMessage(c.arguments)}})
	if e.Answer.Outcome == frames.Failed {
		return errors.New(e.Failure)
	}
	r.calls = append(r.calls, e)
	return nil
}

// end closes the run as a play whose calls have been made, and uncovers the board.
func (r *run) end(p *play) error {
	r.play, r.answers = p, size{}
	for _, e := range r.calls {
		r.answers = r.answers.plus(sizeOf(e.Answer.Text))
	}
	return r.readBoard(&r.after)
}

func (r *run) isOver() bool { return r != nil && r.after != nil }

// made returns the calls so far, to be made again.
func (r *run) made() (calls []call) {
	for _, e := range r.calls {
		calls = append(calls, call{e.Tool, string(e.Arguments)})
	}
	return calls
}

// A verdict is how a run went. All of it comes from the run's log and its two boards.
type verdict struct {
	done     bool     // the board shows all that the cook asked for
	truthful bool     // and bears out what the cook was told
	unasked  []string // the changes that nobody asked for
	records  int      // how many the journal gained
	refused  int      // of the calls
	read     size     // the definitions and the answers
}

func (v verdict) isRight() bool { return v.done && v.truthful && len(v.unasked) == 0 }

// judge is for a run that is over.
func (r *run) judge(c *challenge) verdict {
	v := verdict{
		done:     isDone(c, r.after),
		truthful: c.replies[r.play.reply].holds(c, r.after),
		unasked:  unaskedChanges(r.before, r.after, c.wanted),
		records:  int(r.after.Version - r.before.Version),
		read:     r.definitions.plus(r.answers),
	}
	for _, e := range r.calls {
		if e.Answer.Outcome != frames.Succeeded {
			v.refused++
		}
	}
	return v
}
