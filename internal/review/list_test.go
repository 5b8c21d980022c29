package review

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestEveryFormOfAListGivesTheSameFigures(t *testing.T) {
	line := with("")
	reply := `{"jsonrpc":"2.0","id":2,"result":{"tools":[` + line + `],"nextCursor":null}}`
	for _, text := range []string{
		reply, `{"tools":[` + line + `]}`, "\r\n[" + sound + "]\r\n", "event: message\r\ndata: " + reply + "\r\n\r\n",
		`{"jsonrpc":"2.0","id":1,"result":{"capabilities":{"tools":{}}}}` + "\n" + reply + "\n" + `{"jsonrpc":"2.0","method":"ping"}`,
	} {
		report := Review(testkit.Must(Read(text)))
		if len(report.Costs) != 1 || report.Total.Bytes != len("["+line+"]") || report.Groups != nil {
			t.Errorf("got %+v from %s", report, text)
		}
	}
}

func TestWhatCannotBeRead(t *testing.T) {
	for text, want := range map[string]string{
		" ":                                   "nothing to read",
		"{\n\"tools\": [,]}":                  "line 2",
		"<html>":                              "line 1, near “<html>”",
		`{"tools":[{"name":`:                  "cut short",
		`{"mcpServers":{}}`:                   "holds no tools",
		`{"tools":null}`:                      "holds no tools",
		`[1,2]`:                               "holds no tools",
		`{"error":{"message":"No\u001b[2J"}}`: `an error, not a list of tools: “{"message":"No\u001b[2J"}”`,
		strings.Repeat("[", 201):              "200 levels",
		strings.Repeat(" ", MaxBytes+1):       "over 16 MiB",
		`{"tools":[` + strings.Repeat("{},", MaxTools) + "{}]}": "more than 10000 tools",
	} {
		_, err := Read(text)
		testkit.WantError(t, err, want)
	}
}

func TestTooManyArguments(t *testing.T) {
	var properties strings.Builder
	for i := range maxArguments {
		fmt.Fprintf(&properties, `"%d":true,`, i)
	}
	_, err := Read(`[{"name":"wide","inputSchema":{"properties":{` + properties.String() + `"last":true}}}]`)
	testkit.WantError(t, err, "more than 100000 arguments")
}

func omitted(report *Report) (text string) {
	for _, omission := range report.Omissions {
		text += omission.What.EN + "\n"
	}
	return text
}

func TestAReportSaysWhatItDidNotLookAt(t *testing.T) {
	list := testkit.Must(Read(`{"nextCursor":"2","tools":[` + described("Gibt das Buch zurück.") + "," + taking(`"n":{"$ref":"other.json"}`) + `]}`))
	testkit.Says(t, omitted(Review(list)), "more pages", "English or Spanish (1)", "Parts of schemas (1)", "No tool was called")
	if text := omitted(reviewOf(sound)); strings.Contains(text, "pages") || strings.Contains(text, "(") {
		t.Errorf("a plain list left out: %s", text)
	}
}

func TestCostsComeDearestFirstAndLeaveOutWhatIsForTheHost(t *testing.T) {
	icon := `"name":"with_icon","icons":[{"src":"` + strings.Repeat("a1", 500) + `"}]`
	costs := reviewOf(with(icon) + "," + described(strings.Repeat("Use it. ", 20))).Costs
	if costs[0].Tool != "find_book" || costs[1].Tokens < 10*costs[1].ModelTokens {
		t.Errorf("got %+v", costs)
	}
}

// Expanding these references would take 2^50 steps.
func TestReferencesAreFollowedOnce(t *testing.T) {
	definitions := `"d50":{"type":"array"}`
	for i := range 50 {
		definitions += fmt.Sprintf(`,"d%d":{"anyOf":[{"$ref":"#/$defs/d%[2]d"},{"$ref":"#/$defs/d%[2]d"}]}`, i, i+1)
	}
	report := reviewOf(with(`"inputSchema":{"type":"object","properties":{"a":{"$ref":"#/$defs/d0"}},"$defs":{` + definitions + `}}`))
	testkit.Says(t, omitted(report), "lie very deep")
}

func TestPrintable(t *testing.T) {
	if got := Printable("año\x1b]0;x\a\r\n\u009b\u202eñññ", 19); got != `año\x1b]0;x\a\r\n\u009b\u202eñ…` {
		t.Errorf("got %s", got)
	}
}

func FuzzAnyListIsReviewedOrRefused(f *testing.F) {
	for _, cases := range fixtures {
		f.Add("[" + cases.breaks[0] + "]")
	}
	f.Fuzz(func(t *testing.T, text string) {
		list, err := Read(text)
		if err != nil {
			return
		}
		probes, _ := list.Probes()
		for _, group := range Review(list, probes...).Groups {
			for _, repeat := range group.Repeats() {
				if shown := strings.Join(repeat.Places, "") + repeat.Detail.EN; Printable(shown, len(shown)) != shown {
					t.Errorf("%s shows %q", group.ID, shown)
				}
			}
		}
	})
}
