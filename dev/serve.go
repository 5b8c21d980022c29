package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tizon-mcp/tizon/dev/internal/build"
	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

// serveTask starts the server as soon as it and the page are built. The modules that run in the
// tab, which only the lessons and replay links need, are compiled while it serves.
func serveTask(args []string) error {
	server, args, err := cutServerFlag(args)
	if err != nil {
		return err
	}
	root, err := repo.Find()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "tizon-dev-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	builder, err := build.New(root, build.Options{Server: server, Quick: true, Late: dir})
	if err != nil {
		return err
	}
	binary := filepath.Join(dir, "bin", builder.Executable())
	if err := builder.Binary(build.Platform{}, binary); err != nil {
		return err
	}

	var compiling sync.WaitGroup
	defer compiling.Wait()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	compiling.Go(func() {
		if err := builder.WriteLate(ctx); err != nil && ctx.Err() == nil {
			fmt.Fprintln(os.Stderr, "dev serve: the server in the tab was not built:", err)
		}
	})
	return foreground(exec.Command(binary, append([]string{"serve"}, args...)...))
}

// cutServerFlag takes --server DIR out of the arguments. The rest belong to the server.
func cutServerFlag(args []string) (dir string, rest []string, err error) {
	for i, arg := range args {
		name, dir, joined := strings.Cut(arg, "=")
		if name != "--server" && name != "-server" {
			continue
		}
		end := i + 1
		if !joined && end < len(args) {
			dir, end = args[end], end+1
		}
		if dir == "" {
			return "", nil, errors.New("--server needs a folder, such as examples/starter")
		}
		return dir, slices.Concat(args[:i], args[end:]), nil
	}
	return "", args, nil
}
