package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/dev/internal/build"
	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

func buildTask(args []string) error {
	flags := newFlags("build [flags] [" + strings.Join(build.Targets, "|") + " ...]")
	out := flags.String("out", "", "write into `DIR` instead of dist")
	var options build.Options
	flags.StringVar(&options.Server, "server", "", "build the server in `DIR`, such as examples/starter, into DIR/dist")
	flags.BoolVar(&options.Quick, "quick", os.Getenv("WRANGLER_COMMAND") == "dev", "compress lightly and keep the compiler's defaults: quicker to build, larger to download")
	flags.StringVar(&options.Version, "version", "", "report `VERSION` instead of the one in core/release")
	addressFlags(flags, &options)
	targets, err := parse(flags, args)
	if err != nil {
		return err
	}
	if len(targets) == 0 {
		targets = build.Targets
	}
	for _, target := range targets {
		if !slices.Contains(build.Targets, target) {
			return fmt.Errorf("there is no target %q; choose from %s", target, strings.Join(build.Targets, ", "))
		}
	}
	root, err := repo.Find()
	if err != nil {
		return err
	}
	builder, err := build.New(root, options)
	if err != nil {
		return err
	}
	for _, target := range targets {
		path, err := builder.Write(target, cmp.Or(*out, builder.Dist()))
		if err != nil {
			return err
		}
		fmt.Fprintln(os.Stderr, "wrote", filepath.Clean(path))
	}
	return nil
}
