package labserver

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// quotedCall matches a block of the essay: a server, a tool, its arguments, and the answer.
var quotedCall = regexp.MustCompile("(?s)```text\n(wrapper|tizon)> (\\w+) ([^\n]*)\n(.*?)\n```")

func TestTheEssayQuotesRealAnswers(t *testing.T) {
	essay := strings.ReplaceAll(string(testkit.Must(os.ReadFile("../../docs/design.md"))), "\r\n", "\n")
	quotes := quotedCall.FindAllStringSubmatch(essay, -1)
	if len(quotes) != 14 {
		t.Errorf("the essay quotes %d calls, and not a before and an after for each of seven decisions", len(quotes))
	}
	lab := New()
	for _, quote := range quotes {
		server, tool, arguments, quoted := quote[1], quote[2], quote[3], quote[4]
		send(t, lab, "POST", server+"/a/reiniciar", "", 204)
		var reply struct {
			Result struct{ Content []struct{ Text string } }
		}
		body := send(t, lab, "POST", server+"/a/api/mcp?idioma=en", testkit.ToolCall(tool, arguments), 200)
		testkit.NoError(t, json.Unmarshal([]byte(body), &reply))
		pattern := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(quoted), "…", ".+") + "$"
		if answer := reply.Result.Content[0].Text; !regexp.MustCompile(pattern).MatchString(answer) {
			t.Errorf("%s %s answers:\n%s\nThe essay quotes:\n%s", tool, arguments, answer, quoted)
		}
	}
}
