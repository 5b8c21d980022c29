package webmcp

import (
	"encoding/json"
	"syscall/js"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// An offer is the tools that are registered for one connection, in one language.
type offer struct {
	app        *app.App
	client     *client.Client
	withdrawal js.Value // an AbortController
	callbacks  []js.Func
	withdrawn  bool
}

// Add keeps the offer in step with the page. The API is a draft, and where it is absent Add does nothing.
func Add(a *app.App) {
	context := js.Global().Get("document").Get("modelContext")
	if context.Type() != js.TypeObject || context.Get("registerTool").Type() != js.TypeFunction {
		return
	}
	var current *offer
	renew := func() {
		if current != nil {
			current.withdraw()
			current = nil
		}
		if a.Client.Server == (client.Server{}) {
			o := &offer{app: a, client: a.Client, withdrawal: js.Global().Get("AbortController").New()}
			current = o
			a.Go(func() { o.register(context) })
		}
	}
	a.Connected.Listen(renew)
	a.LanguageChanged.Listen(renew)
}

func (o *offer) withdraw() {
	o.withdrawn = true
	o.withdrawal.Call("abort")
	for _, callback := range o.callbacks {
		callback.Release()
	}
}

// register lists the tools outside the log, which holds only what a visitor or an agent did.
func (o *offer) register(context js.Value) {
	response, err := o.client.Fetch(frames.Modern.Call(1, "tools/list", nil))
	list := response.Answer()
	if err != nil || list.Outcome != frames.Succeeded || o.withdrawn {
		return // the page reports a server that does not answer, and connects again
	}
	tools := js.Global().Get("JSON").Call("parse", string(list.Result)).Get("tools")
	for i := range tools.Length() {
		tool := tools.Index(i)
		name := tool.Get("name").String()
		execute := js.FuncOf(func(_ js.Value, args []js.Value) any { return o.execute(name, args[0]) })
		o.callbacks = append(o.callbacks, execute)
		tool.Set("execute", execute)
		tool.Get("annotations").Set("untrustedContentHint", true) // answers quote what people typed
		// Through a promise, a browser that throws at this draft's form cannot stop the page.
		register := context.Get("registerTool").Call("bind", context, tool, map[string]any{"signal": o.withdrawal.Get("signal")})
		js.Global().Get("Promise").Call("resolve").Call("then", register)
	}
}

// execute returns a promise of a result. It never rejects, because a browser drops the text of an error.
func (o *offer) execute(name string, input js.Value) js.Value {
	arguments := json.RawMessage("{}")
	if input.Truthy() {
		arguments = json.RawMessage(js.Global().Get("JSON").Call("stringify", input).String())
	}
	start := js.FuncOf(func(_ js.Value, args []js.Value) any {
		resolve := args[0]
		o.app.Go(func() {
			answer, isError := o.call(name, arguments)
			resolve.Invoke(map[string]any{"content": []any{map[string]any{"type": "text", "text": answer}}, "isError": isError})
		})
		return nil
	})
	defer start.Release()
	return js.Global().Get("Promise").New(start)
}

func (o *offer) call(name string, arguments json.RawMessage) (answer string, isError bool) {
	if o.client.Closed() {
		return text.T("La página dejó la demostración. Nada cambió.", "The page has left the demo. Nothing changed."), true
	}
	e := o.client.Call("tools/call", frames.Object{{Name: "name", Value: name}, {Name: "arguments", Value: arguments}})
	if e.Answer.Outcome == frames.Failed {
		return e.Failure, true
	}
	return e.Answer.Text, e.Answer.Outcome != frames.Succeeded
}
