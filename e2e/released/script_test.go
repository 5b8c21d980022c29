package released

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

var recordFrom = flag.String("record", "", "run this released `binary`, and record the result of each step that has none")

func binary(t *testing.T) string {
	if *recordFrom != "" {
		return *recordFrom
	}
	return rig.Binary(t)
}

// A step is one request of a script, with what the released binary did.
type step struct {
	line    int
	request string
	facts   []string
	result  object
	changes object // the parts of the board that changed; nil for one that left it
}

func parseScript(t *testing.T, script string) []*step {
	var steps []*step
	for i, line := range strings.Split(script, "\n") {
		switch {
		case line == "" || strings.HasPrefix(line, "#"):
		case strings.HasPrefix(line, "= "):
			steps[len(steps)-1].result = testkit.Decode[object](t, line[2:])
		case strings.HasPrefix(line, "+ "):
			steps[len(steps)-1].changes = testkit.Decode[object](t, line[2:])
		default:
			request, facts, hasFacts := strings.Cut(line, " ~ ")
			s := &step{line: i + 1, request: request}
			if hasFacts {
				s.facts = strings.Split(facts, " | ")
			}
			steps = append(steps, s)
		}
	}
	if len(steps) == 0 {
		t.Fatal("the script has no steps")
	}
	return steps
}

// replay runs a script of testdata, and fails the test for each result that differs.
func (s *session) replay(name string) {
	s.t.Helper()
	path := filepath.Join("testdata", name)
	if *recordFrom != "" && s.record(path) {
		return
	}
	for _, problem := range s.check(recording(s.t, name)) {
		s.t.Errorf("%s:%s", path, problem)
	}
}

// check runs a script, and returns what differs from its recording. It stops
// once the board differs, because every later step would then differ too.
func (s *session) check(script string) []string {
	var problems []string
	for _, step := range parseScript(s.t, script) {
		if step.result == nil {
			s.t.Fatalf("line %d has no recorded result", step.line)
		}
		result, text := s.perform(step.request)
		maps.Copy(s.wantBoard, step.changes)
		maps.DeleteFunc(s.wantBoard, func(_ string, part any) bool { return part == nil })
		onBoard := differences("board", s.wantBoard, s.board())
		for _, found := range [][]string{differences("result", step.result, result), missingFacts(text, step.facts), onBoard} {
			for _, problem := range found {
				problems = append(problems, fmt.Sprintf("%d: %.100s\n\t%s", step.line, step.request, problem))
			}
		}
		if onBoard != nil {
			break
		}
	}
	return problems
}

// record runs a script that has steps without a result, and writes theirs below
// them. It reports whether there were any. A recorded result is never replaced.
func (s *session) record(path string) bool {
	script := testkit.ReadFile(s.t, path)
	steps, lines := parseScript(s.t, script), strings.Split(script, "\n")
	if strings.Count(script, "\n= ") == len(steps) {
		return false
	}
	before := s.wantBoard
	for _, step := range steps {
		result, _ := s.perform(step.request)
		after, changes := s.board(), object{}
		for _, board := range []object{before, after} {
			for name := range board {
				if encode(before[name]) != encode(after[name]) {
					changes[name] = after[name]
				}
			}
		}
		before = after
		if step.result == nil {
			lines[step.line-1] += "\n= " + encode(result)
			if len(changes) > 0 {
				lines[step.line-1] += "\n+ " + encode(changes)
			}
		}
	}
	testkit.NoError(s.t, os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o644))
	return true
}

// splitBoard gives each ticket and dish of a board an entry of its own, and
// leaves their order in the lists, so that a change is short to write down.
// The journal's version is left out: a command may come to write more records.
func splitBoard(board object) object {
	parts := withoutProse(board).(object)
	delete(parts, "version")
	for list, key := range map[string]string{"comandas": "folio", "recientes": "folio", "carta": "id"} {
		items, _ := parts[list].([]any)
		for i, item := range items {
			fields := item.(object)
			if board["demo"] == true { // the demo promises only its dishes, folios and states
				maps.DeleteFunc(fields, func(name string, _ any) bool { return name != key && name != "estado" && name != "disponible" })
			}
			parts[fmt.Sprint(key, " ", fields[key])], items[i] = fields, fields[key]
		}
	}
	return parts
}

func encode(value any) string { return string(testkit.Must(json.Marshal(value))) }
