package protocol

import (
	"io"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

func TestTranscripts(t *testing.T) {
	t.Run("stdio", func(t *testing.T) { replayAll(t, overStdio, *update) })
	t.Run("http", func(t *testing.T) {
		replayAll(t, func(t *testing.T, messages []string) []string {
			return overHTTP(t, rig.Serve(t, rig.Binary(t), "--now", frozenNow, "--tz", zone).URL, messages)
		}, false)
	})
}

// overStdio pipes all the messages in at once, and closes stdin.
func overStdio(t *testing.T, messages []string) []string {
	t.Helper()
	stdout, _ := pipe(t, strings.Join(messages, "\n")+"\n", "--now", frozenNow, "--tz", zone)
	return lines(stdout)
}

// pipe runs tizon to its end, which must be a clean one.
func pipe(t *testing.T, stdin string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, diagnostics strings.Builder
	cmd := exec.CommandContext(t.Context(), rig.Binary(t), args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &out, &diagnostics
	if err := cmd.Run(); err != nil {
		t.Fatalf("%v: %s", err, &diagnostics)
	}
	return out.String(), diagnostics.String()
}

func lines(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

func overHTTP(t *testing.T, base string, messages []string) []string {
	t.Helper()
	return converse(messages, func(message string, headers map[string]string) string {
		_, body := send(t, http.MethodPost, base+"/api/mcp", message, headers)
		return body
	})
}

// messagesIn reads a reply's body: nothing, one message, or an event stream.
func messagesIn(body string) (messages []string) {
	for _, line := range lines(body) {
		if line != "" && line != "event: message" {
			messages = append(messages, strings.TrimPrefix(line, "data: "))
		}
	}
	return messages
}

func send(t *testing.T, method, url, body string, headers map[string]string) (status int, reply string) {
	t.Helper()
	request := must(http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body)))
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	response := must(http.DefaultClient.Do(request))
	defer response.Body.Close()
	return response.StatusCode, strings.TrimSuffix(string(must(io.ReadAll(response.Body))), "\n")
}

func toolCall(name, arguments string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{` + modernMeta + `,"name":"` + name + `","arguments":` + arguments + `}}`
}

func says(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("missing %q in:\n%.2000s", phrase, text)
		}
	}
}
