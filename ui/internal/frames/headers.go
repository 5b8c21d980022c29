package frames

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// String writes one "Name: value" line for each header.
func (hs Headers) String() string {
	lines := make([]string, len(hs))
	for i, h := range hs {
		lines[i] = h.line()
	}
	return strings.Join(lines, "\n")
}

func (h Header) line() string { return h.Name + ": " + h.Value }

func parseHeader(line string) (Header, bool) {
	name, value, found := strings.Cut(line, ":")
	h := Header{strings.TrimSpace(name), strings.TrimSpace(value)}
	return h, found && h.valid()
}

// ParseHeaders reads headers that someone typed. It refuses a line that is not a
// header, and a header that the browser would silently drop.
func ParseHeaders(typed string) (Headers, error) {
	var headers Headers
	for i, line := range strings.Split(typed, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		h, ok := parseHeader(line)
		if !ok {
			return nil, errors.New(text.F(
				"La línea %d de las cabeceras no tiene la forma «Nombre: valor».",
				"Line %d of the headers is not of the form “Name: value”.", i+1))
		}
		if h.reserved() {
			return nil, errors.New(text.F(
				"El navegador no deja que una página fije %s. Quítala, o pruébala con curl.",
				"A browser does not let a page set %s. Remove it, or try it with curl.", h.Name))
		}
		headers = append(headers, h)
	}
	return headers, nil
}

func (h Header) valid() bool {
	return h.Name != "" && onlyAlphanumericOr(h.Name, "!#$%&'*+-.^_`|~") && !strings.ContainsFunc(h.Value, unicode.IsControl)
}

// reserved reports whether only the browser may set the header.
func (h Header) reserved() bool {
	name := strings.ToLower(h.Name)
	return strings.HasPrefix(name, "sec-") || strings.HasPrefix(name, "proxy-") || slices.Contains([]string{
		"accept-charset", "accept-encoding", "connection", "content-length", "cookie", "date", "expect", "host",
		"keep-alive", "origin", "referer", "te", "trailer", "transfer-encoding", "upgrade", "user-agent", "via",
	}, name)
}

func onlyAlphanumericOr(s, others string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool {
		alphanumeric := r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
		return !alphanumeric && !strings.ContainsRune(others, r)
	})
}

// public returns the headers that may leave the page in a link or a file.
func (hs Headers) public() Headers {
	return slices.DeleteFunc(slices.Clone(hs), func(h Header) bool { return h.secret() || h.is(SessionHeader) || h.is(protocol.ProbeHeader) })
}

// withoutSecrets returns the headers that the log and a copied command may hold.
func (hs Headers) withoutSecrets() Headers { return slices.DeleteFunc(slices.Clone(hs), Header.secret) }

// secret reports whether the header could hold a credential. It goes by the name,
// with three exceptions: a session's id, an OAuth challenge, and an Mcp-Param header, which
// only repeats what the body says.
func (h Header) secret() bool {
	name := strings.ToLower(h.Name)
	return !h.is(SessionHeader) && !h.is(ChallengeHeader) && !strings.HasPrefix(name, "mcp-param-") &&
		slices.ContainsFunc([]string{"auth", "cookie", "token", "secret", "api-key", "apikey", "session"},
			func(word string) bool { return strings.Contains(name, word) })
}

func (h Header) is(name string) bool { return strings.EqualFold(h.Name, name) }
