package shell

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheShellHoldsWhatTheLoaderNeeds(t *testing.T) {
	var b strings.Builder
	if err := Render(&b, "assets/abc/"); err != nil {
		t.Fatal(err)
	}
	wanted := []string{`src="assets/abc/boot.js"`, `id="app"`, `id="boot"`, `id="boot-progress"`, `id="boot-status"`, `id="boot-error"`, `"og:image"`, `name="description"`}
	files, err := os.ReadDir("../web")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".css" {
			wanted = append(wanted, `href="assets/abc/`+file.Name()+`"`)
		}
	}
	for _, part := range wanted {
		if !strings.Contains(b.String(), part) {
			t.Errorf("the shell lacks %s", part)
		}
	}
	for _, part := range []string{`="/`, "://", "style=", "<style"} {
		if strings.Contains(b.String(), part) {
			t.Errorf("the shell holds %s, which breaks a sub-path or the content policy", part)
		}
	}
}

// A browser drops what it does not know without a word, and the tests' browsers are
// all recent. The oldest that the page accepts are named in web/boot.js.
func TestStylesheetsSuitTheOldestBrowser(t *testing.T) {
	tooNew := map[string]string{
		`(?i)light-dark\(`: "write var(--if-light, A) var(--if-dark, B), as base.css explains",
		`(?m)^\s*&`:        "write the whole selector instead of nesting it",
		`@(scope|starting-style)\b|(rgb|hsl|hwb|lab|lch|color)a?\(from\s`: "iPadOS 16.4 lacks it",
	}
	for _, name := range stylesheets {
		css, err := os.ReadFile(filepath.Join("../web", name))
		if err != nil {
			t.Fatal(err)
		}
		for pattern, advice := range tooNew {
			if found := regexp.MustCompile(pattern).Find(css); found != nil {
				t.Errorf("%s uses %q: %s", name, found, advice)
			}
		}
		if name != "base.css" && regexp.MustCompile(`[\s{;]color-scheme:`).Match(css) {
			t.Errorf("%s sets color-scheme, which does not switch the colours: list the element in base.css", name)
		}
	}
}
