//go:build js && wasm

package dom

import (
	"errors"
	"slices"
	"syscall/js"

	g "maragu.dev/gomponents"
)

// Root is a mounted view.
type Root struct {
	element   js.Value
	view      func() g.Node
	tree      *node
	drawing   bool
	scheduled bool
	timer     js.Func
	opener    js.Value // had the focus before the open dialog took it
	fragment  string   // of the address, at the last render
}

// Mount replaces the contents of the element with that id by view, for the life
// of the page.
func Mount(id string, view func() g.Node) *Root {
	r := &Root{element: document.Call("getElementById", id), view: view}
	r.tree = &node{live: jsNode{r.element}}
	r.timer = js.FuncOf(func(js.Value, []js.Value) any {
		if r.scheduled {
			r.draw(true)
		}
		return nil
	})
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		r.dispatch(args[0])
		return nil
	})
	for _, event := range []string{"click", "focusin", "input", "change", "submit", "dragover", "drop", "close"} {
		r.element.Call("addEventListener", event, listener, true)
	}
	followPointer(r.element)
	r.draw(false)
	return r
}

// Redraw renders the view soon, once however often it is asked.
func (r *Root) Redraw() {
	if !r.scheduled {
		r.scheduled = true
		js.Global().Call("setTimeout", r.timer, 8)
	}
}

// draw renders the view. Unprompted says that the user's last event is not all that
// it will show, so that it may move a button from under their finger.
func (r *Root) draw(unprompted bool) {
	r.scheduled, r.drawing = false, true
	focused := document.Get("activeElement")
	next := render(r.view(), len(r.tree.markup)+1024)
	fragment := js.Global().Get("location").Get("hash").String() // another screen is the user's doing
	if unprompted && fragment == r.fragment && next.markup != r.tree.markup {
		defer WatchControls()()
	}
	heading := headingOver(focused)
	patch(r.tree, next)
	r.tree, r.fragment = next, fragment

	dialogs := r.element.Call("querySelectorAll", "dialog[data-modal]")
	if dialogs.Length() == 0 && r.opener.Truthy() {
		focused, r.opener = r.opener, js.Undefined()
	}
	for i := range dialogs.Length() {
		if dialog := dialogs.Index(i); !dialog.Get("open").Bool() {
			if i == 0 {
				r.opener = focused
			}
			dialog.Call("showModal")
		}
	}
	body := document.Get("body")
	if focused.Truthy() && !focused.Equal(body) && document.Get("activeElement").Equal(body) {
		if !focused.Get("isConnected").Bool() && heading.Truthy() {
			focused = heading
		}
		focused.Call("focus", map[string]any{"preventScroll": true})
	}
	r.drawing = false
}

// headingOver returns the heading of the section around an element, which takes the
// focus if the element leaves the page. It is null if there is none.
func headingOver(element js.Value) js.Value {
	if !element.Truthy() {
		return js.Null()
	}
	section := jsNode{element}.Call("closest", "section[aria-labelledby]")
	if section.IsNull() {
		return section
	}
	return document.Call("getElementById", section.Call("getAttribute", "aria-labelledby"))
}

func (r *Root) dispatch(event js.Value) {
	if r.drawing {
		return // fired by the patch itself, such as the change of a removed field
	}
	var path []js.Value
	for n := event.Get("target"); n.Truthy(); n = (jsNode{n}).Get("parentNode") {
		path = append(path, n)
	}
	onPath := func(n liveNode) bool { return slices.ContainsFunc(path, valueOf(n).Equal) }

	kind := event.Get("type").String()
	if kind == "click" && goesAstray(event) {
		event.Call("preventDefault")
		return
	}
	if kind == "dragover" || kind == "drop" {
		if !event.Get("dataTransfer").Get("types").Call("includes", "Files").Bool() {
			return // dragged text is the browser's business
		}
	}
	if kind == "dragover" {
		if r.tree.handlerFor("drop", onPath) != nil {
			event.Call("preventDefault")
		}
		return
	}
	handle := r.tree.handlerFor(kind, onPath)
	if kind == "submit" || kind == "drop" && handle != nil {
		event.Call("preventDefault")
	}
	if handle == nil {
		return
	}
	unprompted := r.scheduled
	handle(readEvent(kind, event))
	if kind == "click" && (jsNode{event.Get("target")}).Call("closest", "label, input, form button:not([type=button])").Truthy() {
		r.Redraw() // the click has yet to change or submit what it landed on
		return
	}
	r.draw(unprompted)
}

func readEvent(kind string, event js.Value) Event {
	e := Event{Millis: event.Get("timeStamp").Float()}
	target := event.Get("target")
	switch kind {
	case "click":
		e.Displaced = lastDisplaced(event)
		if event.Get("detail").Truthy() {
			e.X, e.Y, e.Held = event.Get("clientX").Float(), event.Get("clientY").Float(), pointer.held
		}
	case "input", "change":
		e.Value = target.Get("value").String()
		e.Files = readFiles(target.Get("files"))
		if kind == "change" && len(e.Files) > 0 {
			target.Set("value", "") // so that choosing the same file again is a change
		}
	case "drop":
		e.Files = readFiles(event.Get("dataTransfer").Get("files"))
	case "submit":
		e.Fields = map[string]string{}
		entries := js.Global().Get("Array").Call("from", js.Global().Get("FormData").New(target, event.Get("submitter")))
		for i := range entries.Length() {
			e.Fields[entries.Index(i).Index(0).String()] = entries.Index(i).Index(1).String()
		}
	}
	return e
}

func readFiles(list js.Value) []File {
	if !list.Truthy() {
		return nil
	}
	files := make([]File, list.Length())
	for i := range files {
		file := list.Index(i)
		files[i] = File{Name: file.Get("name").String(), Size: file.Get("size").Int(), Read: func() ([]byte, error) {
			buffer, err := Await(file.Call("arrayBuffer"))
			if err != nil {
				return nil, err
			}
			data := make([]byte, buffer.Get("byteLength").Int())
			js.CopyBytesToGo(data, js.Global().Get("Uint8Array").New(buffer))
			return data, nil
		}}
	}
	return files
}

// Await blocks until promise settles. It cannot be called in a handler.
func Await(promise js.Value) (js.Value, error) {
	var (
		value js.Value
		err   error
		done  = make(chan struct{})
	)
	resolved := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(done)
		return nil
	})
	defer resolved.Release()
	rejected := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(js.Global().Call("String", args[0]).String())
		close(done)
		return nil
	})
	defer rejected.Release()
	promise.Call("then", resolved, rejected)
	<-done
	return value, err
}
