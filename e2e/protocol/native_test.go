package protocol

import (
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestTranscripts(t *testing.T) {
	t.Run("stdio", func(t *testing.T) {
		replayAll(t, func(t *testing.T, l lang.Language, messages, _ []string) []string { return overStdio(t, l, messages) }, *update)
	})
	t.Run("http", func(t *testing.T) {
		replayAll(t, func(t *testing.T, l lang.Language, messages, expected []string) []string {
			return overHTTP(t, rig.Serve(t, rig.Binary(t), "--now", frozenNow, "--tz", zone).URL+mcpPath(l), messages, expected)
		}, false)
	})
}

// overStdio pipes all the messages in at once, and closes stdin.
func overStdio(t *testing.T, l lang.Language, messages []string) []string {
	t.Helper()
	args := []string{"--now", frozenNow, "--tz", zone}
	if l == lang.English {
		args = append(args, "--lang", "en")
	}
	stdout, _ := pipe(t, strings.Join(messages, "\n")+"\n", args...)
	return lines(stdout)
}

// pipe runs tizon to its end, which must be a clean one.
func pipe(t *testing.T, stdin string, args ...string) (stdout, stderr string) {
	t.Helper()
	out := rig.Run(t, exec.Command(rig.Binary(t), args...), stdin)
	if out.Status != 0 {
		t.Fatalf("exit status %d: %s", out.Status, out.Stderr)
	}
	return out.Stdout, out.Stderr
}

func lines(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

func overHTTP(t *testing.T, url string, messages, expected []string) []string {
	t.Helper()
	return converse(messages, expected, func(message string, headers map[string]string) *rig.Messages {
		client := rig.NewClient(t, url)
		for name, value := range headers {
			client = client.With(name, value)
		}
		response := testkit.Must(http.DefaultClient.Do(testkit.Must(client.Request(http.MethodPost, "", message))))
		return rig.ReadMessages(t, response.Body)
	})
}
