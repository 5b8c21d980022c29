package notices

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tizon-mcp/tizon/dev/internal/repo"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestOnlyWhatIsLinkedIsListed(t *testing.T) {
	root := testkit.Must(repo.Find())
	page := string(testkit.Must(For(root, Program{"js", "wasm", []string{"./ui"}})))
	binary := string(testkit.Must(For(root, Program{"linux", "amd64", []string{"./native/cmd/tizon"}})))
	for module, want := range map[string][2]bool{
		"Go, with its standard library": {true, true},
		"maragu.dev/gomponents":         {true, true},
		"modernc.org/sqlite":            {false, true},
		"github.com/chromedp/chromedp":  {false, false},
		repo.Module:                     {false, false},
	} {
		if got := [2]bool{strings.Contains(page, "==== "+module+" "), strings.Contains(binary, "==== "+module+" ")}; got != want {
			t.Errorf("%s in the page and in the binary: got %v, want %v", module, got, want)
		}
	}
}

func TestEveryLicenceFileIsTakenAndOneIsRequired(t *testing.T) {
	module := fstest.MapFS{"license.go": {Data: []byte("code")}}
	_, err := licencesIn(module)
	testkit.WantError(t, err, "no licence file")

	module["LICENSE-3RD-PARTY.md"] = &fstest.MapFile{Data: []byte("theirs")}
	module["NOTICE"] = &fstest.MapFile{Data: []byte("a notice")}
	const want = "\n-- LICENSE-3RD-PARTY.md --\n\ntheirs\n\n-- NOTICE --\n\na notice\n"
	if got := string(testkit.Must(licencesIn(module))); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
