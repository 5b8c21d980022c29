package released

import (
	"regexp"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// An amendment puts today's result in the place of a released one that was changed on
// purpose. The recordings stay as they were made, and CHANGELOG.md names each change.
type amendment struct{ released, today string } // a regular expression, and its replacement

var amendments = map[string][]amendment{
	// An error that answers no request has no id, unless the client named an older version.
	"protocol.txt": {{`"id":null,`, ``}},

	// With solo_retrasadas, a ticket that is on time but has a late part is named.
	"tools.txt": {{`(\{"solo_retrasadas":(?:true|"si")\} ~ .*)!#7`, `$1#7`}},

	// --menu alone keeps its kitchen, so one that is thrown away has to be asked for.
	"commands.txt": {{`TIZON_MENU=menu.json`, `$0 TIZON_DB=:memory:`}, {`--menu menu.json --origins`, `--db :memory: $0`}},

	// A new cut-off moves no ticket to another shift, so the summary stays as it was.
	"routes.txt": {{`(?m)^(\+ \{"ajustes":\{"corte":"12:30"[^}]*\}),"resumen":.*,("turno":)`, `$1,$2`}},

	// A line that was added later does not postpone the others.
	"lines-board.json": {{`(?s)("limite_min":\s*)88(.*?"vence":\s*"2026-03-14T20:)28`, `${1}78${2}18`}},

	// What an open ticket has had delivered or voided counts at once.
	"lines-shift.json": {
		{`("valor_centavos":\s*)58000`, `${1}74000`},
		{`\{\s*"id":\s*"langosta"`, `{"id":"ceviche","nombre":"Ceviche","porciones":1},$0`},
		{`"motivo":\s*"Era una",[^}]*\}`, `$0,{"motivo":"Cambió de idea","porciones":1}`},
	},
}

// recording returns a file of testdata with its amendments.
func recording(t *testing.T, name string) string {
	t.Helper()
	text := testkit.ReadFile(t, "testdata/"+name)
	for _, a := range amendments[name] {
		released := regexp.MustCompile(a.released)
		if !released.MatchString(text) {
			t.Fatalf("%s has nothing like %s to amend", name, a.released)
		}
		text = released.ReplaceAllString(text, a.today)
	}
	return text
}
