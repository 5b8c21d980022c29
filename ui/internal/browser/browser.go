//go:build js && wasm

// Package browser is the page's platform: the network, storage, timers and
// locale data of the browser that runs it.
package browser

import (
	"context"
	"errors"
	"syscall/js"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
)

// Browser implements [platform.Platform].
type Browser struct {
	*device
	window, document js.Value
	// kept stands in for localStorage where that is forbidden or full.
	kept       map[string]string
	formatters map[string]js.Value
}

// New returns the browser that runs this module.
func New() *Browser {
	return &Browser{device: newDevice(), window: js.Global(), document: js.Global().Get("document"),
		kept: map[string]string{}, formatters: map[string]js.Value{}}
}

// try turns an exception that f provokes into an error.
func try(f func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = errors.New(thrown.Get("message").String())
		default:
			panic(thrown)
		}
	}()
	f()
	return nil
}

func once(f func()) js.Func {
	var callback js.Func
	callback = js.FuncOf(func(js.Value, []js.Value) any {
		callback.Release()
		f()
		return nil
	})
	return callback
}

// Go starts work from a microtask of its own, when no other goroutine can run.
func (b *Browser) Go(work func()) {
	b.window.Call("queueMicrotask", once(func() { go work() }))
}

// Sleep blocks for d, or until ctx ends.
func (b *Browser) Sleep(ctx context.Context, d time.Duration) {
	done := make(chan struct{})
	callback := once(func() { close(done) })
	timer := b.window.Call("setTimeout", callback, d.Milliseconds())
	select {
	case <-done:
	case <-ctx.Done():
		b.window.Call("clearTimeout", timer)
		callback.Release()
	}
}

// Wait blocks until done is closed.
func (b *Browser) Wait(done <-chan struct{}) { <-done }

// Uptime is the time since the page began to load.
func (b *Browser) Uptime() time.Duration {
	return time.Duration(b.window.Get("performance").Call("now").Float() * float64(time.Millisecond))
}

// storage reads localStorage through Reflect, because the getter may throw and
// only calls can be caught.
func (b *Browser) storage() js.Value {
	return b.window.Get("Reflect").Call("get", b.window, "localStorage")
}

// Load returns what was stored under key, or "".
func (b *Browser) Load(key string) string {
	value := b.kept[key]
	_ = try(func() {
		if item := b.storage().Call("getItem", platform.StoragePrefix+key); item.Truthy() {
			value = item.String()
		}
	})
	return value
}

// Store keeps value across visits, or for this one where storage is forbidden.
func (b *Browser) Store(key, value string) {
	delete(b.kept, key)
	err := try(func() {
		if value == "" {
			b.storage().Call("removeItem", platform.StoragePrefix+key)
		} else {
			b.storage().Call("setItem", platform.StoragePrefix+key, value)
		}
	})
	if err != nil {
		b.kept[key] = value
	}
}

// Copy puts text on the clipboard. It fails on a page that is not secure.
func (b *Browser) Copy(text string) error {
	clipboard := b.window.Get("navigator").Get("clipboard")
	if !clipboard.Truthy() {
		return errors.New("no clipboard")
	}
	_, err := dom.Await(clipboard.Call("writeText", text))
	return err
}

// Download saves content as a file.
func (b *Browser) Download(name, mediaType, content string) {
	blob := b.window.Get("Blob").New([]any{content}, map[string]any{"type": mediaType})
	url := b.window.Get("URL").Call("createObjectURL", blob)
	link := b.document.Call("createElement", "a")
	link.Set("href", url)
	link.Set("download", name)
	link.Call("click")
	b.window.Call("setTimeout", once(func() { b.window.Get("URL").Call("revokeObjectURL", url) }), 60_000)
}

// whenDrawn calls f with an element, after the redraw that is pending has run.
func (b *Browser) whenDrawn(selector string, f func(js.Value)) {
	b.window.Call("setTimeout", once(func() {
		if element := b.document.Call("querySelector", selector); element.Truthy() {
			f(element)
		}
	}), 30)
}

// Reveal scrolls the least that brings an element into view.
func (b *Browser) Reveal(selector string) {
	b.whenDrawn(selector, func(e js.Value) {
		defer dom.WatchControls()()
		e.Call("scrollIntoView", map[string]any{"block": "nearest"})
	})
}

// Focus moves the focus to an element.
func (b *Browser) Focus(selector string) {
	b.whenDrawn(selector, func(e js.Value) { e.Call("focus") })
}

// JumpTo focuses an element and scrolls it to the top of the window.
func (b *Browser) JumpTo(selector string) {
	b.whenDrawn(selector, func(e js.Value) {
		e.Call("focus", map[string]any{"preventScroll": true})
		e.Call("scrollIntoView")
	})
}

// ScrollPanel scrolls the panel around an element until that is in view, or its
// top is.
func (b *Browser) ScrollPanel(selector string) { b.whenDrawn(selector, scrollPanel) }

// ScrollIdlePanel is ScrollPanel, unless the panel is in use by the time it is drawn.
func (b *Browser) ScrollIdlePanel(selector string) {
	b.whenDrawn(selector, func(e js.Value) {
		if !b.inUse(e.Call("closest", "[data-scroll]")) {
			scrollPanel(e)
		}
	})
}

func scrollPanel(e js.Value) {
	const margin = 16
	panel := e.Call("closest", "[data-scroll]")
	if panel.IsNull() {
		return
	}
	defer dom.WatchControls()()
	inner, outer := e.Call("getBoundingClientRect"), panel.Call("getBoundingClientRect")
	toTop := inner.Get("top").Float() - outer.Get("top").Float() - margin
	toBottom := inner.Get("bottom").Float() - outer.Get("bottom").Float() + margin
	panel.Call("scrollBy", 0, min(toTop, max(toBottom, 0)))
	panel.Set(scrolledByPage, true)
	for _, event := range []string{"wheel", "pointerdown", "keydown"} {
		panel.Call("addEventListener", event, takeOverScroll, map[string]any{"passive": true, "once": true})
	}
}

// scrolledByPage is a property of a panel, true from ScrollPanel until the user
// touches the panel. Its position cannot tell, since that shifts with its content.
const scrolledByPage = "tizonScrolledByPage"

var takeOverScroll = js.FuncOf(func(panel js.Value, _ []js.Value) any {
	panel.Set(scrolledByPage, false)
	return nil
})

// ScrollToTop returns the window and an element to their start, at once.
func (b *Browser) ScrollToTop(selector string) {
	b.window.Call("scrollTo", 0, 0)
	if e := b.document.Call("querySelector", selector); e.Truthy() {
		e.Set("scrollTop", 0)
	}
}

// InUse reports whether the user has scrolled an element, or it holds the focus or
// selected text.
func (b *Browser) InUse(selector string) bool {
	return b.inUse(b.document.Call("querySelector", selector))
}

func (b *Browser) inUse(e js.Value) bool {
	if e.IsNull() {
		return false
	}
	selection := b.window.Call("getSelection")
	selected := !selection.Get("isCollapsed").Bool() && e.Call("contains", selection.Get("anchorNode")).Bool()
	scrolled := e.Get("scrollTop").Float() > 0 && !e.Get(scrolledByPage).Truthy()
	return selected || scrolled || e.Call("matches", ":focus-within").Bool()
}

// Hidden reports whether the page is out of sight.
func (b *Browser) Hidden() bool { return b.document.Get("hidden").Bool() }

// Address is what the address bar holds.
func (b *Browser) Address() string { return b.window.Get("location").Get("href").String() }

// SetAddress replaces the current history entry.
func (b *Browser) SetAddress(url string) {
	history := b.window.Get("history")
	history.Call("replaceState", history.Get("state"), "", url) // the state is FirstVisit's mark
}

// FirstVisit marks the current history entry, and reports whether it had no mark.
func (b *Browser) FirstVisit() bool {
	history := b.window.Get("history")
	if history.Get("state").Truthy() {
		return false
	}
	history.Call("replaceState", true, "")
	return true
}

// CameBack reports whether the page was loaded by Back or Forward.
func (b *Browser) CameBack() bool {
	entry := b.window.Get("performance").Call("getEntriesByType", "navigation").Index(0)
	return entry.Truthy() && entry.Get("type").String() == "back_forward"
}

// Parameter returns a value of the address's query, or "".
func (b *Browser) Parameter(name string) string {
	if value := b.window.Get("URL").New(b.Address()).Get("searchParams").Call("get", name); value.Truthy() {
		return value.String()
	}
	return ""
}

// SetParameter changes a value of the address's query, or removes it if empty.
func (b *Browser) SetParameter(name, value string) {
	address := b.window.Get("URL").New(b.Address())
	if value == "" {
		address.Get("searchParams").Call("delete", name)
	} else {
		address.Get("searchParams").Call("set", name, value)
	}
	b.SetAddress(address.Get("href").String())
}

// SetRootAttribute sets an attribute of the html element.
func (b *Browser) SetRootAttribute(name, value string) {
	b.document.Get("documentElement").Call("setAttribute", name, value)
}

// SetTitle sets the document's title.
func (b *Browser) SetTitle(title string) { b.document.Set("title", title) }

// On calls f on each event of that name at the window.
func (b *Browser) On(event string, f func()) {
	b.window.Call("addEventListener", event, js.FuncOf(func(js.Value, []js.Value) any {
		f()
		return nil
	}))
}

// Next calls f from a new task. It must not block.
func (b *Browser) Next(f func()) { b.window.Call("setTimeout", once(f), 0) }
