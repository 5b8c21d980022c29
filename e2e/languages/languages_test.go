package languages

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// serverFolders hold all that can write to a caller.
var serverFolders = []string{"core", "host", "internal", "native", "wasm", "worker"}

// spanishData are the files, folders and texts whose Spanish is data, and no sentence for a caller.
var spanishData = map[string]string{
	"core/demo/script.go":  "what the demo's people typed",
	"core/demo/earlier.go": "the same, in its earlier shifts",
	"internal/zones":       "the names of places",
	"internal/review":      "words to look for in other servers' tools",
	"sin precio":           "a part of some dishes' ids",
}

func TestEverySentenceOfTheServerHasBothLanguages(t *testing.T) {
	faults, pairs := check(t, os.DirFS(rig.Root()))
	for _, fault := range faults {
		t.Error(fault)
	}
	if pairs < 300 {
		t.Errorf("only %d sentences were found, so the check has lost sight of them", pairs)
	}
}

func TestTheCheckCatchesEachFault(t *testing.T) {
	for statement, want := range map[string]string{
		`say(1, "Hay %d de %s.", "There are %d of %s.")`:               "",
		`say(1, "Hay %d de "+"%s.", "Of %[2]s there are %[1]d.")`:      "",
		`say(1, "Escribe el día.", "Write \"el día\", as Tizón does")`: "",
		`log("the store is closed", lang.Same("Square"))`:              "",

		`say(1, "No hay nada.", "")`:                      "is empty",
		`say(1, "Total", "Total")`:                        "the same in both",
		`say(1, "Hay %d de %s.", "Of %s there are %d.")`:  "different verbs",
		`say(1, "Hay %d.", "There are some.")`:            "different verbs",
		`say(1, "There is none.", "No hay nada.")`:        "English looks Spanish",
		`say(1, "Falta %s.", "%s is missing.", "el día")`: "Spanish with no English",
		`fmt.Errorf("la mesa está ocupada")`:              "Spanish with no English",
		`lang.Same("Nothing changed.")`:                   "lang.Same of a sentence",
		`send(refusal.Detail.ES)`:                         "only the Spanish",
	} {
		source := "package x\nfunc say(n int, es, en string, args ...any) {}\nfunc f() {" + statement + "}"
		faults, _ := check(t, fstest.MapFS{"core/x.go": {Data: []byte(source)}})
		if got := strings.Join(faults, "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", statement, got, want)
		}
	}
	for script, want := range map[string]int{
		"say(t(`Hay ${n}.`, `There are ${n}.`)) // la mesa": 0,
		`say("No hay comandas abiertas.")`:                  1,
	} {
		if faults, _ := check(t, fstest.MapFS{"core/x.js": {Data: []byte(script)}}); len(faults) != want {
			t.Errorf("%s: got %q", script, faults)
		}
	}
}

// check returns the faults in a checkout, and the number of two-language sentences that it saw.
func check(t *testing.T, root fs.FS) (faults []string, pairs int) {
	c := checker{files: token.NewFileSet(), pairAt: map[string][]int{}}
	var sources []*ast.File
	for _, name := range serverFiles(t, root) {
		text := testkit.Must(fs.ReadFile(root, name))
		if path.Ext(name) == ".js" {
			c.checkScript(name, string(text))
			continue
		}
		source := testkit.Must(parser.ParseFile(c.files, name, text, parser.SkipObjectResolution))
		ast.Inspect(source, c.findPairFunctions)
		sources = append(sources, source)
	}
	for _, source := range sources {
		ast.Inspect(source, c.visit)
	}
	return c.faults, c.pairs
}

func serverFiles(t *testing.T, root fs.FS) (names []string) {
	testkit.NoError(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		top, _, _ := strings.Cut(name, "/")
		switch skipped := !slices.Contains(serverFolders, top) || spanishData[name] != "" || forTests.MatchString(name); {
		case skipped && entry.IsDir():
			return fs.SkipDir
		case !skipped && (path.Ext(name) == ".go" || path.Ext(name) == ".js"):
			names = append(names, name)
		}
		return nil
	}))
	return names
}

var forTests = regexp.MustCompile(`(_test\.go|test|testdata|testkit|node_modules)$`)
