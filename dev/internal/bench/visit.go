package main

import (
	"context"
	"net/http"
	"net/http/httptest"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/tizon-mcp/tizon/internal/browser"
)

// observers run before a page's own scripts. They note when the first tool's
// form appears, which needs tools/list, and the longest main-thread task.
const observers = `
	globalThis.bench = { listedAt: 0, longestTask: 0 };
	new PerformanceObserver((tasks) => {
		for (const task of tasks.getEntries()) bench.longestTask = Math.max(bench.longestTask, task.duration);
	}).observe({ type: "longtask", buffered: true });
	new MutationObserver((_, observer) => {
		if (!document.querySelector("form[data-tool]")) return;
		bench.listedAt = performance.now();
		observer.disconnect();
	}).observe(document, { childList: true, subtree: true });`

// loopbackOnly leaves every other host unresolved. The Inspector's page asks for web fonts.
var loopbackOnly = []chromedp.ExecAllocatorOption{
	chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	chromedp.Flag("no-proxy-server", true),
}

// visit opens url in a new Chromium, whose caches are empty, and calls look.
func (l *lab) visit(url string, look func(ctx context.Context) error) error {
	ctx, cancel := context.WithTimeout(l.ctx, patience)
	defer cancel()
	ctx, stop, err := browser.Start(ctx, loopbackOnly...)
	if err != nil {
		return err
	}
	defer stop()
	if err := browser.SetViewport(ctx, 1440, 900, 1); err != nil {
		return err
	}
	if _, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: observers}); err != nil {
		return err
	}
	l.pause(settleTime) // Chromium is still starting its own services
	if err := chromedp.Do(ctx, chromedp.Navigate(url)); err != nil {
		return err
	}
	return look(ctx)
}

// host serves handler on loopback until the section ends, and returns its URL.
func (l *lab) host(handler http.Handler) string {
	server := httptest.NewServer(handler)
	l.afterSection(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}
