// Package tool adds tools to an ordinary mcp-go server, and makes their mistakes easy
// for a model to put right.
//
// A tool declares each argument once, and gets both its JSON Schema and its check. A call
// with bad or unknown arguments never runs: it is told all that was wrong, what the tool takes, and a
// call that would work. An answer is text of at most MaxAnswer bytes. An error made by
// Refuse reaches the caller, and any other error or panic goes only to the log.
package tool

import (
	"context"
	"log/slog"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/internal/lang"
)

// A Tool keeps what a model reads about a tool beside the code that answers it.
type Tool struct {
	Name  string
	Title string // for people

	// Description is for the model. Say when to call the tool, as well as what it does.
	Description string

	Effect    Effect
	OpenWorld bool // it reaches beyond the server's own data, as a web search does

	Params []Param

	// Run answers a call whose arguments have passed the check. Calls may run at the same time.
	Run func(ctx context.Context, call *Call) (string, error)

	Meta map[string]any // the _meta of its definition, if it has one
}

// An Effect is what calling a tool does. It sets the hints by which a host decides whether
// to ask its user first, and whether to retry. A read-only key can call only a tool that Reads.
type Effect int

// Every tool states one of these.
const (
	Reads    Effect = iota + 1 // changes nothing
	Sets                       // changes something, and the same call again changes nothing more
	Steps                      // changes something each time that it is called
	Destroys                   // makes a change that cannot be undone
)

// Add adds tools to a server. It panics if one lacks its Name, Description, Effect or Run,
// or has a Min or a Max on what is not a number.
func Add(s *server.MCPServer, tools ...Tool) { Options{}.Add(s, tools...) }

// Options adjust what Add does. Each is optional.
type Options struct {
	// Language is that of this package's own sentences. The zero value is English.
	Language lang.Language

	// LenientReads lets a tool that Reads answer despite an unknown argument, and say that it ignored
	// it. That risks answering another question than the one asked, so list your Words with it.
	LenientReads bool

	// Words are other names that a caller might give to an argument, such as "table" for "mesa".
	// An unknown argument that resembles one is refused, even with LenientReads.
	Words []string

	// Explain writes all that a caller is told about an error: a refusal, a failure or ErrPanic.
	// It should keep a failure's details back.
	Explain func(err error) string

	// Footer returns a last line for an answer, or "". Keep it under 100 bytes.
	Footer func(ctx context.Context) string

	// Log returns a request's logger. The default is slog.Default.
	Log func(ctx context.Context) *slog.Logger
}

// Add is the function Add, with these options.
func (o Options) Add(s *server.MCPServer, tools ...Tool) {
	words := newVocabulary(o.Words, tools)
	for _, t := range tools {
		if t.Name == "" || t.Description == "" || t.Effect == 0 || t.Run == nil {
			panic("tool " + t.Name + ": a Tool needs a Name, a Description, an Effect and Run")
		}
		for _, p := range t.Params {
			if (p.Min != nil || p.Max != nil) && p.Type != Int && p.Type != Float {
				panic("tool " + t.Name + ": " + p.Name + " has a Min or a Max, which only an Int or a Float can have")
			}
		}
		s.AddTool(t.definition(), handler{Tool: t, Options: o, words: words}.handle)
	}
}

// definition sets all four hints, because a host takes a missing one to mean the worst.
func (t Tool) definition() mcp.Tool {
	definition := mcp.Tool{
		Name:           t.Name,
		Title:          t.Title,
		Description:    t.Description,
		RawInputSchema: schema(t.Params),
		Annotations: mcp.ToolAnnotation{
			ReadOnlyHint:    new(t.Effect == Reads),
			IdempotentHint:  new(t.Effect == Reads || t.Effect == Sets),
			DestructiveHint: new(t.Effect == Destroys),
			OpenWorldHint:   new(t.OpenWorld),
		},
	}
	if t.Meta != nil {
		definition.Meta = &mcp.Meta{AdditionalFields: t.Meta}
	}
	return definition
}
