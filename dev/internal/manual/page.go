package manual

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// repositoryWord stands for the repository's address in a command, such as git clone.
const repositoryWord = "REPOSITORY_URL"

// A cell's alignment is an attribute, because the content policy allows no inline style.
var markdown = goldmark.New(goldmark.WithExtensions(
	extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))))

// A page is one Markdown file, parsed.
type page struct {
	source   string // its path in the checkout
	markdown []byte
	tree     ast.Node
	headings []heading
}

type heading struct {
	level    int
	text, id string
}

func parse(source string, data []byte, repository string) *page {
	if repository != "" {
		data = bytes.ReplaceAll(data, []byte("git clone "+repositoryWord), []byte("git clone "+repository))
	}
	p := &page{source: source, markdown: data, tree: markdown.Parser().Parse(text.NewReader(data))}
	seen := map[string]int{}
	for _, node := range all[*ast.Heading](p.tree) {
		words := p.text(node)
		id := anchor(words)
		if seen[id]++; seen[id] > 1 {
			id = fmt.Sprintf("%s-%d", id, seen[id]-1)
		}
		node.SetAttributeString("id", []byte(id))
		p.headings = append(p.headings, heading{node.Level, words, id})
	}
	return p
}

// anchor names a heading as GitHub does, so that one link works in both places.
func anchor(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		default:
			return -1
		}
	}, heading)
}

func (p *page) title() string {
	if len(p.headings) == 0 {
		return p.source
	}
	return p.headings[0].text
}

// text returns a node's words, without their formatting.
func (p *page) text(node ast.Node) string {
	var words strings.Builder
	for _, piece := range all[*ast.Text](node) {
		words.Write(piece.Value(p.markdown))
	}
	return words.String()
}

// What scrolls sideways on a phone must be reachable by keyboard too.
var focusable = strings.NewReplacer("<pre>", `<pre tabindex="0">`, "<table>", `<div class="wide" tabindex="0"><table>`, "</table>", "</table></div>")

func (p *page) html() (string, error) {
	var out strings.Builder
	err := markdown.Renderer().Render(&out, p.markdown, p.tree)
	return focusable.Replace(out.String()), err
}

// all returns the nodes of one type under root, in reading order.
func all[T ast.Node](root ast.Node) []T {
	var found []T
	for child := root.FirstChild(); child != nil; child = child.NextSibling() {
		if node, ok := child.(T); ok {
			found = append(found, node)
		}
		found = append(found, all[T](child)...)
	}
	return found
}
