package browser

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/chromedp"
)

// Eval returns the value of a script's last expression, awaited if it is a promise.
func Eval[T any](ctx context.Context, script string) (T, error) {
	return chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

// Wait returns once a JavaScript expression is truthy. It outlasts navigations
// and exceptions, and gives up only when ctx ends.
func Wait(ctx context.Context, condition string) error {
	var last error
	for {
		met, err := Eval[bool](ctx, "(async () => Boolean(await ("+condition+"\n)))()")
		if met {
			return nil
		}
		if ctx.Err() == nil {
			last = err
		}
		select {
		case <-ctx.Done():
			return errors.Join(fmt.Errorf("this never became true: %s", condition), last)
		case <-time.After(25 * time.Millisecond):
		}
	}
}

const overflowScript = `(() => {
	const { scrollWidth, clientWidth } = document.documentElement;
	if (scrollWidth <= clientWidth) return "";
	const sticksOut = (e) => e.getBoundingClientRect().right + scrollX > clientWidth + 0.5;
	const clipped = (e) => e !== document.body &&
		(getComputedStyle(e).overflowX !== "visible" || clipped(e.parentElement));
	const names = [...document.body.querySelectorAll("*")]
		.filter((e) => sticksOut(e) && !sticksOut(e.parentElement) && !clipped(e.parentElement))
		.slice(0, 5)
		.map((e) => e.localName + (e.id ? "#" + e.id : "") + [...e.classList].map((c) => "." + c).join(""));
	return "the page is " + scrollWidth + " px wide in a window of " + clientWidth +
		(names.length ? "; sticking out: " + names.join(", ") : "");
})()`

// Overflow says how the page is wider than its window and which elements stick
// out. It returns "" when the page fits.
func Overflow(ctx context.Context) (string, error) {
	return Eval[string](ctx, overflowScript)
}
