package check

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

// A goPackage is what go list says of one of the module's packages.
type goPackage struct {
	ImportPath, Dir                    string
	GoFiles, TestGoFiles, XTestGoFiles []string
}

func (p goPackage) tests() []string { return slices.Concat(p.TestGoFiles, p.XTestGoFiles) }

// under reports whether the package is in one of these folders of the checkout.
func (p goPackage) under(folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool {
		return strings.HasPrefix(p.ImportPath+"/", repo.Module+"/"+folder+"/")
	})
}

// runsInWasm holds for every package but those that need an operating system,
// so a new folder is checked for js/wasm without being named here.
func (p goPackage) runsInWasm() bool { return !p.under("dev", "e2e", "native", "internal/browser") }

// concurrency matches Go that starts a goroutine, or is written to be shared between several.
var concurrency = regexp.MustCompile(`(?m)^\s*go \w|"sync"|"sync/atomic"|/errgroup"|/synctest"|/httptest"|AfterFunc\(|\.Parallel\(`)

// canRace reports whether the race detector could find something in the package's
// tests. Those under e2e run the product in other processes, where it cannot see.
func (p goPackage) canRace() bool {
	return len(p.tests()) > 0 && !p.under("e2e") && slices.ContainsFunc(slices.Concat(p.GoFiles, p.tests()), func(name string) bool {
		source, err := os.ReadFile(filepath.Join(p.Dir, name))
		return err != nil || concurrency.Match(source) // go test will say what is wrong with the file.
	})
}

// hasTestsBeyond reports whether the package has a test file that it lacks in another listing.
func (p goPackage) hasTestsBeyond(listing []goPackage) bool {
	var known []string
	if i := slices.IndexFunc(listing, func(other goPackage) bool { return other.Dir == p.Dir }); i >= 0 {
		known = listing[i].tests()
	}
	return slices.ContainsFunc(p.tests(), func(name string) bool { return !slices.Contains(known, name) })
}

// listing prepares go list for all the module's packages. It lists the broken ones
// too, since the step that is given them says what is wrong.
func (c *checker) listing(flags ...string) *exec.Cmd {
	return c.root.Go(slices.Concat([]string{"list", "-e", "-json=ImportPath,Dir,GoFiles,TestGoFiles,XTestGoFiles"}, flags, []string{"./..."})...)
}

func list(listing *exec.Cmd) ([]goPackage, error) {
	out, err := repo.Output(listing)
	var packages []goPackage
	for decoder := json.NewDecoder(strings.NewReader(out)); err == nil && decoder.More(); {
		var p goPackage
		err = decoder.Decode(&p)
		packages = append(packages, p)
	}
	return packages, err
}

// choose returns the relative paths of the listed packages that a step wants. Those with
// the most test files come first, so that the longest does not start last and run alone.
// It is an error to choose none, since that step would then check nothing.
func choose(listing *exec.Cmd, wanted func(goPackage) bool) ([]string, error) {
	packages, err := list(listing)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(packages, func(a, b goPackage) int { return len(b.tests()) - len(a.tests()) })
	var paths []string
	for _, p := range packages {
		if wanted(p) {
			paths = append(paths, "."+strings.TrimPrefix(p.ImportPath, repo.Module))
		}
	}
	if len(paths) == 0 {
		return nil, errors.New("this step found no package to check")
	}
	return paths, nil
}
