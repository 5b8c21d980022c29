//go:build e2e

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
	const clips = (e) => getComputedStyle(e).overflowX !== "visible";
	const clipped = (e) => e !== document.body && (clips(e) || clipped(e.parentElement));
	const sticksOut = (e) => {
		const { left, width } = e.getBoundingClientRect();
		return scrollX + left + Math.max(width, clips(e) ? 0 : e.scrollWidth) > clientWidth + 0.5;
	};
	const names = [...document.body.querySelectorAll("*")]
		.filter((e) => sticksOut(e) && !clipped(e.parentElement) && (clips(e) || ![...e.children].some(sticksOut)))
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
