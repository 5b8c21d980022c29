package released

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// The scripts spell these out too.
const (
	frozen = "2026-03-14T20:30:00Z"
	token  = "brasa-de-mezquite-y-encino-del-norte"
)

// A session performs the steps of one script.
type session struct {
	t      *testing.T
	dir    string // a copy of testdata, in which commands run
	server *rig.Server
	client rig.Client
	etag   string

	modern  bool                        // whether tool calls are of 2026-07-28
	onStdio func(message string) string // carries tool calls, unless it is nil

	wantBoard object // the released binary's board at this step, as splitBoard gives it
}

func newSession(t *testing.T) *session {
	dir := t.TempDir()
	testkit.NoError(t, os.CopyFS(dir, os.DirFS("testdata")))
	return &session{t: t, dir: dir, wantBoard: object{}}
}

func (s *session) file(name string) string { return testkit.ReadFile(s.t, filepath.Join(s.dir, name)) }

// perform makes one request. It returns the result to compare, and the text to find facts in.
func (s *session) perform(request string) (result object, text string) {
	switch verb, rest, _ := strings.Cut(request, " "); verb {
	case "start":
		s.start(s.command(rest))
		result = object{}
	case "tizon":
		result, text = s.run(rest)
	case "call":
		result, text = s.call(rest)
	default:
		result, text = s.send(verb, rest)
	}
	return withoutProse(testkit.Decode[object](s.t, encode(result))).(object), text
}

// command prepares tizon with the variables and arguments of a line, and no other TIZON_ variable.
func (s *session) command(line string) *exec.Cmd {
	words := strings.Fields(line)
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "TIZON_") })
	for len(words) > 0 && strings.HasPrefix(words[0], "TIZON_") {
		env, words = append(env, words[0]), words[1:]
	}
	cmd := exec.Command(binary(s.t), words...)
	cmd.Dir, cmd.Env = s.dir, env
	return cmd
}

func (s *session) start(cmd *exec.Cmd) {
	if s.server != nil {
		s.server.Stop()
	}
	s.server = rig.Start(s.t, cmd)
	s.client = rig.NewClient(s.t, s.server.URL).WithToken(token)
}

func (s *session) run(line string) (object, string) {
	line, input, hasInput := strings.Cut(line, "< ")
	if hasInput {
		input = s.file(input)
	}
	outcome := rig.Run(s.t, s.command(line), input)
	text := strings.ReplaceAll(outcome.Stdout, `\n`, "\n") + outcome.Stderr // a tool's lines are escaped on stdio
	return object{"exit": outcome.Status, "stdout": content(outcome.Stdout)}, text
}

func (s *session) call(line string) (object, string) {
	tool, arguments, _ := strings.Cut(line, " ")
	message, client := testkit.ToolCall(tool, arguments), s.client
	if s.modern {
		message, client = testkit.ModernToolCall(tool, arguments), client.ForModernCall(tool)
	}
	var answer string
	if s.onStdio != nil {
		answer = s.onStdio(message)
	} else {
		answer = client.Want("POST", "/api/mcp", message, http.StatusOK).Body
	}
	result := testkit.Decode[struct {
		Result struct {
			IsError bool
			Content []struct{ Text string }
		}
	}](s.t, answer).Result
	if len(result.Content) != 1 {
		s.t.Fatalf("%s did not get one block of text: %s", line, answer)
	}
	return object{"isError": result.IsError}, result.Content[0].Text
}

var headerInStep = regexp.MustCompile(`^\[([\w-]+): ?([^\]]*)\] ?`)

func (s *session) send(method, line string) (object, string) {
	path, body, _ := strings.Cut(strings.NewReplacer("$ETAG", s.etag, "$META", testkit.ModernMeta).Replace(line), " ")
	client := s.client
	for headerInStep.MatchString(body) {
		header := headerInStep.FindStringSubmatch(body)
		client, body = client.With(header[1], header[2]), body[len(header[0]):]
	}
	switch {
	case strings.HasPrefix(body, "@"):
		body = s.file(body[1:])
	case strings.HasPrefix(body, "*"):
		body = strings.Repeat("x", testkit.Must(strconv.Atoi(body[1:])))
	}
	reply := client.Do(method, path, body)
	result := object{"status": reply.Status, "headers": promisedHeaders(reply.Header), "body": content(reply.Body)}
	if methods := reply.Header.Get("Allow") + reply.Header.Get("Access-Control-Allow-Methods"); methods != "" {
		result["allow"] = strings.Split(methods, ", ")
	}
	if body, _ := result["body"].(object); strings.HasPrefix(path, "/api/trafico") && reply.Status == http.StatusOK {
		for _, exchange := range body["intercambios"].([]any) {
			for _, varies := range []string{"inicio", "ms", "cliente", "sonda", "cabeceras_peticion", "cabeceras_respuesta"} {
				if _, present := exchange.(object)[varies]; present {
					exchange.(object)[varies] = anyText
				}
			}
		}
	}
	return result, reply.Body
}

// promisedHeaders writes the headers that callers act on, without their parameters.
func promisedHeaders(header http.Header) string {
	var present []string
	for _, name := range []string{"Content-Type", "Idempotent-Replayed", "Mcp-Session-Id", "WWW-Authenticate", "Access-Control-Allow-Origin"} {
		if value := strings.Fields(header.Get(name)); len(value) > 0 {
			present = append(present, strings.TrimPrefix(name+": ", "Content-Type: ")+strings.TrimSuffix(value[0], ";"))
		}
	}
	return strings.Join(present, ", ")
}

// content returns the value of a JSON text, the list of them in JSON Lines,
// anyText for other text, and nil for none.
func content(text string) any {
	var values []any
	for decoder := json.NewDecoder(strings.NewReader(text)); decoder.More(); {
		var value any
		if decoder.Decode(&value) != nil {
			return anyText
		}
		values = append(values, value)
	}
	if len(values) == 1 {
		return values[0]
	}
	return values
}

// board returns the running server's board as splitBoard gives it, or an empty one before any has started.
func (s *session) board() object {
	if s.client.URL == "" {
		return object{}
	}
	reply := s.client.Want("GET", "/api/tablero", "", http.StatusOK)
	s.etag = reply.Header.Get("ETag")
	return splitBoard(testkit.Decode[object](s.t, reply.Body))
}
