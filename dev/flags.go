package main

import (
	"errors"
	"flag"
	"fmt"

	"github.com/tizon-mcp/tizon/dev/internal/build"
)

func newFlags(synopsis string) *flag.FlagSet {
	flags := flag.NewFlagSet("dev", flag.ContinueOnError)
	flags.Usage = func() {
		fmt.Fprintf(flags.Output(), "Usage: go run ./dev %s\n", synopsis)
		flags.PrintDefaults()
	}
	return flags
}

// addressFlags say where the site and the source are published.
func addressFlags(flags *flag.FlagSet, options *build.Options) {
	flags.StringVar(&options.URL, "url", "", "the site's public `URL`, which link previews need to find its picture")
	flags.StringVar(&options.Repository, "repository", "", "the `URL` of the source, which the manual and server.json link to")
}

// parseNone is parse for a task that takes only flags.
func parseNone(flags *flag.FlagSet, args []string) error {
	names, err := parse(flags, args)
	if err == nil && len(names) > 0 {
		return fmt.Errorf("this task takes no argument, and got %q", names[0])
	}
	return err
}

// parse returns the arguments that are not flags, wherever the flags stand.
func parse(flags *flag.FlagSet, args []string) ([]string, error) {
	var names []string
	for {
		if err := flags.Parse(args); err != nil {
			return nil, errors.Join(errUsage, err)
		}
		if flags.NArg() == 0 {
			return names, nil
		}
		names, args = append(names, flags.Arg(0)), flags.Args()[1:]
	}
}
