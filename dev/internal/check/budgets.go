package check

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A download is a part of the site, with the most that it may weigh in bytes of brotli.
type download struct {
	name   string
	budget int64
	holds  func(file string) bool
}

var downloads = []download{
	{"page (module, scripts and styles)", 1_800_000, func(file string) bool { return file == "ui.wasm" || path.Ext(file) != ".wasm" }},
	{"in-tab server", 2_500_000, named("server.wasm")},
	{"WebAssembly of a first visit", 4_100_000, named("ui.wasm", "server.wasm")},
	{"workbook reader", 2_200_000, named("reader.wasm")},
}

// otherModuleBudget is for each module that downloads does not name. A first visit fetches none of them.
const otherModuleBudget = 3_000_000

func named(files ...string) func(string) bool {
	return func(file string) bool { return slices.Contains(files, file) }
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
	parts, sizes := slices.Clone(downloads), map[string]int64{}
	for _, asset := range assets {
		info, err := fs.Stat(site, asset)
		if err != nil {
			return err
		}
		file := strings.TrimSuffix(path.Base(asset), ".br")
		sizes[file] += info.Size()
		if !slices.ContainsFunc(parts, func(d download) bool { return d.holds(file) }) {
			parts = append(parts, download{"module " + file, otherModuleBudget, named(file)})
		}
	}
	var failures error
	for _, d := range parts {
		var size int64
		for file, bytes := range sizes {
			if d.holds(file) {
				size += bytes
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
