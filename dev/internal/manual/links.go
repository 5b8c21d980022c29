package manual

import (
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// localPlayground is where `go run ./dev serve` puts the page. In the site, a link
// to it leads to the site's own page.
const localPlayground = "http://127.0.0.1:3000/"

// relink points a page's links and pictures at their places in the site. A link to
// source code leads to the repository, or becomes plain text if that has no address.
func (p *page) relink(checkout fs.FS, sources []string, repository string) error {
	for _, picture := range all[*ast.Image](p.tree) {
		file, _ := p.target(picture.Destination)
		if !slices.Contains(sources, file) {
			return fmt.Errorf("%s shows %s, which is not in docs/", p.source, picture.Destination)
		}
		picture.Destination = []byte(p.root() + address(file))
	}
	for _, link := range all[*ast.Link](p.tree) {
		if inPage, ok := strings.CutPrefix(string(link.Destination), localPlayground); ok {
			link.Destination = []byte(p.root() + inPage)
			continue
		}
		file, fragment := p.target(link.Destination)
		if file == "" {
			continue
		}
		switch _, err := fs.Stat(checkout, file); {
		case err != nil:
			return fmt.Errorf("%s links to %s: %w", p.source, link.Destination, err)
		case slices.Contains(sources, file):
			link.Destination = []byte(p.root() + address(file) + fragment)
		case repository != "":
			link.Destination = []byte(repository + "/blob/HEAD/" + file + fragment)
		default:
			unwrap(link)
		}
	}
	return nil
}

// target returns the file of the checkout that a link names, and its fragment with the "#".
// The file is empty for a link to another site, or to a heading of this page.
func (p *page) target(destination []byte) (file, fragment string) {
	u, err := url.Parse(string(destination))
	if err != nil {
		return string(destination), ""
	}
	if u.Scheme != "" || u.Path == "" {
		return "", ""
	}
	if u.Fragment != "" {
		fragment = "#" + u.Fragment
	}
	return path.Join(path.Dir(p.source), u.Path), fragment
}

// root is the way from this page up to the site's root, wherever the site is published.
func (p *page) root() string {
	return strings.Repeat("../", strings.Count(address(p.source), "/"))
}

// unwrap leaves a link's words in its place.
func unwrap(link ast.Node) {
	parent := link.Parent()
	for link.HasChildren() {
		parent.InsertBefore(parent, link, link.FirstChild())
	}
	parent.RemoveChild(parent, link)
}
