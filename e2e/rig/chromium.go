//go:build e2e

package rig

import (
	"context"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tizon-mcp/tizon/internal/browser"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// sharedChromium serves all the tests of a package. Nothing stops it: it quits
// when the test process ends, since that closes the pipe that drives it.
var sharedChromium = sync.OnceValues(func() (context.Context, error) {
	profile, err := scratchFolder("profile-")
	if err != nil {
		return nil, err
	}
	options := []chromedp.ExecAllocatorOption{
		chromedp.UserDataDir(profile),
		// V8 optimises WebAssembly in the background. In a page that lives for seconds,
		// that takes three quarters of the CPU and is never paid back.
		chromedp.Flag("js-flags", "--no-wasm-tier-up --no-wasm-dynamic-tiering"),
		// The full Chromium gives a sandboxed frame its own process, which Page.Frame relies on. The shell must be told to.
		chromedp.Flag("site-per-process", true),
	}
	if shell, err := exec.LookPath("chromium-headless-shell"); err == nil {
		options = append(options, chromedp.ExecPath(shell))
	}
	ctx, _, err := browser.Start(context.Background(), options...)
	return ctx, err
})

// newVisitor returns a window that shares no storage, cache or service worker
// with any other, and closes it with the test.
func newVisitor(t testing.TB, options PageOptions) context.Context {
	t.Helper()
	if options.Full || options.Features != "" {
		ctx, stop, err := browser.Start(context.Background(), chromedp.Flag("enable-features", options.Features))
		testkit.NoError(t, err)
		t.Cleanup(stop)
		return ctx
	}
	chromium, err := sharedChromium()
	testkit.NoError(t, err)
	ctx, closeWindow := chromedp.NewContext(chromium, chromedp.WithNewBrowserContext())
	t.Cleanup(closeWindow)
	testkit.NoError(t, chromedp.Do(ctx))
	return ctx
}
