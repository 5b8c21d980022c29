// Package lessons is the course that a demo kitchen teaches. Each lesson has its words in
// a words_ file, and its script in a scripts_ file.
package lessons

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/course"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/opening"
)

type phrase = course.Phrase

const (
	site = "https://modelcontextprotocol.io/"
	spec = site + "specification/2026-07-28/"
)

// Course returns the lessons, in order.
func Course(a *restaurant.App) *course.Course {
	return &course.Course{
		Chapters: []course.Chapter{
			{Title: toolsTitle, Lessons: []*course.Lesson{
				lesson("discovery", "manual/http/#mcp", discoveryWords, teachDiscovery),
				lesson("idempotent", "manual/tools/#steps", idempotenceWords, teachIdempotence),
				lesson("retry", "manual/tools/#steps", retryWords, teachRetry),
				lesson("header", "manual/http/#mcp", headerWords, teachHeaders),
			}},
			{Title: protocolTitle, Lessons: []*course.Lesson{
				lesson("resource", "manual/mcp/#resources", resourceWords, teachResource),
				lesson("prompt", "manual/mcp/#prompts-and-completion", promptWords, teachPrompt),
				lesson("subscription", "manual/mcp/#subscriptions", subscriptionWords, teachSubscription),
				lesson("input", "manual/mcp/#the-form", inputWords, teachInput),
				lesson("caching", "manual/mcp/#resources", cachingWords, teachCaching),
				lesson("app", "manual/tools/#the-board-as-an-app", appWords, teachApp),
				lesson("oauth", "manual/access/#oauth", oauthWords, teachOAuth),
			}},
		},
		Opening: course.Page{ID: "intro", Title: phrase{"¿Qué es esto?", "What is this?"}, View: opening.View},
		Closing: course.Page{ID: "omitted", Title: omissionsTitle, Question: omissionsQuestion, View: omissionsView},
		Moved:   map[string]string{"error": "reto=errors", "size": "reto=text", "station": "reto=when"},
		IsDemo:  func() bool { return a.Live.Board != nil && a.Live.Board.Demo },
		MovedToTab: phrase{
			"Las lecciones corren en la cocina de muestra de esta pestaña, para no tocar una real.",
			"Lessons run on this tab's demo, so as not to touch a real kitchen."},
	}
}

func lesson(id, manual string, words course.Words, script func(*run)) *course.Lesson {
	return &course.Lesson{ID: id, Manual: manual, Words: words, Script: onKitchen(script)}
}

func omissionsView() g.Node {
	say := func(p phrase) g.Node { return g.Text(p.String()) }
	return g.Group{
		h.Div(h.Class("opening-welcome"), h.H2(say(omissionsTitle)), h.P(say(omissionsLead))),
		h.Dl(g.Map(omissions, func(o omission) g.Node {
			return h.Div(h.Dt(h.A(h.Href(o.Spec.URL), h.Target("_blank"), h.Lang("en"), g.Text(o.Spec.Title))),
				h.Dd(h.Class("muted"), say(o.What)), h.Dd(say(o.Why)))
		}))}
}
