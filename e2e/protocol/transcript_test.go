package protocol

import (
	"cmp"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the transcripts' replies and the tool reference from what stdio answers")

// Every transcript starts on a fresh demo at this instant, five minutes after
// New York's clocks went back.
const (
	frozenNow = "2026-11-01T06:05:00Z"
	zone      = "America/New_York"
)

// A transcript is a txtar file. Its comment says what it guards. Each "send"
// holds one message, and so does each "reply" that follows it.
type transcript struct {
	path    string
	archive *txtar.Archive
}

// A host plays messages, in order and in one language, on a fresh demo, and returns the replies.
// It may look at the expected ones only to know when to wait for a notification.
type host func(t *testing.T, l lang.Language, messages, expected []string) (replies []string)

// replayAll plays each transcript in Spanish and in English. The English one, in the folder en,
// has the same name and sends the same messages.
func replayAll(t *testing.T, play host, rewrite bool) {
	paths, err := filepath.Glob("testdata/transcripts/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no transcripts: %v", err)
	}
	for _, path := range paths {
		name := filepath.Base(path)
		for l, inLanguage := range []string{lang.Spanish: path, lang.English: filepath.Join(filepath.Dir(path), "en", name)} {
			t.Run(strings.TrimSuffix(name, ".txtar")+"/"+lang.Language(l).String(), func(t *testing.T) {
				script := transcript{inLanguage, testkit.Must(txtar.ParseFile(path))}
				messages := script.sections("send")
				if !rewrite {
					script.archive = testkit.Must(txtar.ParseFile(inLanguage))
				}
				if !slices.Equal(script.sections("send"), messages) {
					t.Fatalf("%s does not send what %s does. Run the tests with -update.", inLanguage, path)
				}
				replies := play(t, lang.Language(l), messages, script.sections("reply"))
				for i := range replies {
					replies[i] = serverVersion.ReplaceAllString(replies[i], `${1}VERSION"`)
				}
				if rewrite {
					script.rewrite(t, replies)
				}
				script.compare(t, replies)
			})
		}
	}
}

// mcpPath asks for English in its query, and gets Spanish by default.
func mcpPath(l lang.Language) string { return "/api/mcp" + l.T("", "?idioma=en") }

var (
	serverVersion = regexp.MustCompile(`("name":"tizon","version":")[^"]*"`)
	repetition    = regexp.MustCompile(`\{\{(\d+) × (.)\}\}`)
)

// expand writes out the two abbreviations: {{meta}}, and {{3 × a}} for aaa.
func expand(message string) string {
	return repetition.ReplaceAllStringFunc(strings.ReplaceAll(message, "{{meta}}", testkit.ModernMeta), func(match string) string {
		parts := repetition.FindStringSubmatch(match)
		return strings.Repeat(parts[2], testkit.Must(strconv.Atoi(parts[1])))
	})
}

func (s transcript) sections(name string) (texts []string) {
	for _, file := range s.archive.Files {
		if text := strings.TrimSpace(string(file.Data)); file.Name == name && text != "" {
			texts = append(texts, expand(text))
		}
	}
	return texts
}

func (s transcript) compare(t *testing.T, got []string) {
	want := s.sections("reply")
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("%d replies, want %d:\n%s", len(got), len(want), strings.Join(got, "\n"))
	}
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("reply %d:\n got %s\nwant %s", i+1, got[i], want[i])
		}
	}
}

func (s transcript) rewrite(t *testing.T, replies []string) {
	var files []txtar.File
	for _, file := range s.archive.Files {
		if file.Name != "send" {
			continue
		}
		files = append(files, file)
		for awaited := !isNotification(string(file.Data)); awaited && len(replies) > 0; replies = replies[1:] {
			files = append(files, txtar.File{Name: "reply", Data: []byte(replies[0] + "\n")})
			// An update follows the reply that caused it, and an empty stream's result its acknowledgement.
			awaited = isNotification(replies[0]) && !isUpdate(replies[0]) && !opensStream(replies[0]) || len(replies) > 1 && isUpdate(replies[1])
		}
	}
	s.archive.Files = files
	if err := os.WriteFile(s.path, txtar.Format(s.archive), 0o644); err != nil {
		t.Fatal(err)
	}
}

func isNotification(message string) bool {
	return strings.Contains(message, `"method":"notifications/`)
}

func isUpdate(message string) bool {
	return strings.Contains(message, `"method":"notifications/resources/updated"`)
}

func opensStream(reply string) bool { return strings.Contains(reply, `"resourceSubscriptions":`) }

// converse sends messages as an HTTP client would: it repeats in a header the
// version of the last handshake, and cancels a subscription by closing its stream.
func converse(messages, expected []string, post func(message string, headers map[string]string) *rig.Messages) (replies []string) {
	var negotiated string
	var stream *rig.Messages
	for _, message := range messages {
		headers := headersFor(message)
		if negotiated != "" && headers["MCP-Protocol-Version"] == "" {
			headers["MCP-Protocol-Version"] = negotiated
		}
		if stream != nil && strings.Contains(message, "notifications/cancelled") {
			_ = stream.Close()
			stream = nil
		}
		body := post(message, headers)
		for reply := body.Next(); reply != ""; reply = body.Next() {
			replies = append(replies, reply)
			if version := handshakeResult.FindStringSubmatch(reply); version != nil {
				negotiated = version[1]
			}
			if opensStream(reply) {
				stream = body
				break
			}
		}
		for stream != nil && len(replies) < len(expected) && isUpdate(expected[len(replies)]) {
			replies = append(replies, stream.Next())
		}
	}
	return replies
}

var handshakeResult = regexp.MustCompile(`"result":\{"protocolVersion":"([^"]+)"`)

// headersFor gives a message the headers that its era requires over HTTP.
func headersFor(message string) map[string]string {
	headers := map[string]string{"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
	var parsed struct {
		Method string
		Params struct {
			Name, URI string
			Meta      map[string]any `json:"_meta"`
		}
	}
	_ = json.Unmarshal([]byte(message), &parsed) // some messages are malformed on purpose
	if version, ok := parsed.Params.Meta["io.modelcontextprotocol/protocolVersion"].(string); ok {
		headers["MCP-Protocol-Version"], headers["Mcp-Method"] = version, parsed.Method
		if name := cmp.Or(parsed.Params.Name, parsed.Params.URI); name != "" {
			headers["Mcp-Name"] = name
		}
	}
	return headers
}
