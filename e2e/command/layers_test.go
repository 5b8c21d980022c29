package command

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const module = "github.com/tizon-mcp/tizon/"

// layers run from the top down, and a package may import only its own layer and those below it.
// A package belongs to the first layer that names it or a folder above it. Every generic layer is
// below every layer of the restaurant, so no generic package can import the kitchen.
var layers = []layer{
	{"Tizón's programs", []string{
		"native/cmd", "native/internal", "wasm/cmd", "wasm/internal", "wasm/lab", "wasm/reader", "worker/cmd", "worker/internal",
		"ui/.", "ui/shell", "ui/internal/restaurant", "ui/internal/lab", "examples/wrapper", "internal/practice", "internal/labserver",
	}},
	{"the kitchen's routes", []string{"core/api"}},
	{"the kitchen's MCP surface", []string{"core/surface"}},
	{"what reads and shows a kitchen", []string{"core/menu", "core/demo", "core/present"}},
	{"the kitchen's rules", []string{"core/kitchen"}},
	{"the keys", []string{"core/keys"}},
	{"the journal", []string{"core/journal"}},
	{"the kitchen's shared types", []string{"internal/wire", "internal/zones", "core/release"}},

	{"the starter", []string{"examples/starter"}},
	{"the generic playground", []string{"ui"}},
	{"the generic hosts", []string{"host", "native", "wasm", "worker"}},
	{"the MCP machinery", []string{"core/mcp"}},
	{"the generic shared types", []string{
		"core/teach", "internal/lang", "internal/prose", "internal/protocol", "internal/review", "internal/siteheaders", "internal/tokens",
	}},
}

type layer struct {
	name    string
	folders []string // "ui/." is that package alone
}

func layerOf(path string) int {
	return slices.IndexFunc(layers, func(l layer) bool {
		return slices.ContainsFunc(l.folders, func(folder string) bool { return strings.HasPrefix(path+"/.", folder+"/") || path+"/." == folder })
	})
}

func TestImportsPointDown(t *testing.T) {
	for _, p := range productPackages() {
		own := layerOf(p.path)
		if own < 0 {
			t.Errorf("%s is in no layer", p.path)
			continue
		}
		for _, imported := range p.imports {
			if path, ours := strings.CutPrefix(imported, module); ours && layerOf(path) < own {
				t.Errorf("%s is part of %s, and may not import %s", p.path, layers[own].name, path)
			}
		}
	}
}

// Each rule keeps some packages from linking others, directly or through any chain.
// The standard library reaches os by itself, so some rules are only about direct imports.
var forbiddenImports = []struct {
	packages, forbidden string
	direct              bool
}{
	{`^(core/(kitchen|keys|journal|teach)|internal/(wire|protocol|lang|prose))$`, `^(os|syscall)(/|$)|^net(/http)?$`, true},
	{`^core/(kitchen|keys|teach)$`, `^[^/]*\.`, true},
	{`^core/`, `^(host|native|wasm|worker|ui)(/|$)|^syscall/js$`, true},
	{`^ui(/|$)`, `^core/|mcp-go|^net/http$`, false},
	{`^(core|host|wasm|worker|ui|examples)(/|$)`, `sqlite|jackc/`, false},
	{`^(wasm/cmd/|wasm/lab$|core/api$)`, `excelize`, false},
	{`^(native|worker)/cmd/`, `^examples/`, false},
}

func TestHeavyAndPlatformPackagesStayWhereTheyBelong(t *testing.T) {
	packages := productPackages()
	for _, rule := range forbiddenImports {
		applies, forbidden, checked := regexp.MustCompile(rule.packages), regexp.MustCompile(rule.forbidden), false
		for _, p := range packages {
			if !applies.MatchString(p.path) {
				continue
			}
			checked = true
			imports := p.linked
			if rule.direct {
				imports = p.imports
			}
			for _, imported := range imports {
				if forbidden.MatchString(strings.TrimPrefix(imported, module)) {
					t.Errorf("%s imports %s", p.path, imported)
				}
			}
		}
		if !checked {
			t.Errorf("no package matches %s", rule.packages)
		}
	}
}

type goPackage struct {
	path            string
	imports, linked []string
}

// productPackages lists, natively and for WebAssembly, every package but those of tasks and tests.
func productPackages() []goPackage {
	tooling := regexp.MustCompile(`^(dev|e2e|internal/(browser|testkit))(/|$)`)
	var packages []goPackage
	for _, platform := range [][]string{nil, {"GOOS=js", "GOARCH=wasm"}} {
		list := exec.Command("go", "list", "-e", "-f", `{{.ImportPath}};{{join .Imports " "}};{{join .Deps " "}}`, "./...")
		list.Dir, list.Env = rig.Root(), append(os.Environ(), platform...)
		for line := range strings.Lines(string(testkit.Must(list.Output()))) {
			fields := strings.Split(strings.TrimPrefix(line, module), ";")
			if !tooling.MatchString(fields[0]) {
				packages = append(packages, goPackage{fields[0], strings.Fields(fields[1]), strings.Fields(fields[2])})
			}
		}
	}
	return packages
}
