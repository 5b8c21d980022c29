//go:build e2e

package manual

import (
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestNoLinkOrAnchorIsBroken(t *testing.T) {
	pages := len(testkit.Must(filepath.Glob(filepath.Join(rig.Root(), "docs", "*.md")))) + len([]string{"README.md", "CHANGELOG.md", "the playground"})
	for name, root := range map[string]string{
		"at the root":      rig.Static(t, rig.Site(t), "/"),
		"under a sub-path": rig.Static(t, rig.Site(t), "/projects/tizon/"),
		"in the binary":    rig.Serve(t, rig.Executable(rig.Dist(t))).URL + "/",
	} {
		c := crawl(root)
		for _, broken := range c.broken {
			t.Errorf("%s: %s", name, broken)
		}
		if len(c.anchors) != pages {
			t.Errorf("%s: %d pages can be reached, want %d", name, len(c.anchors), pages)
		}
	}
}

func TestTheCrawlerFindsEachKindOfBrokenLink(t *testing.T) {
	dir := t.TempDir()
	testkit.NoError(t, os.Mkdir(filepath.Join(dir, "manual"), 0o755))
	const page = `<a id="a" href="#a"></a><a href="#b"></a><img src="gone.png"><a href="/outside"></a><a href="https://example.org/"></a>`
	testkit.NoError(t, os.WriteFile(filepath.Join(dir, "manual", "index.html"), []byte(page), 0o644))
	if broken := crawl(rig.Static(t, dir, "/sub/")).broken; len(broken) != 3 {
		t.Errorf("got %q", broken)
	}
}

// The page's links are written in Go, where the crawler cannot see them.
func TestThePagesLinksIntoTheManualLeadSomewhere(t *testing.T) {
	root := rig.Static(t, rig.Site(t), "/")
	c := crawl(root)
	found := 0
	visit := func(name string, _ os.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".go" {
			return err
		}
		for _, match := range regexp.MustCompile(`"(manual/[^"]*)"`).FindAllSubmatch(testkit.Must(os.ReadFile(name)), -1) {
			found++
			c.follow(name, testkit.Must(url.Parse(root+string(match[1]))))
		}
		return nil
	}
	for _, folder := range []string{"ui", "internal/review"} {
		testkit.NoError(t, filepath.WalkDir(filepath.Join(rig.Root(), folder), visit))
	}
	if found < 7+11 || len(c.broken) > 0 {
		t.Errorf("of %d links, these are broken: %q", found, c.broken)
	}
}

// A crawler follows every link within one site.
type crawler struct {
	root    *url.URL
	fetched map[string]bool
	anchors map[string][]string // the ids in each page
	inPage  map[string]bool     // the playground's own addresses, such as reto=few
	broken  []string
}

func crawl(root string) *crawler {
	c := &crawler{root: testkit.Must(url.Parse(root)), fetched: map[string]bool{}, anchors: map[string][]string{}, inPage: map[string]bool{}}
	c.follow("the start", c.root.JoinPath("manual/"))
	return c
}

func (c *crawler) follow(from string, to *url.URL) {
	if to.Host != c.root.Host {
		return
	}
	if !c.fetched[to.Path] {
		c.fetched[to.Path] = true
		c.fetch(from, to)
	}
	switch {
	case to.Fragment == "":
	case to.Path == c.root.Path:
		c.inPage[to.Fragment] = true
	case !slices.Contains(c.anchors[to.Path], to.Fragment):
		c.broken = append(c.broken, from+" links to a missing anchor: "+to.String())
	}
}

func (c *crawler) fetch(from string, to *url.URL) {
	response := testkit.Must(http.Get(to.String()))
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		c.broken = append(c.broken, from+" links to "+to.String()+": "+response.Status)
		return
	}
	if !strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") {
		return
	}
	ids, links := idsAndLinks(response.Body)
	c.anchors[to.Path] = ids
	for _, link := range links {
		c.follow(to.Path, testkit.Must(to.Parse(link)))
	}
}

func idsAndLinks(page io.Reader) (ids, links []string) {
	for node := range testkit.Must(html.Parse(page)).Descendants() {
		for _, attribute := range node.Attr {
			switch attribute.Key {
			case "id":
				ids = append(ids, attribute.Val)
			case "href", "src":
				links = append(links, attribute.Val)
			}
		}
	}
	return ids, links
}
