package check

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/tizon-mcp/tizon/dev/internal/build"
)

// downloads are measured in bytes of brotli. Every asset counts against one.
var downloads = []struct {
	name   string
	budget int64
	holds  func(file string) bool
}{
	{"page (module, scripts and styles)", build.PageBudget, func(file string) bool { return file != "server.wasm.br" && file != "reader.wasm.br" }},
	{"workbook reader", build.ReaderBudget, func(file string) bool { return file == "reader.wasm.br" }},
	{"in-tab server", build.ServerBudget, func(file string) bool { return file == "server.wasm.br" }},
}

func (c *checker) budgets() error {
	dist, err := c.dist()
	if err != nil {
		return err
	}
	return checkBudgets(os.DirFS(filepath.Join(dist, "site")), os.Stdout)
}

// checkBudgets prints each download's size, and refuses one that has outgrown
// its budget or is not there to be measured.
func checkBudgets(site fs.FS, out io.Writer) error {
	assets, err := fs.Glob(site, "assets/*/*.br")
	if err != nil {
		return err
	}
	var failures error
	for _, d := range downloads {
		var size int64
		for _, asset := range assets {
			info, err := fs.Stat(site, asset)
			if err != nil {
				return err
			}
			if d.holds(path.Base(asset)) {
				size += info.Size()
			}
		}
		fmt.Fprintf(out, "%-34s %7d of %7d bytes (%d%%)\n", d.name, size, d.budget, 100*size/d.budget)
		if size == 0 {
			failures = errors.Join(failures, fmt.Errorf("the %s is missing from the site", d.name))
		} else if size > d.budget {
			failures = errors.Join(failures, fmt.Errorf("the %s is over its budget by %d bytes", d.name, size-d.budget))
		}
	}
	return failures
}
