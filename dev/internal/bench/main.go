// Command bench measures Tizón on loopback, and prints the tables of docs/performance.md.
//
// Its sections are this package's end-to-end tests, which fail on a wrong answer
// from any server. The check runs them with tiny loads, so that they keep working.
// This command runs them at full size, on a build made as a release's is.
package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

var sections = map[string]string{
	"http":    "a call's CPU over HTTP, beside the Go and TypeScript SDKs (needs Node)",
	"stdio":   "the time and memory that a start takes, beside both SDKs (needs Node)",
	"history": "100,000 tickets of history against 1,000 (needs Postgres)",
	"scale":   "5,000 dishes and 2,000 open tickets against a tenth",
	"boards":  "how soon a change reaches 500 open boards (needs Postgres)",
	"visit":   "a first visit to the static site over a slow link (needs Chromium)",
	"worker":  "a call's CPU on workerd, beside a plain JavaScript Worker (needs Node)",
}

func main() {
	names := slices.Sorted(maps.Keys(sections))
	rounds := flag.Uint("rounds", 7, "repeat each measurement `N` times")
	dist := flag.String("dist", "", "measure the build in `DIR` instead of making one")
	flag.Usage = func() {
		fmt.Fprint(os.Stderr, "Usage: go run ./dev bench [flags] [SECTION ...]\n\nWith no section, it runs them all:\n\n")
		for _, name := range names {
			fmt.Fprintf(os.Stderr, "  %-9s %s\n", name, sections[name])
		}
		fmt.Fprintln(os.Stderr)
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() > 0 {
		names = flag.Args()
	}
	if i := slices.IndexFunc(names, func(name string) bool { return sections[name] == "" }); i >= 0 {
		fmt.Fprintf(os.Stderr, "dev bench: there is no section %q; flags go before sections, and --help lists both\n", names[i])
		os.Exit(2)
	}
	if *rounds == 0 {
		fmt.Fprintln(os.Stderr, "dev bench: --rounds must be at least 1")
		os.Exit(2)
	}
	if err := run(names, *rounds, *dist); err != nil {
		fmt.Fprintln(os.Stderr, "dev bench:", err)
		os.Exit(1)
	}
}

func run(names []string, rounds uint, dist string) error {
	root, err := repo.Find()
	if err != nil {
		return err
	}
	if dist == "" {
		dist = root.Path("dist")
		err = repo.Run(root.Go("run", "./dev", "build"))
	} else {
		dist, err = filepath.Abs(dist)
	}
	if err != nil {
		return err
	}
	cmd := root.Go("test", "-tags", "e2e", "-timeout", "0", "-run", "(?i)^Test("+strings.Join(names, "|")+")$", "-full", "-rounds", fmt.Sprint(rounds))
	cmd.Dir = root.Path("dev/internal/bench") // Only there does go test show the output as it comes.
	return repo.Run(repo.With(cmd, "TIZON_DIST="+dist))
}
