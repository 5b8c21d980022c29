package review

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode"

	"github.com/mark3labs/mcp-go/mcp"
	mcpserver "github.com/mark3labs/mcp-go/server"
	"golang.org/x/text/encoding/charmap"
	textunicode "golang.org/x/text/encoding/unicode"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// overStdio reviews a fake server, and fails the test if any of its processes outlives the review.
func overStdio(t *testing.T, kind string, o Options) (*Outcome, error) {
	t.Helper()
	tethers := testkit.Must(net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	defer tethers.Close()
	o.Command = []string{testkit.Must(os.Executable()), "fake", kind, tethers.Addr().String()}
	outcome, err := run(t, o)

	last := testkit.Must(net.Dial("tcp", tethers.Addr().String()))
	defer last.Close()
	for {
		tether := testkit.Must(tethers.Accept())
		defer tether.Close()
		if tether.RemoteAddr().String() == last.LocalAddr().String() {
			return outcome, err
		}
		testkit.NoError(t, tether.SetReadDeadline(time.Now().Add(testkit.Patience)))
		if _, err := tether.Read(make([]byte, 1)); os.IsTimeout(err) {
			t.Error("a process was left behind")
		}
	}
}

func fakeHandler(kind string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		message := testkit.Must(io.ReadAll(r.Body))
		switch {
		case kind == "hangs":
			<-r.Context().Done()
		case kind == "modern" && (r.Header.Get("Mcp-Method") == "" || strings.Contains(string(message), `"isbn":"`) != (r.Header.Get("Mcp-Param-Isbn") != "")):
			http.Error(w, "the headers do not match the body", http.StatusBadRequest)
		default:
			w.Header().Set("Content-Type", "application/json")
			answer(kind, message, w)
		}
	}
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func overHTTP(t *testing.T, kind string, o Options) (*Outcome, error) {
	o.Source = serve(t, fakeHandler(kind))
	return run(t, o)
}

func run(t *testing.T, o Options) (*Outcome, error) {
	if o.Timeout == 0 {
		o.Timeout = testkit.Patience
	}
	return Run(t.Context(), o)
}

var transports = map[string]func(*testing.T, string, Options) (*Outcome, error){"stdio": overStdio, "http": overHTTP}

func wantPrintable(t *testing.T, text string) {
	t.Helper()
	if strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) {
		t.Errorf("a terminal would obey %q", text)
	}
}

func TestEveryPageInEitherEra(t *testing.T) {
	for name, review := range transports {
		for _, era := range []string{"modern", "legacy"} {
			t.Run(name+"/"+era, func(t *testing.T) {
				plain := testkit.Must(review(t, era, Options{}))
				testkit.Says(t, plain.Text(), "3 tools", "REFUSED  malformed-tool (1)", `lend: "description" has the type null`, "No tool was called")

				probed := testkit.Must(review(t, era, Options{Probe: true}))
				testkit.Says(t, probed.Text(), "CALLED (4)", "first {}: error", `second {"isbn":{"tizon-review-probe":true}}: success`,
					"bare-error (2)", "first.isbn: Without it, the error was “Invalid params”", "false-success (2)", `“ok\x1b[2J”`)
			})
		}
	}
}

func TestNothingIsCalledUnlessAsked(t *testing.T) {
	outcome := testkit.Must(overStdio(t, "dies in a call", Options{}))
	if outcome.Calls != nil {
		t.Errorf("called %v", outcome.Calls)
	}
}

func TestProbesAreBounded(t *testing.T) {
	testkit.Says(t, testkit.Must(overHTTP(t, "many", Options{Probe: true})).Text(), "CALLED (40)", "20 more probes, from tool20 on")
	testkit.Says(t, testkit.Must(overStdio(t, "dies in a call", Options{Probe: true})).Text(), "CALLED (3)", "first {}: the server ended", "1 more probes")
}

func TestHostileServers(t *testing.T) {
	for _, c := range []struct{ kind, only, want string }{
		{"hangs", "", "did not send its tools within 300ms"},
		{"loops", "", "never ends: the server gave the cursor “again” twice"},
		{"endless", "", "never ends: there was still another page after 1000"},
		{"huge", "", "more than 16 MiB"},
		{"dies", "stdio", "ended before it answered (exit status 3)\nIts stderr ends with:\n  \\x1b[31mLIBRARY_KEY is not set"},
		{"floods", "stdio", "floods its stdout\nOn stdout, which is only for messages, it wrote “y”"},
	} {
		for name, review := range transports {
			if c.only != "" && c.only != name {
				continue
			}
			t.Run(name+"/"+c.kind, func(t *testing.T) {
				var o Options
				if c.kind == "hangs" {
					o.Timeout = 300 * time.Millisecond
				}
				_, err := review(t, c.kind, o)
				testkit.WantError(t, err, c.want)
				wantPrintable(t, err.Error())
			})
		}
	}
}

func TestAwkwardProcessesAreStillReviewed(t *testing.T) {
	for kind, want := range map[string]string{"logs": `It wrote “Listening on \x1b[1mstdio”`, "touchy": "3 tools", "empty cursor": "2 tools", "stubborn": "3 tools"} {
		t.Run(kind, func(t *testing.T) { testkit.Says(t, testkit.Must(overStdio(t, kind, Options{})).Text(), want) })
	}
	_, err := run(t, Options{Command: []string{"no-such-server"}})
	testkit.WantError(t, err, "cannot start the server", "no-such-server")
}

func TestAnInterruptedReviewStops(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	target := serve(t, func(http.ResponseWriter, *http.Request) { interrupt() })
	_, err := Run(ctx, Options{Source: target, Timeout: testkit.Patience})
	testkit.WantError(t, err, "canceled")
}

func TestAProcessGetsTheEnvironmentWithoutOurTokens(t *testing.T) {
	t.Setenv("TIZON_TOKEN", "kitchen")
	t.Setenv(TokenVariable, "other")
	t.Setenv("LIBRARY_KEY", "key")
	if got := testkit.Must(overStdio(t, "tells", Options{})).Costs[0].Tool; got != "got_key" {
		t.Errorf("the server %s", got)
	}
}

func TestTheTokenGoesOnlyWhereItWasMeantTo(t *testing.T) {
	var leaked atomic.Bool
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { leaked.Store(true) })
	guarded := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch token := r.Header.Get("Authorization"); {
		case strings.Contains(token, "kitchen"):
			leaked.Store(true)
		case token != "Bearer right":
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/away":
			http.Redirect(w, r, elsewhere, http.StatusTemporaryRedirect)
		case r.URL.Path == "/echo":
			http.Error(w, "bad header: "+token, http.StatusInternalServerError)
		case r.URL.Path == "/moved":
			http.Redirect(w, r, "/mcp", http.StatusTemporaryRedirect)
		default:
			fakeHandler("legacy")(w, r)
		}
	})
	t.Setenv("TIZON_TOKEN", "kitchen")
	for _, c := range []struct{ token, path, want string }{
		{"", "/mcp", "wants a bearer token (HTTP 401). Put one in TIZON_REVIEW_TOKEN"},
		{"wrong", "/mcp", "refused the token"},
		{"right", "/moved", "3 tools"},
		{"right", "/away", "it redirects to " + elsewhere},
		{"right", "/echo", "Bearer [token]"},
	} {
		t.Setenv(TokenVariable, c.token)
		outcome, err := run(t, Options{Source: guarded + c.path})
		if err != nil {
			testkit.WantError(t, err, c.want)
		} else {
			testkit.Says(t, outcome.Text(), c.want)
		}
	}
	if leaked.Load() {
		t.Error("a token or a request went astray")
	}
}

func TestTheEventStreamOf2024(t *testing.T) {
	old := mcpserver.NewMCPServer("old", "1")
	old.AddTool(mcp.NewTool("lend"), nil)
	stream := serve(t, mcpserver.NewSSEServer(old).ServeHTTP)
	testkit.Says(t, testkit.Must(run(t, Options{Source: stream + "/sse"})).Text(), "1 tool", "no-description")
}

func TestAddressesThatAreNotServers(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"HTTP 404 Not Found. Check the address": http.NotFound,
		"does not speak MCP":                    func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") },
		"cannot reach the server":               func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		_, err := run(t, Options{Source: serve(t, handler)})
		testkit.WantError(t, err, want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := "{\n\"tools\": [" + fakeTool("año") + "]\n}\n"
	read := func(saved string) string {
		return testkit.Must(run(t, Options{Source: "-", Stdin: strings.NewReader(saved)})).JSON()
	}
	for name, saved := range map[string]string{
		"CRLF":         strings.ReplaceAll(clean, "\n", "\r\n"),
		"BOM":          "\ufeff" + clean,
		"UTF-16":       testkit.Must(textunicode.UTF16(textunicode.LittleEndian, textunicode.UseBOM).NewEncoder().String(clean)),
		"Windows-1252": testkit.Must(charmap.Windows1252.NewEncoder().String(clean)),
	} {
		if got := read(saved); got != read(clean) {
			t.Errorf("%s: %s", name, got)
		}
	}
	_, err := run(t, Options{Source: "localhost:3000/mcp"})
	testkit.WantError(t, err, "there is no file", "http://")
	_, err = run(t, Options{Source: "-", Probe: true})
	testkit.WantError(t, err, "needs a URL or a command")
}

func TestEscapeCodesStayText(t *testing.T) {
	const name = "find\x1b]0;owned\a\n\u009b2J\u202e\U000e0041"
	list := "[" + fakeTool(name) + "," + strings.Replace(fakeTool(name), "find", "seek", 1) + `]`
	outcome := testkit.Must(run(t, Options{Source: "-", Stdin: strings.NewReader(list)}))
	wantPrintable(t, outcome.Text()+outcome.JSON())
	testkit.Says(t, outcome.Text(), `find\x1b]0;owned\a\n\u009b2J\u202e\U000e0041`)
	if got := testkit.Decode[jsonReport](t, outcome.JSON()).Findings[0].Tool; got != name {
		t.Errorf("the JSON names %q", got)
	}
}
