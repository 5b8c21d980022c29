package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tizon-mcp/tizon/dev/internal/build"
	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

func installTask(args []string) error {
	if err := parseNone(newFlags("install"), args); err != nil {
		return err
	}
	root, err := repo.Find()
	if err != nil {
		return err
	}
	dir, err := goBin(root)
	if err != nil {
		return err
	}
	path := filepath.Join(dir, build.Platform{}.Executable())
	// Its playground is compressed lightly, since it travels no further than the local network.
	builder, err := build.New(root, build.Options{Quick: true})
	if err != nil {
		return err
	}
	if err := builder.Binary(build.Platform{}, path); err != nil {
		return err
	}
	fmt.Println("installed", path)
	if !slices.ContainsFunc(filepath.SplitList(os.Getenv("PATH")), func(entry string) bool { return filepath.Clean(entry) == dir }) {
		fmt.Printf("%s is not in PATH: add it, or run tizon by its full path\n", dir)
	}
	return nil
}

// goBin is the folder that go install would write to.
func goBin(root repo.Root) (string, error) {
	dir, err := root.GoEnv("GOBIN")
	if err != nil {
		return "", err
	}
	if dir == "" {
		gopath, err := root.GoEnv("GOPATH")
		if err != nil {
			return "", err
		}
		if entries := filepath.SplitList(gopath); len(entries) > 0 {
			dir = filepath.Join(entries[0], "bin")
		}
	}
	if !filepath.IsAbs(dir) {
		return "", errors.New("set GOBIN to the absolute path of the folder that should hold tizon")
	}
	return filepath.Clean(dir), nil
}
