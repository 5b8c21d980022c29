//go:build e2e

// Command shot saves a whole page as a PNG. It runs as go run ./dev shot.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"time"

	"github.com/alecthomas/kong"
	"github.com/chromedp/chromedp"

	"github.com/tizon-mcp/tizon/internal/browser"
)

type shot struct {
	URL     string        `arg:"" help:"The page to open."`
	File    string        `arg:"" help:"The PNG to write."`
	Width   int           `default:"1440" help:"Window width in CSS pixels."`
	Height  int           `default:"900" help:"Window height; the picture grows to hold the whole page."`
	Scale   float64       `default:"1" env:"ESCALA" help:"Device pixels per CSS pixel."`
	Theme   string        `default:"light" enum:"light,dark" help:"Colour scheme: light or dark."`
	Lang    string        `default:"es-MX" help:"The browser's language."`
	Wait    string        `placeholder:"JS" help:"A condition to wait for, instead of the playground's first board."`
	Eval    string        `env:"EVAL" placeholder:"JS" help:"A script to run before the picture; its result is printed as JSON."`
	Timeout time.Duration `default:"90s" help:"How long to allow for everything."`
}

// loaded holds at once on other pages, and on the playground when it shows a
// kitchen or the reason why it cannot.
const loaded = `!(document.querySelector("#boot") || globalThis.tizon) ||
	document.querySelector("#server .dot:not(.warn), #banner-token, [data-folio], #boot-error:not([hidden])")`

// settle resolves when the document has been still for a moment, or after 3 s.
const settle = `new Promise((resolve) => {
	let still = setTimeout(resolve, 400);
	setTimeout(resolve, 3000);
	new MutationObserver(() => { clearTimeout(still); still = setTimeout(resolve, 400); })
		.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
})`

func main() {
	var s shot
	cli := kong.Parse(&s, kong.Name("go run ./dev shot"), kong.Description("Saves a whole page as a PNG, and warns if it overflows sideways."))
	cli.FatalIfErrorf(s.take())
}

// Validate refuses sizes that Chromium would silently replace with its own.
func (s *shot) Validate() error {
	if s.Width < 1 || s.Height < 1 || s.Scale <= 0 {
		return errors.New("the width, height and scale must be greater than zero")
	}
	return nil
}

func (s *shot) take() error {
	ctx, stopSignals := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stopSignals()
	ctx, stop, err := browser.Start(ctx)
	if err != nil {
		return err
	}
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	if err := s.open(ctx); err != nil {
		return err
	}
	if err := s.evaluate(ctx); err != nil {
		return err
	}
	overflow, err := browser.Overflow(ctx)
	if err != nil {
		return err
	}
	if overflow != "" {
		fmt.Fprintln(os.Stderr, "warning: horizontal overflow:", overflow)
	}
	const lossless = 100
	picture, err := chromedp.Run(ctx, chromedp.FullScreenshot(lossless))
	if err != nil {
		return err
	}
	return os.WriteFile(s.File, picture, 0o644)
}

func (s *shot) open(ctx context.Context) error {
	err := errors.Join(
		browser.SetViewport(ctx, s.Width, s.Height, s.Scale),
		browser.SetTheme(ctx, s.Theme),
		browser.SetLanguage(ctx, s.Lang),
	)
	if err != nil {
		return err
	}
	if err := chromedp.Do(ctx, chromedp.Navigate(s.URL)); err != nil {
		return fmt.Errorf("cannot open %s: %w", s.URL, err)
	}
	if err := browser.Wait(ctx, cmp.Or(s.Wait, loaded)); err != nil {
		return fmt.Errorf("the page did not get ready; --wait true takes it as it is: %w", err)
	}
	_, err = browser.Eval[chromedp.Void](ctx, settle)
	return err
}

func (s *shot) evaluate(ctx context.Context) error {
	if s.Eval == "" {
		return nil
	}
	result, err := browser.Eval[[]byte](ctx, s.Eval)
	if err != nil {
		return fmt.Errorf("the script failed: %w", err)
	}
	fmt.Println(cmp.Or(string(result), "undefined"))
	_, err = browser.Eval[chromedp.Void](ctx, settle)
	return err
}
