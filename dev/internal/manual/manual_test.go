package manual

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

func checkout(design string) fstest.MapFS {
	return fstest.MapFS{
		"README.md":         {Data: []byte("# Tizón\n\n## The manual\n\n### Design\n\n- [Designing](docs/design.md)\n- [Changes](CHANGELOG.md)\n")},
		"CHANGELOG.md":      {Data: []byte("# Changelog\n")},
		"docs/design.md":    {Data: []byte("# Designing\n\n" + design + "\n")},
		"docs/images/a.png": {},
		"core/rule.go":      {},
	}
}

func TestMarkdownWrittenForARepositoryWorksInTheSite(t *testing.T) {
	const repository = "https://example.com/owner/tizon"
	for _, c := range []struct{ markdown, repository, want string }{
		{"[a](../CHANGELOG.md#tools)", "", `<a href="../../manual/changelog/#tools">a</a>`},
		{"[a](../README.md)", "", `<a href="../../manual/">a</a>`},
		{"![a](images/a.png)", "", `<img src="../../manual/images/a.png" alt="a">`},
		{"[a](#here) [b](https://example.org/x.md)", "", `<a href="#here">a</a> <a href="https://example.org/x.md">b</a>`},
		{"[a](http://127.0.0.1:3000/#reto=few)", "", `<a href="../../#reto=few">a</a>`},
		{"See [the `rule`](../core/rule.go).", "", `<p>See the <code>rule</code>.</p>`},
		{"[a](../core/rule.go)", repository, `<a href="` + repository + `/blob/HEAD/core/rule.go">a</a>`},
		{"`git clone REPOSITORY_URL tizon`", repository, "git clone " + repository + " tizon"},
		{"## 2. Tizón's `avanzar_pedido`, again", "", `<h2 id="2-tizóns-avanzar_pedido-again">`},
		{"## Designing", "", `<h2 id="designing-1">`},
		{"`<pre>` and <b>", "", "<code>&lt;pre&gt;</code> and <!-- raw HTML omitted -->"},
		{"", "", `<h2>Design</h2><ul><li><a href="../../manual/design/" aria-current="page">Designing</a>`},
	} {
		files := testkit.Must(Render(checkout(c.markdown), Options{Repository: c.repository}))
		if page := string(files["manual/design/index.html"]); !strings.Contains(page, c.want) {
			t.Errorf("%q: the page lacks %s:\n%s", c.markdown, c.want, page)
		}
	}
}

func TestWhatWouldBeADeadEndFailsTheBuild(t *testing.T) {
	unlisted := checkout("")
	unlisted["docs/orphan.md"] = &fstest.MapFile{}
	for want, sources := range map[string]fstest.MapFS{
		"docs/design.md links to gone.md":  checkout("[a](gone.md)"),
		"docs/design.md shows missing.png": checkout("![a](missing.png)"),
		"docs/orphan.md is not listed":     unlisted,
	} {
		_, err := Render(sources, Options{})
		testkit.WantError(t, err, want)
	}
}
