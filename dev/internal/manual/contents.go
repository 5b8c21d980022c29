package manual

import (
	"slices"

	"github.com/yuin/goldmark/ast"
)

// contentsHeading opens the README's list of pages, which is also the manual's navigation.
const contentsHeading = "The manual"

// A section is the pages under one subheading of that list.
type section struct {
	title   string
	entries []entry
}

type entry struct{ title, source string }

func (s section) lists(source string) bool {
	return slices.ContainsFunc(s.entries, func(e entry) bool { return e.source == source })
}

func contentsOf(front *page) []section {
	var sections []section
	inside := false
	for block := front.tree.FirstChild(); block != nil; block = block.NextSibling() {
		heading, isHeading := block.(*ast.Heading)
		switch {
		case isHeading && heading.Level <= 2:
			inside = front.text(heading) == contentsHeading
		case inside && isHeading:
			sections = append(sections, section{title: front.text(heading)})
		case inside && len(sections) > 0:
			last := &sections[len(sections)-1]
			for _, link := range all[*ast.Link](block) {
				if source, _ := front.target(link.Destination); source != "" {
					last.entries = append(last.entries, entry{front.text(link), source})
				}
			}
		}
	}
	return sections
}
