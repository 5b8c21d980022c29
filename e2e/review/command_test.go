package review

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/e2e/rig"
	rules "github.com/tizon-mcp/tizon/internal/review"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// Three lists: one that is sound, one with a hatch, and one that a host refuses too.
const (
	soundTool = `{"name":"find_book","description":"Finds a book. Use it when someone asks for one.","inputSchema":{"type":"object"},"annotations":{"readOnlyHint":true}}`
	hatchTool = `{"name":"run_query","description":"Runs a query on the catalogue.","inputSchema":{"type":"object","properties":{"sql":{"type":"string"}}}}`
	tagsTool  = `{"name":"tag_book","description":"Tags the book.","inputSchema":{"type":"object","properties":{"tags":{"type":"array"}}}}`

	sound   = `{"tools":[` + soundTool + `]}`
	hatched = `{"tools":[` + soundTool + "," + hatchTool + `]}`
	refused = `{"tools":[` + soundTool + "," + hatchTool + "," + tagsTool + `]}`
)

type report struct {
	Tools, Bytes, Tokens int
	Findings             []struct{ Rule, Level, Tool, Argument, Message, Fix, Source string }
	Calls                []struct{ Tool, Result string }
}

// places returns where a rule is broken, as "tool.argument".
func (r report) places(rule string) (all []string) {
	for _, f := range r.Findings {
		if f.Rule == rule {
			all = append(all, f.Tool+"."+f.Argument)
		}
	}
	return all
}

func tizonReview(t testing.TB, args ...string) *exec.Cmd {
	return exec.Command(rig.Binary(t), append([]string{"review"}, args...)...)
}

// reviewed runs tizon review --json, and wants an exit status.
func reviewed(t *testing.T, status int, args ...string) report {
	t.Helper()
	outcome := rig.Run(t, tizonReview(t, append([]string{"--json"}, args...)...), "")
	if outcome.Status != status {
		t.Fatalf("review %s: exit status %d, want %d\n%s%s", args, outcome.Status, status, outcome.Stdout, outcome.Stderr)
	}
	return testkit.Decode[report](t, outcome.Stdout)
}

func save(t testing.TB, list string) string {
	path := filepath.Join(t.TempDir(), "tools.json")
	testkit.NoError(t, os.WriteFile(path, []byte(list), 0o600))
	return path
}

func TestTheExitStatusSuitsCI(t *testing.T) {
	for _, c := range []struct {
		stdin, args string
		status      int
		says        string
	}{
		{sound, "- --strict", 0, "No rule found anything"},
		{hatched, "-", 0, "DESIGN  hatch (1)"},
		{hatched, "--strict -", 1, "run_query.sql"},
		{refused, "-", 1, "REFUSED  array-without-items (1)"},
		{"<html>", "-", 2, "stdin: This is not JSON"},
		{"", "", 2, "name one thing to review"},
		{"", "node server.js", 2, "tizon review -- COMMAND"},
		{"", "tools.json -- node", 2, "unexpected argument node"},
		{"", "--", 2, "name one thing to review"},
		{"", "-- no-such-server --json", 2, "cannot start the server"},
		{"", "--help", 0, "TIZON_REVIEW_TOKEN"},
	} {
		outcome := rig.Run(t, tizonReview(t, strings.Fields(c.args)...), c.stdin)
		if outcome.Status != c.status || c.status == 2 && outcome.Stdout != "" {
			t.Errorf("review %s: %+v, want the status %d", c.args, outcome, c.status)
		}
		testkit.Says(t, outcome.Stdout+outcome.Stderr, c.says)
	}
}

func TestTheJSONIsWorstFirstAndEveryFindingIsWhole(t *testing.T) {
	r := reviewed(t, 1, save(t, refused))
	if r.Tools != 3 || r.Bytes != len(refused)-len(`{"tools":}`) || r.Tokens == 0 {
		t.Errorf("got %d tools, %d bytes and %d tokens", r.Tools, r.Bytes, r.Tokens)
	}
	if f := r.Findings; f[0].Level != "refused" || f[1].Level != "design" || f[1].Rule != "hatch" || f[1].Tool != "run_query" || f[1].Argument != "sql" {
		t.Errorf("got %+v", f)
	}
	for _, f := range r.Findings {
		if f.Message == "" || f.Fix == "" || f.Source == "" {
			t.Errorf("got %+v", f)
		}
	}
}

func TestTizonPassesStrictInBothLanguages(t *testing.T) {
	const token = "Vq3xT8mZr1Kd7LwPb5Hn9CsYg2Fj6Ae4"
	t.Setenv("TIZON_TOKEN", token)
	guarded := exec.Command(rig.Binary(t), "serve", "--addr", "127.0.0.1:0")
	endpoint := rig.Start(t, guarded).URL + "/api/mcp"
	testkit.Says(t, rig.Run(t, tizonReview(t, endpoint), "").Stderr, "wants a bearer token")
	t.Setenv("TIZON_REVIEW_TOKEN", token)

	for _, language := range []string{"es", "en"} {
		for _, server := range [][]string{{"--", rig.Binary(t), "stdio", "--lang", language}, {endpoint + "?idioma=" + language}} {
			r := reviewed(t, 0, append([]string{"--strict", "--probe"}, server...)...)
			if r.Tools != 5 || len(r.Calls) != 6 {
				t.Errorf("%s: %d tools, and the calls %v", server, r.Tools, r.Calls)
			}
		}
	}
}

func example(t *testing.T, name string) string {
	binary := rig.Executable(t.TempDir())
	build := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "./examples/"+name)
	build.Dir = rig.Root()
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return binary
}

func TestTheStarterPassesStrict(t *testing.T) {
	if r := reviewed(t, 0, "--strict", "--probe", "--", example(t, "starter")); r.Tools == 0 || len(r.Calls) == 0 {
		t.Errorf("got %+v", r)
	}
}

func TestTheManualListsEveryRule(t *testing.T) {
	manual := testkit.ReadFile(t, filepath.Join(rig.Root(), "docs", "review.md"))
	for _, rule := range rules.Rules {
		testkit.Says(t, manual, "| `"+rule.ID+"` |")
	}
}

// BenchmarkTenTimesTheTools runs the command on 200 tools and on 2,000, turn about.
// It reports how many times as long the second takes.
func BenchmarkTenTimesTheTools(b *testing.B) {
	list := func(n int) string {
		tools := make([]string, n)
		for i := range tools {
			tools[i] = fmt.Sprintf(`{"name":"get_shelf_%d","description":"Get the books on shelf %[1]d, with the state of each loan.","inputSchema":{"type":"object","properties":{`+
				`"query":{"type":"string","description":"Part of a title or of an author's name."},"tags":{"type":"array","items":{"type":"string"}},`+
				`"page":{"type":"object","properties":{"size":{"type":"integer","description":"How many books, up to 100."},"cursor":{"type":"string"}}}}}}`, i)
		}
		return save(b, "["+strings.Join(tools, ",")+"]")
	}
	took := func(file string) time.Duration {
		command, began := tizonReview(b, file), time.Now()
		if outcome := rig.Run(b, command, ""); !strings.Contains(outcome.Stdout, "too-many-tools") {
			b.Fatal(outcome.Stderr)
		}
		return time.Since(began)
	}
	few, many := list(200), list(2000)
	took(few) // it builds the binary
	var onFew, onMany time.Duration
	for b.Loop() {
		onFew, onMany = onFew+took(few), onMany+took(many)
	}
	b.ReportMetric(onFew.Seconds()*1000/float64(b.N), "ms/200")
	b.ReportMetric(onMany.Seconds()*1000/float64(b.N), "ms/2000")
	b.ReportMetric(float64(onMany)/float64(onFew), "times")
}
