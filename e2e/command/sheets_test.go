package command

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func TestEachSheetThatIsNamedIsRead(t *testing.T) {
	workbook := filepath.Join(rig.Root(), "e2e", "screens", "testdata", "karte.xlsx")
	for want, flags := range map[string][]string{
		"[salat]":             {"--sheet", "Mittag"},
		"[suppe fisch]":       {"--sheet", "Früh & spät"},
		"[salat suppe fisch]": {"--sheet", "Mittag", "--sheet", "Früh & spät"},
	} {
		out := run(t, t.TempDir(), "", rig.Binary(t), append([]string{"menu", "--json", workbook}, flags...)...)
		if got := fmt.Sprint(testkit.Decode[wire.MenuReport](t, out.Stdout).Added); got != want {
			t.Errorf("%q gives %s, want %s", flags, got, want)
		}
	}
}
