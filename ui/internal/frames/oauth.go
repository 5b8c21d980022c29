package frames

import (
	"net/url"
	"strings"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

// What OAuth sends besides JSON: queries, forms and the consent page.

const (
	practicePrefix = protocol.PracticePath + "/"
	formType       = "application/x-www-form-urlencoded"
)

// PracticePath returns the path on the tab's server of an address of the practice server.
func PracticePath(address string) string {
	return practicePrefix + strings.TrimPrefix(address, protocol.PracticeURL+"/")
}

// IsPractice reports whether the exchange was with the practice server. Its credentials
// are public, so the log keeps them. It is never exported, shared or sent again.
func (e *Exchange) IsPractice() bool { return strings.HasPrefix(e.Request.Path, practicePrefix) }

// Fields are the names and values of a query or a form, in order.
type Fields = Headers

// EncodeFields writes a query, or the body of a form.
func EncodeFields(fields Fields) string {
	pairs := make([]string, len(fields))
	for i, f := range fields {
		pairs[i] = url.QueryEscape(f.Name) + "=" + url.QueryEscape(f.Value)
	}
	return strings.Join(pairs, "&")
}

func decodeFields(encoded string) Fields {
	var fields Fields
	for pair := range strings.SplitSeq(encoded, "&") {
		name, value, _ := strings.Cut(pair, "=")
		if decoded, err := url.QueryUnescape(value); err == nil && name != "" {
			fields = append(fields, Header{name, decoded})
		}
	}
	return fields
}

// Query returns the fields that follow the "?" of an address.
func Query(address string) Fields {
	_, query, _ := strings.Cut(address, "?")
	return decodeFields(query)
}

// FormRequest is a POST of a form, with no path yet.
func FormRequest(fields Fields) Request {
	return Request{Method: "POST", Headers: Headers{{"Content-Type", formType}}, Body: EncodeFields(fields)}
}

// IsForm reports whether the request's body is a form.
func (r Request) IsForm() bool { return r.Headers.Get("Content-Type") == formType }

// Fields returns the request's form or, if it has none, its query.
func (r Request) Fields() Fields {
	if r.IsForm() {
		return decodeFields(r.Body)
	}
	return Query(r.Path)
}

// ChallengeParameter returns a parameter of the response's WWW-Authenticate, or "".
func (r Response) ChallengeParameter(name string) string {
	return between(r.Headers.Get(ChallengeHeader), " "+name+`="`, `"`)
}

// Consent is what a consent page asks the owner.
type Consent struct {
	Question string
	Facts    Fields // the client, the server, where the code goes, and the scope
	Scope    string // the one that is selected
}

// Consent reads Tizón's own consent page. Any other response gives the zero value.
func (r Response) Consent() Consent {
	if !strings.Contains(r.Body, "<form data-consent") {
		return Consent{}
	}
	c := Consent{Question: between(r.Body, "<h1>", "</h1>")}
	for fact := range strings.SplitSeq(between(r.Body, "<dl><dt>", "</dl>"), "<dt>") {
		c.Facts = append(c.Facts, Header{between(fact, "", "</dt>"), between(fact, "<bdi>", "</bdi>")})
	}
	selected := between(r.Body, " checked>", "</label>")
	c.Scope = between(selected, "<code>", "</code>")
	c.Facts = append(c.Facts, Header{between(r.Body, "<legend>", "</legend>"), between(selected, "<span>", "<code>") + "(" + c.Scope + ")"})
	return c
}

// between returns the text from the first start to the end that follows it, or "".
func between(s, start, end string) string {
	_, rest, _ := strings.Cut(s, start)
	if inner, _, found := strings.Cut(rest, end); found {
		return inner
	}
	return ""
}
