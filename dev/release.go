package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/tizon-mcp/tizon/core/release"
	"github.com/tizon-mcp/tizon/dev/internal/build"
	"github.com/tizon-mcp/tizon/dev/internal/pack"
	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

func releaseTask(args []string) error {
	flags := newFlags("release [flags] [OS/ARCH ...]")
	out := flags.String("out", "", "write into `DIR` instead of dist/release")
	var options build.Options
	flags.BoolVar(&options.Quick, "quick", false, "compress the playground lightly, for a trial run")
	flags.StringVar(&options.Version, "version", release.Version, "the `VERSION` that names the files and that tizon reports")
	addressFlags(flags, &options)
	names, err := parse(flags, args)
	if err != nil {
		return err
	}
	platforms, err := pack.Choose(names)
	if err != nil {
		return err
	}
	options.Version = cmp.Or(strings.TrimPrefix(options.Version, "v"), release.Version)
	root, err := repo.Find()
	if err != nil {
		return err
	}
	builder, err := build.New(root, options)
	if err != nil {
		return err
	}
	r := pack.Release{Root: root, Builder: builder, Version: options.Version, Platforms: platforms}
	dir, err := build.WriteFolder(r.Files, cmp.Or(*out, root.Path("dist/release")), pack.Checksums)
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "wrote", dir)
	if options.Repository == "" {
		fmt.Fprintln(os.Stderr, "server.json names no bundle, since only --repository can say where they will be")
	}
	return nil
}
