//go:build e2e

package rig

import (
	"slices"

	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// Frame waits for this visitor's one sandboxed frame, and returns it as a page.
// Chromium runs it in a process of its own, which the tab's scripts cannot reach.
func (p *Page) Frame() *Page {
	p.t.Helper()
	var id target.ID
	visitor := chromedp.FromContext(p.Ctx).BrowserContextID // empty in a Chromium of the test's own
	testkit.WaitUntil(p.t, "a sandboxed frame", func() bool {
		targets, err := chromedp.Targets(p.Ctx)
		p.must(err)
		i := slices.IndexFunc(targets, func(info *target.Info) bool {
			return info.Type == "iframe" && (visitor == "" || info.BrowserContextID == visitor)
		})
		if i >= 0 {
			id = targets[i].TargetID
		}
		return i >= 0
	})
	ctx, detach := chromedp.NewContext(p.Ctx, chromedp.WithTargetID(id))
	p.t.Cleanup(detach)
	p.must(chromedp.Do(ctx))
	frame := &Page{Ctx: ctx, t: p.t, options: p.options}
	go frame.collectErrors(chromedp.Console(ctx))
	return frame
}
