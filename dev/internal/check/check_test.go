package check

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tizon-mcp/tizon/dev/internal/repo"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestBudgets(t *testing.T) {
	for _, c := range []struct {
		module, styles, server, other int
		want                          string
	}{
		{1_799_000, 1000, 2_301_000, 3_000_000, ""},
		{1_799_000, 1001, 2_300_000, 1, "the page (module, scripts and styles) is over its budget by 1 bytes"},
		{1_000_000, 0, 2_500_002, 1, "the in-tab server is over its budget by 2 bytes"},
		{1_600_000, 0, 2_500_003, 1, "the in-tab server is over its budget by 3 bytes\nthe WebAssembly of a first visit is over its budget by 3 bytes"},
		{1_000_000, 0, 0, 1, "the in-tab server is missing from the site"},
		{1_000_000, 0, 1, 3_000_004, "the module other.wasm is over its budget by 4 bytes"},
	} {
		site := fstest.MapFS{
			"assets/1/ui.wasm.br":     {Data: make([]byte, c.module)},
			"assets/1/base.css.br":    {Data: make([]byte, c.styles)},
			"assets/1/reader.wasm.br": {Data: make([]byte, 1)},
			"assets/1/server.wasm.br": {Data: make([]byte, c.server)},
			"assets/1/other.wasm.br":  {Data: make([]byte, c.other)},
			"assets/1/ui.wasm.gz":     {Data: make([]byte, c.module)},
		}
		got := ""
		if err := checkBudgets(site, io.Discard); err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestAFailureFailsTheCheckAndHidesNoOtherStep(t *testing.T) {
	var out strings.Builder
	err := new(checker).run([]step{
		{"first", func(*checker) error { return errors.New("the cause") }},
		{"second", func(*checker) error { return nil }},
	}, &out)
	if err == nil || !strings.HasSuffix(err.Error(), "go run ./dev check first") {
		t.Errorf("got %v", err)
	}
	for _, want := range []string{"the cause", "first     FAILED", "second    passed"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the output lacks %q:\n%s", want, out.String())
		}
	}
}

func TestMissingToolsFail(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	c := &checker{root: repo.Root(t.TempDir())}
	for want, err := range map[string]error{"run npm ci": c.eslint(), "install golangci-lint": c.lint()} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnlySourceProjectsAreTypeChecked(t *testing.T) {
	got, err := typeScriptProjects(fstest.MapFS{
		"ui/web/tsconfig.json": {}, "ui/web/tsconfig.sw.json": {}, "ui/web/boot.js": {},
		"node_modules/a/tsconfig.json": {}, "dist/tsconfig.json": {}, ".wrangler/tsconfig.json": {},
	})
	if want := []string{"ui/web/tsconfig.json", "ui/web/tsconfig.sw.json"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestTheRaceDetectorGoesWhereItCanFindSomething(t *testing.T) {
	for _, c := range []struct {
		folder, code, test string
		want               bool
	}{
		{"core/a", "// Tickets go out in order.", "", false},
		{"core/a", "\tgo poll()", "", true},
		{"core/a", `import "sync"`, "", true},
		{"examples/new", "", "\tgo func() {}()", true},
		{"examples/new", "", `import "net/http/httptest"`, true},
		{"e2e/a", "", "\tgo func() {}()", false},
	} {
		p := goPackage{ImportPath: repo.Module + "/" + c.folder, Dir: t.TempDir(), GoFiles: []string{"a.go"}, XTestGoFiles: []string{"a_test.go"}}
		testkit.NoError(t, os.WriteFile(filepath.Join(p.Dir, "a.go"), []byte(c.code), 0o644))
		testkit.NoError(t, os.WriteFile(filepath.Join(p.Dir, "a_test.go"), []byte(c.test), 0o644))
		if got := p.canRace(); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}
