// Package offer reads what any MCP server offers besides its tools: resources,
// resource templates and prompts. It builds the requests that use them, and does no I/O.
package offer

import (
	"encoding/json"

	"github.com/yosida95/uritemplate/v3"

	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

// Kind says which of the three an offer is.
type Kind int

// The kinds.
const (
	Resource Kind = iota
	Template
	Prompt
)

// Offer is an entry of resources/list, resources/templates/list or prompts/list.
type Offer struct {
	Kind Kind
	// ID is what a request names it by: its URI, its template, or a prompt's name.
	ID                string
	Name, Description string
	Arguments         []frames.Argument
}

// Read returns the entries of any of the three lists. It keeps whatever has the
// expected types, and leaves out a template that RFC 6570 does not allow.
func Read(result json.RawMessage) []Offer {
	var lists struct {
		Resources, ResourceTemplates, Prompts []struct {
			URI, URITemplate, Name, Description string
			Arguments                           []struct {
				Name, Description string
				Required          bool
			}
		}
	}
	_ = json.Unmarshal(result, &lists)
	var offers []Offer
	for _, r := range lists.Resources {
		offers = append(offers, Offer{Kind: Resource, ID: r.URI, Name: r.Name, Description: r.Description})
	}
	for _, r := range lists.ResourceTemplates {
		template, err := uritemplate.New(r.URITemplate)
		if err != nil {
			continue
		}
		o := Offer{Kind: Template, ID: r.URITemplate, Name: r.Name, Description: r.Description}
		for _, name := range template.Varnames() {
			o.Arguments = append(o.Arguments, frames.Argument{Name: name})
		}
		offers = append(offers, o)
	}
	for _, p := range lists.Prompts {
		o := Offer{Kind: Prompt, ID: p.Name, Name: p.Name, Description: p.Description}
		for _, a := range p.Arguments {
			o.Arguments = append(o.Arguments, frames.Argument{Name: a.Name, Description: a.Description, Required: a.Required})
		}
		offers = append(offers, o)
	}
	return offers
}

// Request reads the resource or gets the prompt. An empty field is left out: judging
// that is the server's job.
func (o Offer) Request(fields map[string]string) (method string, params frames.Object) {
	if o.Kind == Prompt {
		return "prompts/get", frames.Object{{Name: "name", Value: o.ID}, {Name: "arguments", Value: o.filled(fields, "")}}
	}
	uri := o.ID
	if o.Kind == Template {
		// Keeping the parsed template in the Offer would link all of regexp into the page.
		template := uritemplate.MustNew(o.ID) // Read has parsed it
		values := uritemplate.Values{}
		for _, m := range o.filled(fields, "") {
			values.Set(m.Name, uritemplate.String(fields[m.Name]))
		}
		uri, _ = template.Expand(values) // it fails only for invalid UTF-8, which no form holds
	}
	return "resources/read", frames.Object{{Name: "uri", Value: uri}}
}

// Completion asks how one argument may go on. The other fields go as its context.
func (o Offer) Completion(argument string, fields map[string]string) (method string, params frames.Object) {
	ref := frames.Object{{Name: "type", Value: "ref/resource"}, {Name: "uri", Value: o.ID}}
	if o.Kind == Prompt {
		ref = frames.Object{{Name: "type", Value: "ref/prompt"}, {Name: "name", Value: o.ID}}
	}
	params = frames.Object{
		{Name: "ref", Value: ref},
		{Name: "argument", Value: frames.Object{{Name: "name", Value: argument}, {Name: "value", Value: fields[argument]}}},
	}
	if others := o.filled(fields, argument); len(others) > 0 {
		params = append(params, frames.Member{Name: "context", Value: frames.Object{{Name: "arguments", Value: others}}})
	}
	return "completion/complete", params
}

func (o Offer) filled(fields map[string]string, except string) frames.Object {
	filled := frames.Object{}
	for _, a := range o.Arguments {
		if a.Name != except && fields[a.Name] != "" {
			filled = append(filled, frames.Member{Name: a.Name, Value: fields[a.Name]})
		}
	}
	return filled
}

// Completions reads the result of completion/complete.
func Completions(result json.RawMessage) []string {
	var r struct{ Completion struct{ Values []string } }
	_ = json.Unmarshal(result, &r) // anything else suggests nothing
	return r.Completion.Values
}

// Content is the text in the result of resources/read or prompts/get, and the names of
// whatever else it holds.
func Content(result json.RawMessage) (joined string, attachments []string) {
	var r struct {
		Contents []frames.Block
		Messages []struct{ Content frames.Block }
	}
	_ = json.Unmarshal(result, &r) // anything else has no content to show
	for _, m := range r.Messages {
		r.Contents = append(r.Contents, m.Content)
	}
	return frames.ReadBlocks(r.Contents)
}
