package play

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/offer"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	maxOffers      = 100
	maxCompletions = 12
	// typingPause is how long a field must rest before its completions are asked for.
	typingPause = 250 * time.Millisecond
)

// offerList is a server's resources and templates, or its prompts.
type offerList struct {
	offers  []offer.Offer
	loading bool
	more    bool // the list has pages that were not read
	err     error
}

// completion is the server's suggestions for the field that was last used.
type completion struct {
	field  formField
	values []string
}

// showKind asks for a kind's list the first time that it is shown.
func (p *Playground) showKind(kind string) {
	v := p.visit
	v.kind = kind
	if kind == toolsKind || v.offered[kind] != nil && v.offered[kind].err == nil {
		return
	}
	list := &offerList{loading: true}
	v.offered[kind], v.pinned = list, false
	methods := []string{"prompts/list"}
	if kind == resourcesKind {
		methods = []string{"resources/list", "resources/templates/list"}
	}
	p.app.Go(func() {
		for _, method := range methods {
			answer := v.conn.Client.List(method)
			list.offers = append(list.offers, offer.Read(answer.Result)...)
			list.more = list.more || answer.More
			if answer.Outcome != frames.Succeeded && answer.Code != frames.MethodNotFound {
				list.err = errors.Join(list.err, fmt.Errorf("%s: %s", method, frames.Clip(answer.Text, 600)))
			}
		}
		list.loading = false
	})
}

func (p *Playground) offerForms() g.Node {
	list := p.offered[p.kind]
	var forms g.Group
	for i, o := range first(list.offers, maxOffers) {
		forms = append(forms, p.offerForm("offer-"+strconv.Itoa(i), o))
	}
	var note g.Node
	switch {
	case list.loading:
		note = h.P(h.Class("empty"), kit.T("Esperando la lista…", "Waiting for the list…"))
	case list.err != nil:
		note = h.Div(h.Class("stack"), kit.Problem(list.err),
			kit.Button("small", func() { p.showKind(p.kind) }, kit.T("Volver a pedir la lista", "Ask for the list again")))
	case len(list.offers) == 0:
		note = h.P(h.Class("empty"), kit.T("Este servidor no ofrece ninguno.", "This server offers none."))
	case len(list.offers) > maxOffers || list.more:
		note = h.P(h.Class("empty"), g.Text(text.F("Se muestran los primeros %d.", "The first %d are shown.", len(forms))))
	}
	return g.Group{forms, note}
}

func (p *Playground) offerForm(id string, o offer.Offer) g.Node {
	hook, action := h.Data("resource", o.ID), text.T("Leer", "Read")
	if o.Kind == offer.Prompt {
		hook, action = h.Data("prompt", o.ID), text.T("Pedir", "Get")
	}
	submit := func(e dom.Event) { p.useOffer(o, e.Fields) }
	return h.Form(h.Class("tool"), dom.Key(o.ID), hook, h.Aria("labelledby", id), h.AutoComplete("off"), dom.On("submit", submit),
		h.Div(h.Class("tool-head"), h.H3(h.ID(id), kit.Verbatim(), g.Text(o.ID)), g.If(o.Kind == offer.Template, h.Span(h.Class("badge"), kit.T("plantilla", "template")))),
		about(cmp.Or(o.Description, o.Name), o.Arguments),
		h.Div(h.Class("tool-fields"), g.Map(o.Arguments, func(a frames.Argument) g.Node { return p.offerField(o, a) }),
			kit.Submit("small", h.Aria("describedby", id), p.app.Busy(app.Named(o.ID)), g.Text(action))),
		p.completionChoices(o),
		p.answerUnder(o.ID))
}

func (p *Playground) useOffer(o offer.Offer, fields map[string]string) {
	v := p.visit
	if p.app.Pending(app.Named(o.ID)) {
		return
	}
	v.completing = nil
	p.app.Track(app.Named(o.ID), func() {
		p.showAnswer(v, o.ID, v.conn.Client.Call(o.Request(fields)))
	})
}

// offerField asks the server for completions when it is pressed or typed in.
func (p *Playground) offerField(o offer.Offer, a frames.Argument) g.Node {
	field := formField{o.ID, a.Name}
	return kit.Field(a.Name, kit.Verbatim(), h.Input(h.Name(a.Name), h.Value(p.entered[field]), h.AutoCapitalize("off"), h.SpellCheck("false"),
		g.If(a.Required, h.Aria("required", "true")), h.Placeholder(text.T("Toca para ver sugerencias", "Click for suggestions")),
		dom.Click(func() { p.complete(o, a.Name) }),
		dom.On("input", func(e dom.Event) {
			p.entered[field] = e.Value
			p.complete(o, a.Name)
		})))
}

func (p *Playground) complete(o offer.Offer, argument string) {
	v, c := p.visit, &completion{field: formField{o.ID, argument}}
	if v.completing != nil && v.completing.field == c.field {
		c.values = v.completing.values // they stay in view until the next arrive
	}
	v.completing = c
	p.app.Go(func() {
		v.conn.Client.Sleep(typingPause)
		if v.completing != c || v.cannotComplete {
			return
		}
		fields := map[string]string{}
		for _, a := range o.Arguments {
			fields[a.Name] = v.entered[formField{o.ID, a.Name}]
		}
		answer := v.conn.Client.Call(o.Completion(argument, fields)).Answer
		c.values, v.cannotComplete = offer.Completions(answer.Result), answer.Code == frames.MethodNotFound
	})
}

func (p *Playground) completionChoices(o offer.Offer) g.Node {
	c := p.completing
	if c == nil || c.field.form != o.ID || len(c.values) == 0 {
		return nil
	}
	return h.Div(h.Class("completions"), h.Role("group"), h.Aria("label", text.F("El servidor sugiere, para %s", "The server suggests, for %s", c.field.name)),
		g.Map(first(c.values, maxCompletions), func(value string) g.Node {
			return kit.Button("small", func() { p.entered[c.field] = value }, kit.Aria("pressed", p.entered[c.field] == value), kit.Verbatim(), g.Text(excerpt(value, 80)))
		}),
		g.If(len(c.values) > maxCompletions, h.Span(h.Class("muted"), kit.T("Escribe para acotar.", "Type to narrow them."))))
}
