//go:build e2e

// Package browser drives headless Chromium for screenshots and tests. It carries
// the e2e build tag so that a plain go test neither downloads nor compiles chromedp.
package browser

import (
	"context"
	"fmt"
	"os"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// Start opens a tab in a new Chromium with an empty profile: the one that
// $CHROMIUM names, or else the one installed. stop closes it.
func Start(parent context.Context, more ...chromedp.ExecAllocatorOption) (ctx context.Context, stop func(), err error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("hide-scrollbars", true),
	)
	options = append(options, more...)
	if path := os.Getenv("CHROMIUM"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	allocator, release := chromedp.NewExecAllocator(parent, options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	stop = func() { closeTab(); release() }
	if err := chromedp.Do(ctx); err != nil {
		stop()
		return nil, nil, fmt.Errorf("cannot start Chromium; install it, or set CHROMIUM to its path: %w", err)
	}
	return ctx, stop, nil
}

// SetViewport sizes the tab in CSS pixels, each drawn with scale device pixels.
func SetViewport(ctx context.Context, width, height int, scale float64) error {
	return chromedp.Do(ctx, chromedp.EmulateViewport(int64(width), int64(height), chromedp.EmulateScale(scale)))
}

// SetTheme makes the tab prefer the "light" or the "dark" colour scheme. It
// also asks for no motion, so that nothing is caught halfway through a fade.
func SetTheme(ctx context.Context, theme string) error {
	if theme != "light" && theme != "dark" {
		return fmt.Errorf("the theme %q must be light or dark", theme)
	}
	_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{
			{Name: "prefers-color-scheme", Value: theme},
			{Name: "prefers-reduced-motion", Value: "reduce"},
		},
	})
	return err
}

// SetLanguage sets the browser's language, such as "es-MX", for the pages that
// the tab loads from now on.
func SetLanguage(ctx context.Context, language string) error {
	agent, err := chromedp.Run(ctx, chromedp.Evaluate[string]("navigator.userAgent"))
	if err != nil {
		return err
	}
	_, err = chromedp.Call(ctx, emulation.SetUserAgentOverride,
		emulation.SetUserAgentOverrideParams{UserAgent: agent, AcceptLanguage: language})
	return err
}
