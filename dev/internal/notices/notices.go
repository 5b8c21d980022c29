// Package notices gathers the licences of the third-party code in a program.
package notices

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

// A Program is some main packages, as they are compiled for one platform.
type Program struct {
	OS, Arch string
	Packages []string
}

const opening = "Tizón contains the third-party code below. Each part is followed by its own licence and notices.\n"

// For returns the notices of Go itself, and of every module that the programs link. A module that
// only tests or build tasks use is left out. A module with no licence file is an error.
func For(root repo.Root, programs ...Program) ([]byte, error) {
	goroot, err := root.GoEnv("GOROOT")
	if err != nil {
		return nil, err
	}
	var modules []string
	for _, p := range programs {
		const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
		list := root.Go(append([]string{"list", "-deps", "-f", format}, p.Packages...)...)
		listing, err := repo.Output(repo.With(list, "GOOS="+p.OS, "GOARCH="+p.Arch, "CGO_ENABLED=0"))
		if err != nil {
			return nil, err
		}
		modules = append(modules, strings.FieldsFunc(listing, func(r rune) bool { return r == '\n' })...)
	}
	slices.Sort(modules)
	text := []byte(opening)
	for _, module := range slices.Insert(slices.Compact(modules), 0, "Go, with its standard library\t"+goroot) {
		name, dir, _ := strings.Cut(module, "\t")
		licences, err := licencesIn(os.DirFS(dir))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		text = fmt.Appendf(text, "\n==== %s ====\n%s", name, licences)
	}
	return text, nil
}

var licenceName = regexp.MustCompile(`(?i)^(.*licen[cs]e|copying|notice|patents)[^.]*(\.md|\.txt)?$`)

func licencesIn(module fs.FS) (text []byte, err error) {
	entries, err := fs.ReadDir(module, ".")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if entry.IsDir() || !licenceName.MatchString(entry.Name()) {
			continue
		}
		data, err := fs.ReadFile(module, entry.Name())
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "\n-- %s --\n\n%s\n", entry.Name(), data)
	}
	if text == nil {
		return nil, errors.New("it has no licence file, so it cannot be passed on")
	}
	return text, nil
}
