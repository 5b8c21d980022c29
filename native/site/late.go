package site

import (
	"context"
	"io/fs"
	"os"
	"time"
)

// lateDir is set, through the linker, only by `go run ./dev serve`. That task starts the server as
// soon as the page is built, and then compiles into this folder the modules that run in the tab.
// It adds a file named "done" when it has finished, or failed.
var lateDir string

// openLate waits for a file to appear in that folder.
func openLate(ctx context.Context, dir, name string) (fs.File, error) {
	files := os.DirFS(dir)
	for {
		_, unfinished := fs.Stat(files, "done")
		if file, err := files.Open(name); err == nil || unfinished == nil {
			return file, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
}
