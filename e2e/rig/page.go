//go:build e2e

package rig

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/tizon-mcp/tizon/internal/browser"
)

// PageOptions describe the visitor. The zero value is a 1440×900 window in the
// light theme and Mexican Spanish.
type PageOptions struct {
	Width, Height int
	Theme         string // "light" or "dark"
	Language      string // such as "en-US"
	TimeZone      string // such as "Asia/Tokyo"
	Script        string // runs in each document before the page's own scripts

	// Offline lets the site store itself for offline use. That copies tens of megabytes, so
	// other pages have no service worker, as on plain HTTP. A Full one always has it.
	Offline bool

	// Tests share a light Chromium, unless they set one of these. The full one
	// takes seconds to start, and runs WebAssembly as a visitor's does.
	Full     bool   // start a full Chromium for this page
	Features string // the same, with these features turned on, such as "WebMCP"
}

// Page is a browser tab. Its methods wait up to Patience, and fail the test
// instead of returning errors.
type Page struct {
	Ctx context.Context // for chromedp calls that Page lacks

	t       testing.TB
	options PageOptions
	mu      sync.Mutex
	errors  []string
}

// Open opens a window with empty storage, and loads url in it unless url is empty.
func Open(t testing.TB, url string, options PageOptions) *Page {
	t.Helper()
	return newPage(newVisitor(t, options), t, url, options)
}

// NewTab loads url in a second window, which shares this one's storage.
func (p *Page) NewTab(url string) *Page {
	p.t.Helper()
	return p.NewTabFor(p.t, url)
}

// NewTabFor is NewTab for a subtest, which the window fails and ends with.
func (p *Page) NewTabFor(t testing.TB, url string) *Page {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(p.Ctx, chromedp.WithNewWindow(true))
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return newPage(ctx, t, url, p.options)
}

func newPage(ctx context.Context, t testing.TB, url string, options PageOptions) *Page {
	t.Helper()
	p := &Page{Ctx: ctx, t: t, options: options}
	go p.collectErrors(chromedp.Console(ctx))
	p.SetViewport(cmp.Or(options.Width, 1440), cmp.Or(options.Height, 900))
	p.SetTheme(cmp.Or(options.Theme, "light"))
	p.must(browser.SetLanguage(ctx, cmp.Or(options.Language, "es-MX")))
	if options.TimeZone != "" {
		_, err := chromedp.Call(ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: options.TimeZone})
		p.must(err)
	}
	script := options.Script
	if !options.Offline && !options.Full {
		script = "delete Navigator.prototype.serviceWorker;\n" + script
	}
	if script != "" {
		_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
		p.must(err)
	}
	if url != "" {
		p.Navigate(url)
	}
	return p
}

func (p *Page) collectErrors(messages func(func(chromedp.ConsoleMessage, error) bool)) {
	for m, err := range messages {
		if err != nil {
			return
		}
		if m.Type == chromedp.ConsoleError || m.IsException() {
			p.mu.Lock()
			p.errors = append(p.errors, m.Text+" ("+m.URL+")")
			p.mu.Unlock()
		}
	}
}

// ConsoleErrors returns the console's errors so far: uncaught exceptions,
// content policy violations and failed requests, 4xx answers included.
func (p *Page) ConsoleErrors() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.errors)
}

// Do runs chromedp actions in order.
func (p *Page) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	p.within(func(ctx context.Context) error { return chromedp.Do(ctx, steps...) })
}

// Navigate loads url and returns at its load event, before any WebAssembly runs.
func (p *Page) Navigate(url string) {
	p.t.Helper()
	p.Do(chromedp.Navigate(url))
}

// Reload reloads the page and returns at its load event.
func (p *Page) Reload() {
	p.t.Helper()
	p.Do(chromedp.Reload())
}

// SetViewport resizes the window.
func (p *Page) SetViewport(width, height int) {
	p.t.Helper()
	p.must(browser.SetViewport(p.Ctx, width, height, 1))
}

// SetTheme makes the browser prefer "light" or "dark".
func (p *Page) SetTheme(theme string) {
	p.t.Helper()
	p.must(browser.SetTheme(p.Ctx, theme))
}

// Eval returns the value of a script's last expression, awaited if it is a promise.
func Eval[T any](p *Page, script string) (value T) {
	p.t.Helper()
	p.within(func(ctx context.Context) (err error) {
		if value, err = browser.Eval[T](ctx, script); err != nil {
			return fmt.Errorf("%.300s: %w", script, err)
		}
		return nil
	})
	return value
}

// Run runs a script for its effects.
func (p *Page) Run(script string) {
	p.t.Helper()
	Eval[chromedp.Void](p, script)
}

// Wait returns once a JavaScript expression is truthy.
func (p *Page) Wait(condition string) {
	p.t.Helper()
	p.within(func(ctx context.Context) error { return browser.Wait(ctx, condition) })
}

// WaitFor returns once an element matches the CSS selector.
func (p *Page) WaitFor(selector string) {
	p.t.Helper()
	p.Wait(query(selector))
}

// Count returns how many elements match the selector.
func (p *Page) Count(selector string) int {
	p.t.Helper()
	return Eval[int](p, "document.querySelectorAll("+Quote(selector)+").length")
}

// WaitCount returns once exactly n elements match the selector.
func (p *Page) WaitCount(selector string, n int) {
	p.t.Helper()
	p.Wait(fmt.Sprintf("document.querySelectorAll(%s).length === %d", Quote(selector), n))
}

// WaitText returns once some element that matches the selector holds text.
func (p *Page) WaitText(selector, text string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf("[...document.querySelectorAll(%s)].some((e) => e.textContent.includes(%s))", Quote(selector), Quote(text)))
}

// Text waits for an element and returns its text.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	p.WaitFor(selector)
	return Eval[string](p, query(selector)+".textContent")
}

// Fill waits for a field or a select, and gives it a value as a user's edit would.
func (p *Page) Fill(selector, value string) {
	p.t.Helper()
	p.Wait(`((e, value) => {
		e.focus();
		e.value = value;
		if (e.value !== value) return false;
		for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, { bubbles: true }));
		return true;
	})(` + query(selector) + "," + Quote(value) + `)`)
}

// Quote returns text as a JavaScript string literal.
func Quote(text string) string {
	literal, _ := json.Marshal(text) // A string always encodes.
	return string(literal)
}

func query(selector string) string { return "document.querySelector(" + Quote(selector) + ")" }

// pagePatience is Patience, unless $PAGE_PATIENCE gives a time such as 20s. A short
// one shows a failure sooner, while a test is being written.
var pagePatience = func() time.Duration {
	if limit, err := time.ParseDuration(os.Getenv("PAGE_PATIENCE")); err == nil {
		return limit
	}
	return Patience
}()

func (p *Page) within(step func(context.Context) error) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.Ctx, pagePatience)
	defer cancel()
	p.must(step(ctx))
}

func (p *Page) must(err error) {
	p.t.Helper()
	if err == nil {
		return
	}
	ctx, cancel := context.WithTimeout(p.Ctx, Patience/10)
	defer cancel()
	shown, _ := browser.Eval[string](ctx, "document.body.innerText")
	p.t.Fatalf("%v\nconsole errors: %q\nthe page shows:\n%.2000s", err, p.ConsoleErrors(), shown)
}
