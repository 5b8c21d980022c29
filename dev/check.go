package main

import (
	"strings"

	"github.com/tizon-mcp/tizon/dev/internal/check"
	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

func checkTask(args []string) error {
	flags := newFlags("check [flags] [" + strings.Join(check.Names(), "|") + " ...]")
	verbose := flags.Bool("v", false, "name each test, not only each package")
	names, err := parse(flags, args)
	if err != nil {
		return err
	}
	root, err := repo.Find()
	if err != nil {
		return err
	}
	return check.Run(root, names, *verbose)
}

// ciTask is what the workflows run. It is a script because it installs a system's packages.
func ciTask(args []string) error {
	if err := parseNone(newFlags("ci"), args); err != nil {
		return err
	}
	root, err := repo.Find()
	if err != nil {
		return err
	}
	return repo.Run(root.Command(root.Path(".ci/run")))
}
