// Package resources is what an application may read of a kitchen over MCP: JSON
// with the board's field names, under URIs that are the same for every kitchen.
package resources

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/url"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/lang"
)

const mediaType = "application/json"

// A Resource keeps a definition beside the code that reads it. It is a template
// if its URI ends in an {argument}; the functions then get that argument's value.
type Resource struct {
	URI, name          string
	title, description lang.Text

	// read returns the content, or a refusal if the value names nothing.
	read contentFunc

	// watch returns what a subscription compares. It is the content without the parts that
	// depend on the time, so that only a command sends a notification, and a passing minute does not.
	watch contentFunc

	// These are only for a template, and the last two are optional.
	Choices   func(*kitchen.View) []string             // the values to suggest, the likeliest first
	accepts   func(value string) bool                  // whether a value is well formed
	watchable func(v *kitchen.View, value string) bool // whether it can be subscribed to
}

// A contentFunc returns a resource's content. Most need only the View. The Kitchen is
// there for past shifts, which a View does not hold.
type contentFunc func(ctx context.Context, k *kitchen.Kitchen, v *kitchen.View, value string) (any, error)

// All returns the resources and the templates.
func All() []Resource { return []Resource{menu(), board(), ticket(), shift()} }

// Find returns the resource that has a URI, or the template that matches it.
func Find(uri string) (Resource, bool) {
	for _, r := range All() {
		if r.URI == uri || r.Argument() != "" && strings.HasPrefix(uri, r.prefix()) {
			return r, true
		}
	}
	return Resource{}, false
}

// Argument returns the name of a template's argument, and "" for a plain resource.
func (r Resource) Argument() string { return strings.Trim(r.valueIn(r.URI), "{}") }

func (r Resource) prefix() string {
	prefix, _, _ := strings.Cut(r.URI, "{")
	return prefix
}

func (r Resource) valueIn(uri string) string { return strings.TrimPrefix(uri, r.prefix()) }

// Accepts reports whether a URI that Find matched to r is well formed.
func (r Resource) Accepts(uri string) bool {
	if r.Argument() == "" {
		return true
	}
	value := r.valueIn(uri)
	return value != "" && url.QueryEscape(value) == value && (r.accepts == nil || r.accepts(value))
}

// Definition returns a plain resource as resources/list shows it.
func (r Resource) Definition(l lang.Language) mcp.Resource {
	return mcp.Resource{URI: r.URI, Name: r.name, Title: r.title.In(l), Description: r.description.In(l), MIMEType: mediaType}
}

// Template returns a template as resources/templates/list shows it.
func (r Resource) Template(l lang.Language) mcp.ResourceTemplate {
	template := mcp.NewResourceTemplate(r.URI, r.name)
	template.Title, template.Description, template.MIMEType = r.title.In(l), r.description.In(l), mediaType
	return template
}

// Read returns the contents at a URI that r accepts. It returns a
// *teach.Refusal, with the valid choices, if the kitchen has nothing there.
func (r Resource) Read(ctx context.Context, k *kitchen.Kitchen, uri string) ([]mcp.ResourceContents, error) {
	v, err := k.View(ctx)
	if err != nil {
		return nil, err
	}
	content, err := r.read(ctx, k, v, r.valueIn(uri))
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(content)
	if err != nil {
		return nil, err
	}
	return []mcp.ResourceContents{mcp.TextResourceContents{URI: uri, MIMEType: mediaType, Text: string(text)}}, nil
}

// CanWatch reports whether a client may subscribe to a URI. It may name a
// ticket that has yet to be ordered.
func CanWatch(v *kitchen.View, uri string) bool {
	r, found := Find(uri)
	return found && r.watch != nil && r.Accepts(uri) && (r.watchable == nil || r.watchable(v, r.valueIn(uri)))
}

// Fingerprint returns a short text that changes when a command changes what is
// at a URI that CanWatch. It is the same in every process.
func Fingerprint(ctx context.Context, k *kitchen.Kitchen, v *kitchen.View, uri string) (string, error) {
	r, _ := Find(uri)
	watched, err := r.watch(ctx, k, v, r.valueIn(uri))
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(watched) // our own values, which always encode
	return hex.EncodeToString(hash.Sum(nil)[:12]), nil
}
