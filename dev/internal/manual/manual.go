// Package manual renders the README, the changelog and docs/ as the site's manual/.
// The same Markdown must read well in a repository, so its links are written for
// that, and are rewritten here.
package manual

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Options say where the manual is published.
type Options struct {
	Assets     string // the folder of the site's stylesheets and scripts, such as "assets/1f2e/"
	Policy     string // the Content-Security-Policy that each page carries
	Repository string // the repository's address, if it has one
}

const (
	folder    = "manual/"
	frontPage = "README.md"
	changelog = "CHANGELOG.md"
)

// Render returns the manual's files, by their path in the site. It refuses a link to a
// file that does not exist, and a page that the README does not list.
func Render(checkout fs.FS, options Options) (map[string][]byte, error) {
	sources, err := Sources(checkout)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	var pages []*page
	for _, source := range sources {
		data, err := fs.ReadFile(checkout, source)
		if err != nil {
			return nil, err
		}
		if path.Ext(source) == ".md" {
			pages = append(pages, parse(source, data, options.Repository))
		} else {
			files[address(source)] = data
		}
	}
	contents := contentsOf(pages[0])
	for _, p := range pages {
		if p.source != frontPage && !slices.ContainsFunc(contents, func(s section) bool { return s.lists(p.source) }) {
			return nil, fmt.Errorf("%s is not listed under %q in %s", p.source, contentsHeading, frontPage)
		}
		if err := p.relink(checkout, sources, options.Repository); err != nil {
			return nil, err
		}
		if files[address(p.source)+"index.html"], err = layout(p, contents, options); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// Sources lists the files of the checkout that make up the manual, the front page first.
func Sources(checkout fs.FS) ([]string, error) {
	sources := []string{frontPage, changelog}
	err := fs.WalkDir(checkout, "docs", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			sources = append(sources, name)
		}
		return err
	})
	return sources, err
}

// address returns where a source is in the site. A page is a folder, such as manual/design/,
// because static hosts agree on that form and disagree on design.html.
func address(source string) string {
	name := strings.TrimPrefix(source, "docs/")
	switch {
	case source == frontPage:
		return folder
	case path.Ext(name) == ".md":
		return folder + strings.ToLower(strings.TrimSuffix(name, ".md")) + "/"
	default:
		return folder + name
	}
}
