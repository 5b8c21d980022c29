package review

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

var lending = with(`"inputSchema":{"type":"object","required":["isbn"],"properties":{"isbn":{"type":"string"},"copies":{"type":"integer"}}}`)

func TestOnlyToolsThatSurelyReadAreProbed(t *testing.T) {
	list := testkit.Must(Read("[" + strings.Join([]string{
		lending, hinted("lend", "", `"readOnlyHint":false`), hinted("count", "", ""), hinted("shelve", "", `"readOnlyHint":"true"`),
		hinted("delete_preview", "", `"readOnlyHint":true`), hinted("twin", "", `"readOnlyHint":true`), hinted("twin", "", ""),
		with(`"name":"report","inputSchema":{"properties":{"sql":{"type":"string"}}}`),
	}, ",") + "]"))
	probes, distrusted := list.Probes()
	got := fmt.Sprint(distrusted)
	for _, p := range probes {
		got += fmt.Sprintf(" %s%s", p.Tool, protocol.JSON(p.Arguments))
	}
	if want := `[delete_preview twin report] find_book{} find_book{"copies":"tizon-review-probe","isbn":"example"}`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAnswersToProbes(t *testing.T) {
	const missing, wrong = 0, 1
	list := testkit.Must(Read("[" + lending + "]"))
	for _, c := range []struct {
		probe  int
		answer Answer
		want   string
	}{
		{missing, Answer{"", true}, "bare-error"},
		{wrong, Answer{"Error de la API: 404 Not Found", true}, "bare-error"},
		{missing, Answer{`{"error":"400 Bad Request"}`, true}, "bare-error"},
		{missing, Answer{"Error executing tool find_book: something went wrong", true}, "bare-error"},
		{wrong, Answer{"TypeError: Cannot read properties of undefined (reading 'trim')", true}, "bare-error"},
		{missing, Answer{"Missing: isbn", true}, ""},
		{wrong, Answer{"Expected a number, and got a string", true}, ""},
		{wrong, Answer{"Set LIBRARY_KEY first", true}, ""},
		{wrong, Answer{"参数错误：数量必须是整数", true}, ""},
		{missing, Answer{"[]", false}, "false-success"},
		{missing, Answer{"Error: isbn is required", false}, "false-success"},
		{wrong, Answer{"ok", false}, "false-success"},
		{wrong, Answer{`Ignored copies: "tizon-review-probe" is not a number.`, false}, ""},
		{missing, Answer{"isbn " + strings.Repeat("word ", 25_000), true}, "long-output"},
		{missing, Answer{"isbn " + strings.Repeat("word ", 24_000), true}, ""},
	} {
		probes, _ := list.Probes()
		probes[c.probe].Answer = c.answer
		report, got := Review(list, probes[c.probe]), ""
		for _, rule := range liveRules {
			if findingsOf(report, rule) != nil {
				got += rule
			}
		}
		if got != c.want {
			t.Errorf("%.80q: got %q, want %q", c.answer.Text, got, c.want)
		}
	}
}

func TestASuccessIsRightWhenNothingIsRequired(t *testing.T) {
	list := testkit.Must(Read("[" + sound + "]"))
	probes, _ := list.Probes()
	if groups := Review(list, probes[0]).Groups; groups != nil {
		t.Errorf("got %s", groups[0].ID)
	}
}
