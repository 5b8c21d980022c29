//go:build e2e

package rig

import (
	"os"
	"path/filepath"

	"github.com/tizon-mcp/tizon/internal/browser"
)

const axeScript = `axe.run(document, { preload: false, resultTypes: ["violations"] }).then(({ violations }) =>
	violations.flatMap((v) => v.nodes.map((n) => v.id + " at " + n.target.join(" ") + ": " + n.failureSummary)))`

// CheckAccessibility reports each violation that axe-core finds in the page as it stands.
func (p *Page) CheckAccessibility() {
	p.t.Helper()
	if !Eval[bool](p, `"axe" in globalThis`) {
		source, err := os.ReadFile(filepath.Join(root, "node_modules", "axe-core", "axe.min.js"))
		if err != nil {
			p.t.Fatalf("axe-core is missing; run npm ci: %v", err)
		}
		p.Run(string(source))
	}
	for _, violation := range Eval[[]string](p, axeScript) {
		p.t.Errorf("axe-core: %s", violation)
	}
}

// CheckOverflow reports a page that is wider than its window, naming what sticks out.
func (p *Page) CheckOverflow() {
	p.t.Helper()
	overflow, err := browser.Overflow(p.Ctx)
	p.must(err)
	if overflow != "" {
		p.t.Error(overflow)
	}
}

// CheckConsole reports each of ConsoleErrors.
func (p *Page) CheckConsole() {
	p.t.Helper()
	for _, message := range p.ConsoleErrors() {
		p.t.Errorf("console: %s", message)
	}
}
