// Command bench measures Tizón beside its baselines, on loopback, and says which
// of its targets are met. A missed target is a result; a wrong answer or a
// failed call, from any server, ends the run with an error.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
	"time"
)

type section struct {
	name, summary string
	measure       func(*lab) error
}

var sections = []section{
	{"http", "tools/call over HTTP, beside net/http and the Go and TypeScript SDKs (needs Node)", measureHTTP},
	{"stdio", "from exec to the first tools/list, beside the released binary and both SDKs (needs Node)", measureStdio},
	{"history", "100,000 tickets of history against 1,000 (needs Postgres and Node)", measureHistory},
	{"scale", "5,000 dishes and 2,000 open tickets against a tenth", measureScale},
	{"boards", "500 open boards, and 500 MCP listeners, on one server (needs Postgres)", measureBoards},
	{"bump", "what one bump sends to each screen, beside the plain board", measureBump},
	{"download", "what a visitor downloads (needs Chromium)", measureDownload},
	{"tab", "the server in the tab, beside a module that holds only mcp-go (needs Chromium)", measureTab},
	{"visit", "a first visit over a slow link, beside the MCP Inspector (needs Chromium and Node)", measureFirstVisit},
	{"worker", "the Worker on workerd, beside a plain JavaScript one (needs Node)", measureWorker},
}

func main() {
	var o options
	flag.IntVar(&o.rounds, "rounds", 7, "repeat each comparison `N` times, taking turns")
	flag.StringVar(&o.dist, "dist", "", "measure the build in `DIR` instead of making one")
	flag.StringVar(&o.released, "released", "", "compare with this `BINARY` of commit "+releasedCommit+", instead of building one from git's history")
	flag.Usage = printUsage
	flag.Parse()
	chosen, err := choose(flag.Args())
	if err == nil && o.rounds < 1 {
		err = errors.New("--rounds must be at least 1")
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "dev bench: %v\n\n", err)
		printUsage()
		os.Exit(2)
	}
	if err := run(o, chosen); err != nil {
		fmt.Fprintln(os.Stderr, "dev bench:", err)
		os.Exit(1)
	}
}

func printUsage() {
	fmt.Fprint(os.Stderr, "Usage: go run ./dev bench [flags] [SECTION ...]\n\nWith no section, it runs them all:\n\n")
	for _, s := range sections {
		fmt.Fprintf(os.Stderr, "  %-9s %s\n", s.name, s.summary)
	}
	fmt.Fprintln(os.Stderr)
	flag.PrintDefaults()
}

func choose(names []string) ([]section, error) {
	if len(names) == 0 {
		return sections, nil
	}
	var chosen []section
	for _, name := range names {
		i := slices.IndexFunc(sections, func(s section) bool { return s.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no section %q; flags go before sections", name)
		}
		chosen = append(chosen, sections[i])
	}
	return chosen, nil
}

// run goes on after a section fails, so that a missing tool costs only the
// sections that need it.
func run(o options, chosen []section) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	started := time.Now()
	l, err := newLab(ctx, o)
	if err != nil {
		return err
	}
	defer os.RemoveAll(l.dir)

	fmt.Printf("%s on %s/%s, %d cores. Figures are medians of %d rounds (%d for the slowest); ratios are taken within each round, with their range.\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), o.rounds, o.slowRounds())
	for _, s := range chosen {
		fmt.Printf("\n== %s ==\n", s.name)
		begun := time.Now()
		failure := l.measure(s)
		fmt.Printf("\n(%s)\n", time.Since(begun).Round(time.Second))
		if ctx.Err() != nil {
			return errors.New("interrupted")
		}
		if failure != nil {
			fmt.Println("FAILED:", failure)
			err = errors.Join(err, fmt.Errorf("%s: %w", s.name, failure))
		}
	}
	l.summarize(time.Since(started))
	return err
}
