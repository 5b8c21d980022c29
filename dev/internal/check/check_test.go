package check

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tizon-mcp/tizon/dev/internal/build"
	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

func TestBudgets(t *testing.T) {
	for _, c := range []struct {
		module, styles, server int
		want                   string
	}{
		{build.PageBudget - 1000, 1000, build.ServerBudget, ""},
		{build.PageBudget - 1000, 1001, build.ServerBudget, "the page (module, scripts and styles) is over its budget by 1 bytes"},
		{1_000_000, 0, build.ServerBudget + 2, "the in-tab server is over its budget by 2 bytes"},
		{1_000_000, 0, 0, "the in-tab server is missing from the site"},
	} {
		site := fstest.MapFS{
			"assets/1/ui.wasm.br":     {Data: make([]byte, c.module)},
			"assets/1/base.css.br":    {Data: make([]byte, c.styles)},
			"assets/1/reader.wasm.br": {Data: make([]byte, 1)},
			"assets/1/server.wasm.br": {Data: make([]byte, c.server)},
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
	for _, want := range []string{"the cause", "first    FAILED", "second   passed"} {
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
