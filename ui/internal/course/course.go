// Package course is the playground's lessons. Each has words, in the words_ files,
// and a script that sends real frames to a demo kitchen. A step's caption is shown
// only once the server has done what the caption says.
package course

import (
	"slices"

	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Phrase is a sentence in Spanish and in English.
type Phrase struct{ ES, EN string }

// String returns the sentence in the selected language.
func (p Phrase) String() string { return text.T(p.ES, p.EN) }

// Words are all that a lesson says.
type Words struct {
	Title Phrase
	// Question is what the lesson answers. Lead comes before its steps, and Moral after.
	Question, Lead, Moral Phrase
	// Spec is its section of the specification.
	Spec Link
	// Departure says where the lesson does otherwise than the specification asks, if it does.
	Departure Phrase
	// OnlyModern says why the lesson cannot run in 2025-11-25. It is zero if it can.
	OnlyModern Phrase
	// OnlyInTab says that no other server will do, even a demo.
	OnlyInTab bool
	captions  map[string]Phrase // by the name that the script gives each step
}

// Link is a page of modelcontextprotocol.io, which is in English.
type Link struct{ Title, URL string }

const (
	site = "https://modelcontextprotocol.io/"
	spec = site + "specification/2026-07-28/"
)

// Lesson is one entry of the course. Its ID is part of its address, and never changes.
type Lesson struct {
	ID string
	Words
	script func(*Run)
}

// Chapter is a group of lessons.
type Chapter struct {
	Title   Phrase
	Lessons []*Lesson
}

// Chapters are the course, in order.
var Chapters = []Chapter{
	{toolsTitle, []*Lesson{
		{"discovery", discoveryWords, teachDiscovery},
		{"error", errorWords, teachError},
		{"idempotent", idempotenceWords, teachIdempotence},
		{"retry", retryWords, teachRetry},
		{"header", headerWords, teachHeaders},
		{"size", sizeWords, teachSizes},
		{"station", stationWords, teachStation},
	}},
	{protocolTitle, []*Lesson{
		{"resource", resourceWords, teachResource},
		{"prompt", promptWords, teachPrompt},
		{"subscription", subscriptionWords, teachSubscription},
		{"input", inputWords, teachInput},
		{"caching", cachingWords, teachCaching},
		{"app", appWords, teachApp},
		{"oauth", oauthWords, teachOAuth},
	}},
}

// Lessons are the lessons of every chapter, in order.
func Lessons() []*Lesson {
	var all []*Lesson
	for _, c := range Chapters {
		all = append(all, c.Lessons...)
	}
	return all
}

// Find returns the lesson with that ID, or nil.
func Find(id string) *Lesson {
	for _, l := range Lessons() {
		if l.ID == id {
			return l
		}
	}
	return nil
}

// Number is the lesson's place in the course, from 1.
func (l *Lesson) Number() int { return slices.Index(Lessons(), l) + 1 }
