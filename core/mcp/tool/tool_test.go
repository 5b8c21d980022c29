package tool_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/mcp/tool"
)

type run = func(context.Context, *tool.Call) (string, error)

func echo(_ context.Context, c *tool.Call) (string, error) {
	return fmt.Sprintf("ran %q %q %d %g %t %v", c.Text("input"), c.Text("size"), c.Int("count"), c.Float("weight"), c.Bool("gift"), c.Ints("boxes")), nil
}

func parcel(effect tool.Effect, r run) tool.Tool {
	return tool.Tool{Name: "parcel", Description: "Call it in tests.", Effect: effect, Run: r, Params: []tool.Param{
		{Name: "input"},
		{Name: "size", Choices: []string{"small", "large", "none"}},
		{Name: "count", Type: tool.Int, Advice: func(context.Context) (string, error) { return "There are 7.", nil }},
		{Name: "weight", Type: tool.Float},
		{Name: "gift", Type: tool.Bool},
		{Name: "boxes", Type: tool.Ints},
	}}
}

// call adds a tool to a new server and calls it. It also returns what was logged.
func call(t *testing.T, definition tool.Tool, arguments string) (text string, isError bool, logged string) {
	t.Helper()
	return callWith(t, tool.Options{}, definition, arguments)
}

func callWith(t *testing.T, options tool.Options, definition tool.Tool, arguments string) (text string, isError bool, logged string) {
	t.Helper()
	var log strings.Builder
	s := server.NewMCPServer("test", "1")
	options.Log = func(context.Context) *slog.Logger { return slog.New(slog.NewTextHandler(&log, nil)) }
	options.Add(s, definition)
	request := mcp.CallToolRequest{Params: mcp.CallToolParams{RawArguments: json.RawMessage(arguments)}}
	result, err := s.GetTool(definition.Name).Handler(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	text = mcp.GetTextFromContent(result.Content[0])
	if len(text) > tool.MaxAnswer || !utf8.ValidString(text) {
		t.Errorf("%d bytes, valid UTF-8: %t", len(text), utf8.ValidString(text))
	}
	return text, result.IsError, log.String()
}

func TestArgumentsAreReadAsMeantOrRefused(t *testing.T) {
	for _, c := range []struct {
		effect          tool.Effect
		arguments, want string
	}{
		{tool.Steps, ``, `ran "" "" 0 0 false []`},
		{tool.Steps, `{"input":" a ","size":"LARGE","count":"#3","weight":"1.5","gift":"yes","boxes":"1, 2"}`, `ran "a" "large" 3 1.5 true [1 2]`},
		{tool.Steps, `{"input":null,"count":"","toolCallId":"x"}`, `ran "" "" 0 0 false []`},
		{tool.Steps, `{"params":"{\"count\":2}","gift":true}`, `ran "" "" 2 0 true []`},
		{tool.Steps, `{"input":"{\"count\":2}"}`, `ran "{\"count\":2}" "" 0 0 false []`},
		{tool.Steps, `{"input":"None"}`, `ran "None"`},
		{tool.Reads, `{"input":"None","count":"null","size":"none"}`, `ran "" "none" 0`},
		{tool.Reads, `{"sessionId":"x","insurance":null}`, `ran "" "" 0 0 false []`},

		{tool.Reads, `{"insurance":true}`, `does not take the argument "insurance".`},
		{tool.Steps, `{"reason":"x"}`, `does not take the argument "reason".`},
		{tool.Steps, `{"action":"cancel"}`, `does not take the argument "action".`},
		{tool.Reads, `{"wieght":1,"options":{"gift":true}}`, `does not take the arguments "options", "wieght".`},
		{tool.Steps, `{"count":1,"args":{"count":2}}`, `I got "count" twice`},
		{tool.Steps, `{"count":"null"}`, `count must be a whole number, and I got "null". There are 7.`},
		{tool.Steps, `{"weight":"NaN"}`, `weight must be a number`},
		{tool.Steps, `{"input":true}`, `input must be text`},
		{tool.Steps, `{"size":"huge"}`, `"huge" is not a valid size. Nothing changed. parcel takes: input (text; optional), size (small, large, none; optional),`},
		{tool.Steps, `[1]`, `must be a JSON object`},
	} {
		text, isError, logged := call(t, parcel(c.effect, echo), c.arguments)
		ran := strings.HasPrefix(text, "ran ")
		if !strings.Contains(text, c.want) || ran == isError || ran == strings.Contains(text, "Nothing changed.") || logged != "" {
			t.Errorf("%s: got %s (isError %t, log %q), want %s", c.arguments, text, isError, logged, c.want)
		}
	}
}

func TestLenientReadsIgnoreOnlyWhatResemblesNothing(t *testing.T) {
	for _, c := range []struct {
		effect          tool.Effect
		arguments, want string
	}{
		{tool.Reads, `{"reason":"x"}`, "false []\nI ignored the argument \"reason\"."},
		{tool.Reads, `{"wieght":1}`, `does not take the argument "wieght".`},
		{tool.Steps, `{"reason":"x"}`, `does not take the argument "reason".`},
	} {
		if text, _, _ := callWith(t, tool.Options{LenientReads: true}, parcel(c.effect, echo), c.arguments); !strings.Contains(text, c.want) {
			t.Errorf("%s: got %s, want %s", c.arguments, text, c.want)
		}
	}
}

func TestMinAndMaxGiveTheSchemaAndTheCheck(t *testing.T) {
	bounded := parcel(tool.Steps, echo)
	bounded.Params[2].Min, bounded.Params[2].Max, bounded.Params[3].Max = new(1.0), new(9.0), new(0.5)
	for arguments, want := range map[string]string{
		`{}`:                       `ran "" "" 0 0`,
		`{"count":1,"weight":0.5}`: `ran "" "" 1 0.5`,
		`{"count":9,"weight":-3}`:  `ran "" "" 9 -3`,
		`{"count":0}`:              `count must be a whole number from 1 to 9, and I got "0".`,
		`{"count":"10"}`:           `count must be a whole number from 1 to 9, and I got "10".`,
		`{"weight":0.51}`:          `weight must be a number of at most 0.5, and I got "0.51".`,
	} {
		if text, _, _ := call(t, bounded, arguments); !strings.HasPrefix(text, want) {
			t.Errorf("%s: got %s, want %s", arguments, text, want)
		}
	}

	s := server.NewMCPServer("test", "1")
	tool.Add(s, bounded)
	if schema := string(s.GetTool("parcel").Tool.RawInputSchema); !strings.Contains(schema, `"count":{"type":"integer","minimum":1,"maximum":9},"weight":{"type":"number","maximum":0.5}`) {
		t.Errorf("the schema is %s", schema)
	}
	defer func() {
		if recover() == nil {
			t.Error("a Text with a Max was added")
		}
	}()
	bounded.Params[0].Max = new(60.0)
	tool.Add(s, bounded)
}

func TestAFailureIsLoggedAndHidden(t *testing.T) {
	for name, r := range map[string]run{
		"error":      func(context.Context, *tool.Call) (string, error) { return "", errors.New("secret") },
		"panic":      func(context.Context, *tool.Call) (string, error) { panic("secret") },
		"undeclared": func(_ context.Context, c *tool.Call) (string, error) { return "", tool.Refuse("%s", c.Text("secret")) },
	} {
		text, isError, logged := call(t, parcel(tool.Steps, r), `{}`)
		if !isError || !strings.HasPrefix(text, "The server had an internal failure.") || strings.Contains(text, "secret") || !strings.Contains(logged, "secret") {
			t.Errorf("%s: told %q, logged %q", name, text, logged)
		}
	}
}

func TestALongTextIsCutAndSaysSo(t *testing.T) {
	for want, long := range map[string]string{"a whole line\nAnswer cut short": strings.Repeat("a whole line\n", 1000), "€\nAnswer cut short": strings.Repeat("€", 5000)} {
		text, _, _ := callWith(t, tool.Options{LenientReads: true}, parcel(tool.Reads, func(context.Context, *tool.Call) (string, error) { return long, nil }), `{"reason":"x"}`)
		if !strings.Contains(text, want) || !strings.HasSuffix(text, `I ignored the argument "reason".`) {
			t.Errorf("the answer ends %q", text[len(text)-200:])
		}
		text, _, _ = call(t, parcel(tool.Reads, func(context.Context, *tool.Call) (string, error) { return "", tool.Refuse("%s", long) }), `{}`)
		if !strings.Contains(text, want) || !strings.HasSuffix(text, "Nothing changed.") {
			t.Errorf("the refusal ends %q", text[len(text)-200:])
		}
	}
}

func TestEveryHintIsStated(t *testing.T) {
	for effect, want := range map[tool.Effect][3]bool{
		tool.Reads: {true, true, false}, tool.Sets: {false, true, false}, tool.Steps: {false, false, false}, tool.Destroys: {false, false, true},
	} {
		s := server.NewMCPServer("test", "1")
		tool.Add(s, parcel(effect, echo))
		hints := s.GetTool("parcel").Tool.Annotations
		if got := [3]bool{*hints.ReadOnlyHint, *hints.IdempotentHint, *hints.DestructiveHint}; got != want || *hints.OpenWorldHint {
			t.Errorf("effect %d: read-only, idempotent and destructive are %v", effect, got)
		}
	}
	defer func() {
		if recover() == nil {
			t.Error("a tool that states no Effect was added")
		}
	}()
	tool.Add(server.NewMCPServer("test", "1"), parcel(0, echo))
}
