package forms

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/logview"
	"github.com/tizon-mcp/tizon/ui/internal/offer"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	maxOffers      = 100
	maxCompletions = 12
	// typingPause is how long a field must rest before its completions are asked for.
	typingPause = 250 * time.Millisecond
)

// offers are the forms of one connection's resources and prompts.
type offers struct {
	*common
	tools          *Tools
	subscriptions  map[string]*frames.Exchange // the latest of each resource's form
	lists          map[string]*offerList       // by kind
	completing     *completion
	cannotComplete bool // the server has no completion/complete
}

// formField names an argument of a prompt or a template.
type formField struct{ form, name string }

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

// load asks for a kind's list, unless it has it.
func (s *offers) load(kind string) {
	if s.lists[kind] != nil && s.lists[kind].err == nil {
		return
	}
	list := &offerList{loading: true}
	s.lists[kind] = list
	s.selection.Unpin()
	methods := []string{"prompts/list"}
	if kind == resourcesKind {
		methods = []string{"resources/list", "resources/templates/list"}
	}
	s.app.Go(func() {
		for _, method := range methods {
			answer := s.conn.Client.List(method)
			list.offers = append(list.offers, offer.Read(answer.Result)...)
			list.more = list.more || answer.More
			if answer.Outcome != frames.Succeeded && answer.Code != frames.MethodNotFound {
				list.err = errors.Join(list.err, fmt.Errorf("%s: %s", method, protocol.Clip(answer.Text, 600)))
			}
		}
		list.loading = false
	})
}

func (s *offers) view(kind string) g.Node {
	list := s.lists[kind]
	var views g.Group
	for i, o := range kit.First(list.offers, maxOffers) {
		views = append(views, s.form("offer-"+strconv.Itoa(i), o))
	}
	var note g.Node
	switch {
	case list.loading:
		note = h.P(h.Class("empty"), kit.T("Esperando la lista…", "Waiting for the list…"))
	case list.err != nil:
		note = h.Div(h.Class("stack"), kit.Problem(list.err),
			kit.Button("small", func() { s.load(kind) }, kit.T("Volver a pedir la lista", "Ask for the list again")))
	case len(list.offers) == 0:
		note = h.P(h.Class("empty"), kit.T("Este servidor no ofrece ninguno.", "This server offers none."))
	case len(list.offers) > maxOffers || list.more:
		note = h.P(h.Class("empty"), g.Text(text.F("Se muestran los primeros %d.", "The first %d are shown.", len(views))))
	}
	return g.Group{views, note}
}

func (s *offers) form(id string, o offer.Offer) g.Node {
	hook, action := h.Data("resource", o.ID), text.T("Leer", "Read")
	if o.Kind == offer.Prompt {
		hook, action = h.Data("prompt", o.ID), text.T("Pedir", "Get")
	}
	submit := func(e dom.Event) { s.use(o, e.Fields) }
	return h.Form(h.Class("tool"), dom.Key(o.ID), hook, h.Aria("labelledby", id), h.AutoComplete("off"), dom.On("submit", submit),
		h.Div(h.Class("tool-head"), h.H3(h.ID(id), kit.Verbatim(), g.Text(o.ID)), g.If(o.Kind == offer.Template, h.Span(h.Class("badge"), kit.T("plantilla", "template")))),
		about(cmp.Or(o.Description, o.Name), o.Arguments, false),
		h.Div(h.Class("tool-fields"), g.Map(o.Arguments, func(a frames.Argument) g.Node { return s.field(o, a) }),
			h.Div(h.Class("tool-buttons"), kit.Submit("small", h.Aria("describedby", id), s.app.Busy(app.Named(o.ID)), g.Text(action)), s.secondButton(id, o))),
		s.completionChoices(o),
		s.subscriptionStatus(o),
		s.answerUnder(o.ID))
}

// secondButton opens a resource that is an MCP App, and subscribes to any other.
func (s *offers) secondButton(id string, o offer.Offer) g.Node {
	if open := s.tools.appButton(o.ID); open != nil || o.Kind == offer.Prompt {
		return open
	}
	button := func(click func(), es, en string) g.Node {
		return kit.Button("small", click, h.Data("action", "subscribe"), h.Aria("describedby", id), kit.T(es, en))
	}
	if e := s.subscriptions[o.ID]; e != nil && e.Pending {
		return button(func() { s.conn.Client.Stop(e) }, "Dejar de escuchar", "Unsubscribe")
	}
	return g.If(s.conn.Client.Era == frames.Modern, button(func() { s.subscribe(o) }, "Suscribirse", "Subscribe"))
}

func (s *offers) subscribe(o offer.Offer) {
	_, params := o.Request(s.typedIn(o.ID))
	s.completing = nil
	s.app.Track(app.Named(o.ID), func() {
		e := s.conn.Client.Listen(frames.Object{{Name: "resourceSubscriptions", Value: []string{params.Text("uri")}}}, nil)
		s.subscriptions[o.ID] = e
		if e.Pending {
			s.selection.Show(e)
		} else {
			s.showAnswer(o.ID, e)
		}
	})
}

// subscriptionStatus counts the notifications of an open subscription, after its acknowledgment.
func (s *offers) subscriptionStatus(o offer.Offer) g.Node {
	e := s.subscriptions[o.ID]
	return h.Div(h.Class("tool-status"), h.Role("status"), g.Iff(e != nil && e.Pending, func() g.Node {
		return kit.Button("quiet small", func() {
			s.selection.Pick(e)
			s.app.Platform.Reveal(logview.Head(e))
		}, h.Span(h.Class("dot good")), g.Text(text.F("Escuchando · avisos: %d", "Listening · notifications: %d", max(len(e.Events)-1, 0))))
	}))
}

func (s *offers) use(o offer.Offer, fields map[string]string) {
	if s.app.Pending(app.Named(o.ID)) {
		return
	}
	s.completing = nil
	s.app.Track(app.Named(o.ID), func() {
		s.showAnswer(o.ID, s.conn.Client.Call(o.Request(fields)))
	})
}

// field asks the server for completions when it gets the focus, is pressed or is typed in.
func (s *offers) field(o offer.Offer, a frames.Argument) g.Node {
	typed := s.typedIn(o.ID)
	return kit.Field(a.Name, kit.Verbatim(), h.Input(h.Name(a.Name), h.Value(typed[a.Name]), h.AutoCapitalize("off"), h.SpellCheck("false"),
		g.If(a.Required, h.Aria("required", "true")), h.Placeholder(text.T("Toca para ver sugerencias", "Click for suggestions")),
		dom.Click(func() { s.complete(o, a.Name) }), dom.On("focusin", func(dom.Event) { s.complete(o, a.Name) }),
		dom.On("input", func(e dom.Event) {
			typed[a.Name] = e.Value
			s.complete(o, a.Name)
		})))
}

func (s *offers) complete(o offer.Offer, argument string) {
	c := &completion{field: formField{o.ID, argument}}
	if s.completing != nil && s.completing.field == c.field {
		c.values = s.completing.values // they stay in view until the next arrive
	}
	s.completing = c
	s.app.Go(func() {
		s.conn.Client.Sleep(typingPause)
		if s.completing != c || s.cannotComplete {
			return
		}
		answer := s.conn.Client.Call(o.Completion(argument, s.typedIn(o.ID))).Answer
		c.values, s.cannotComplete = offer.Completions(answer.Result), answer.Code == frames.MethodNotFound
	})
}

func (s *offers) completionChoices(o offer.Offer) g.Node {
	c := s.completing
	if c == nil || c.field.form != o.ID || len(c.values) == 0 {
		return nil
	}
	return h.Div(h.Class("completions"), h.Role("group"), h.Aria("label", text.F("El servidor sugiere, para %s", "The server suggests, for %s", c.field.name)),
		g.Map(kit.First(c.values, maxCompletions), func(value string) g.Node {
			return kit.Button("small", func() { s.typedIn(o.ID)[c.field.name] = value }, kit.Aria("pressed", s.typedIn(o.ID)[c.field.name] == value), kit.Verbatim(), g.Text(frames.Excerpt(value, 80)))
		}),
		g.If(len(c.values) > maxCompletions, h.Span(h.Class("muted"), kit.T("Escribe para acotar.", "Type to narrow them."))))
}
