// Package course runs lessons in the playground, whatever they are about. A lesson has
// words, and a script that sends real frames. A step's caption is shown only once the
// server has done what the caption says.
package course

import (
	"slices"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Phrase is a sentence in Spanish and in English.
type Phrase [2]string

// String returns the sentence in the selected language.
func (p Phrase) String() string { return text.T(p[0], p[1]) }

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
	// ShowsMeta unfolds the _meta of its frames, for a lesson that speaks of it.
	ShowsMeta bool
	// OnlyInTab says that no other server will do, even a demo.
	OnlyInTab bool
	// Captions are those of its steps, by names that its script knows.
	Captions map[string]Phrase
}

// Link is a page of modelcontextprotocol.io, which is in English.
type Link struct{ Title, URL string }

// Lesson is one entry of the course. Its ID is part of its address, and never changes.
type Lesson struct {
	ID string
	Words
	Script func(*Run)
	Manual string // the address of its section in the manual
}

// Chapter is a group of lessons.
type Chapter struct {
	Title   Phrase
	Lessons []*Lesson
}

// A Page is read above the playground, and sends nothing.
type Page struct {
	ID              string
	Title, Question Phrase
	View            func() g.Node
}

// A Course is lessons in order, between a first page and a last.
type Course struct {
	Chapters         []Chapter
	Opening, Closing Page
	// Moved gives, for the ID of a lesson that is gone, the fragment that its address leads to.
	Moved map[string]string
	// IsDemo reports whether lessons may write to the server in use. If they may not, the
	// page moves to the server in its tab, and says MovedToTab.
	IsDemo     func() bool
	MovedToTab Phrase
}

// Lessons are the lessons of every chapter, in order.
func (c *Course) Lessons() []*Lesson {
	var all []*Lesson
	for _, chapter := range c.Chapters {
		all = append(all, chapter.Lessons...)
	}
	return all
}

func (c *Course) find(id string) *Lesson {
	for _, l := range c.Lessons() {
		if l.ID == id {
			return l
		}
	}
	return nil
}

// number is a lesson's place in the course, from 1.
func (c *Course) number(l *Lesson) int { return slices.Index(c.Lessons(), l) + 1 }
