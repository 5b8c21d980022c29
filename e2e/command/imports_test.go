package command

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const module = "github.com/tizon-mcp/tizon/"

// Each rule forbids some packages to import others, directly or through any
// chain. The standard library reaches os by itself, so that rule is direct.
var importRules = []struct {
	packages, forbidden string
	direct              bool
}{
	{`^(core/kitchen|internal/prose)$`, `^(os|net|syscall)(/|$)|^[^/]*\.|^core/(api|demo|menu|surface|mcp/(rpc|web|access|tool))|^internal/(browser|siteheaders)`, true},
	{`^internal/(wire|protocol|lang)$`, `^[^/]*\.|^core/`, true},
	{`^core/`, `^(native|wasm|worker|ui|dev|e2e)(/|$)|^syscall/js$`, true},
	{`^ui(/|$)`, `^core/|mcp-go|^net/http$`, false},
	{`^(core|wasm|worker|ui)(/|$)`, `sqlite|jackc/`, false},
	{`^(wasm/tab|wasm/internal/|core/api$)`, `excelize`, false},
}

func TestImportRules(t *testing.T) {
	for _, platform := range [][]string{nil, {"GOOS=js", "GOARCH=wasm"}} {
		list := exec.Command("go", "list", "-e", "-f", `{{.ImportPath}};{{join .Imports " "}};{{join .Deps " "}}`, "./core/...", "./internal/...", "./ui/...", "./wasm/...", "./worker/...")
		list.Dir, list.Env = rig.Root(), append(os.Environ(), platform...)
		listing := strings.ReplaceAll(string(testkit.Must(list.Output())), module, "")
		for _, rule := range importRules {
			checkImports(t, listing, regexp.MustCompile(rule.packages), regexp.MustCompile(rule.forbidden), rule.direct)
		}
	}
}

func checkImports(t *testing.T, listing string, packages, forbidden *regexp.Regexp, direct bool) {
	checked := 0
	for line := range strings.Lines(listing) {
		fields := strings.Split(line, ";")
		if !packages.MatchString(fields[0]) {
			continue
		}
		imports := fields[2]
		if direct {
			imports = fields[1]
		}
		for imported := range strings.FieldsSeq(imports) {
			if checked++; forbidden.MatchString(imported) {
				t.Errorf("%s imports %s", fields[0], imported)
			}
		}
	}
	if checked == 0 {
		t.Errorf("no package matches %s", packages)
	}
}
