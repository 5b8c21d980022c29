package review

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/internal/lang"
	rules "github.com/tizon-mcp/tizon/internal/review"
)

// The bounds of --probe.
const (
	maxProbes      = 40
	probeTimeout   = 10 * time.Second
	probingTimeout = 60 * time.Second
)

// A Call is a probe that was sent, and how it ended.
type Call struct {
	Tool      string         `json:"tool"`
	Arguments map[string]any `json:"arguments"`
	Result    string         `json:"result"` // "success", "error" or "none"
	Bytes     int            `json:"bytes"`  // of the text that a model would read
	Problem   string         `json:"problem,omitempty"`
}

type probing struct {
	calls     []Call
	answered  []rules.Probe
	omissions []rules.Omission
}

// omit notes what was not probed. The command prints only English.
func (p *probing) omit(format string, args ...any) {
	p.omissions = append(p.omissions, rules.Omission{What: lang.Text{EN: fmt.Sprintf(format, args...)}})
}

// probe makes the calls one at a time, until they or its bounds run out.
func probe(ctx context.Context, s *server, list *rules.List, patience time.Duration) (p probing) {
	ctx, cancel := context.WithTimeoutCause(ctx, probingTimeout, errors.New("the time for probes ran out"))
	defer cancel()
	probes, distrusted := list.Probes()
	if len(distrusted) > 0 {
		p.omit("Tools that are marked read-only, but are hatches or are named as if they wrote: %s.", rules.Printable(strings.Join(distrusted, ", "), 300))
	} else if len(probes) == 0 {
		p.omit("--probe called nothing, since no tool is marked read-only.")
	}
	failures := 0 // in a row: a server that has died or hung is left alone
	for i, next := range probes {
		if i == maxProbes || failures == 3 || ctx.Err() != nil {
			p.omit("%d more probes, from %s on. A review stops at %d calls, after %.0f seconds, or when three in a row get no answer.",
				len(probes)-i, rules.Printable(next.Tool, 128), maxProbes, probingTimeout.Seconds())
			break
		}
		call := Call{Tool: next.Tool, Arguments: next.Arguments, Result: "success"}
		var err error
		if next.Answer, err = s.call(ctx, next, patience); err != nil {
			call.Result = "none"
			call.Problem, _, _ = strings.Cut(s.explain(err).Error(), "\n")
			failures++
		} else {
			if call.Bytes, failures = len(next.Answer.Text), 0; next.Answer.IsError {
				call.Result = "error"
			}
			p.answered = append(p.answered, next)
		}
		p.calls = append(p.calls, call)
	}
	return p
}

// call returns what a model would read of a tool's answer.
func (s *server) call(ctx context.Context, p rules.Probe, patience time.Duration) (rules.Answer, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, fmt.Errorf("no answer within %s", patience))
	defer cancel()
	reply, err := s.request(ctx, mcp.MethodToolsCall, map[string]any{"name": p.Tool, "arguments": p.Arguments}, p.Schema)
	if err != nil {
		return rules.Answer{}, err
	}
	if reply.Error != nil {
		text := reply.Error.Message
		if data, _ := json.Marshal(reply.Error.Data); reply.Error.Data != nil {
			text += " " + string(data)
		}
		return rules.Answer{Text: text, IsError: true}, nil
	}
	var result struct {
		ResultType        string
		IsError           bool
		StructuredContent json.RawMessage
		Content           []struct {
			Text     string
			Resource struct{ Text string }
		}
	}
	if err := json.Unmarshal(reply.Result, &result); err != nil {
		return rules.Answer{}, errors.New("its result is malformed")
	}
	if result.ResultType != "" && result.ResultType != "complete" {
		return rules.Answer{}, errors.New("it asked for more input, or began a task")
	}
	var text strings.Builder
	for _, part := range result.Content {
		text.WriteString(part.Text + part.Resource.Text)
	}
	if text.Len() == 0 {
		text.Write(result.StructuredContent)
	}
	return rules.Answer{Text: text.String(), IsError: result.IsError}, nil
}
