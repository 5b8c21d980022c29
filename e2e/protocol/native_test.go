package protocol

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

func TestTranscripts(t *testing.T) {
	t.Run("stdio", func(t *testing.T) {
		replayAll(t, func(t *testing.T, messages, _ []string) []string { return overStdio(t, messages) }, *update)
	})
	t.Run("http", func(t *testing.T) {
		replayAll(t, func(t *testing.T, messages, expected []string) []string {
			return overHTTP(t, rig.Serve(t, rig.Binary(t), "--now", frozenNow, "--tz", zone).URL, messages, expected)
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
	out := rig.Run(t, exec.Command(rig.Binary(t), args...), stdin)
	if out.Status != 0 {
		t.Fatalf("exit status %d: %s", out.Status, out.Stderr)
	}
	return out.Stdout, out.Stderr
}

func lines(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

func overHTTP(t *testing.T, base string, messages, expected []string) []string {
	t.Helper()
	return converse(messages, expected, func(message string, headers map[string]string) *rig.Messages {
		client := rig.NewClient(t, base)
		for name, value := range headers {
			client = client.With(name, value)
		}
		return client.Send(message)
	})
}
