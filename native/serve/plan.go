package serve

import (
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"strings"

	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// Settings say where a server listens and who may call it, as its flags were typed.
type Settings struct {
	Addr           string
	Origins, Hosts []string
	PublicURL      string

	// Private names what must not be reached from another machine without a token, such
	// as "a stored kitchen". If it is empty, anyone may call a server that has no token.
	Private string
}

// A Plan is Settings that have been checked. A server that has keys adds them to Access.
type Plan struct {
	Address Address
	Access  access.Config

	blankToken bool // TIZON_TOKEN is set, to nothing
}

// Check reads TIZON_TOKEN, and refuses settings that are malformed or unsafe. It opens nothing.
func (s Settings) Check() (plan Plan, err error) {
	if plan.Address, err = parseAddress(s.Addr); err != nil {
		return plan, err
	}
	token, isSet := os.LookupEnv("TIZON_TOKEN")
	plan.Access = access.Config{
		Token: strings.TrimSpace(token), Origins: trimmed(s.Origins), Hosts: trimmed(s.Hosts),
		Loopback: plan.Address.IsLoopback(), Kept: s.Private != "",
	}
	plan.blankToken = isSet && plan.Access.Token == ""
	for _, origin := range plan.Access.Origins {
		u, err := url.Parse(origin)
		if origin != "*" && (err != nil || u.Scheme == "" || u.Host == "" || strings.Trim(u.Path, "/") != "") {
			return plan, fmt.Errorf("--origins: %q is not an origin; write a scheme and a host, with no path, such as https://example.com", origin)
		}
	}
	for _, host := range plan.Access.Hosts {
		if strings.Contains(host, "/") {
			return plan, fmt.Errorf("--hosts: %q is not a host name; write the name alone, such as mcp.example.com", host)
		}
	}
	if strings.ContainsFunc(plan.Access.Token, func(r rune) bool { return r < ' ' || r > '~' }) {
		return plan, errors.New("TIZON_TOKEN has an accent or a control character, which browsers cannot send in a header; use plain ASCII")
	}
	// With a token any name will do, since a page that uses DNS rebinding to get here lacks the token.
	plan.Access.AnyHost = !plan.Address.IsLoopback() && plan.Access.Token != "" && len(plan.Access.Hosts) == 0
	if err := plan.checkReach(s.Private, s.PublicURL != ""); err != nil {
		return plan, err
	}
	return plan, plan.setPublicURL(strings.TrimSpace(s.PublicURL))
}

var makeAToken = fmt.Sprintf("set TIZON_TOKEN to %d or more random characters, such as those from `%s`", protocol.MinTokenLength, protocol.TokenRecipe)

// checkReach refuses to start a server that is meant for other machines, when its guard
// would turn them all away.
func (p Plan) checkReach(private string, hasPublicURL bool) error {
	isOpen, isWeak := p.Access.Token == "" && p.Access.Kept, p.Access.Token != "" && !access.IsStrongToken(p.Access.Token)
	switch {
	case isOpen && !p.Access.Loopback:
		return fmt.Errorf("refusing to open %s to the network at %s without a token; %s, or listen on 127.0.0.1", private, p.Address, makeAToken)
	case isOpen && hasPublicURL:
		return fmt.Errorf("refusing to give %s a --public-url without a token; %s", private, makeAToken)
	case isWeak && !p.Access.Loopback:
		return fmt.Errorf("refusing to listen on the network at %s with a token that is easy to guess; %s, or listen on 127.0.0.1", p.Address, makeAToken)
	case isWeak && hasPublicURL:
		return fmt.Errorf("refusing a --public-url with a token that is easy to guess; %s", makeAToken)
	}
	return nil
}

// setPublicURL keeps the address as a browser would spell it, since OAuth's
// clients compare it exactly, and lets callers use it.
func (p *Plan) setPublicURL(text string) error {
	if text == "" {
		return nil
	}
	u, err := url.Parse(strings.ToLower(text))
	if err != nil || u.Hostname() == "" || strings.HasSuffix(u.Host, ":") || u.Scheme != "https" && u.Scheme != "http" || strings.ToLower(strings.TrimSuffix(text, "/")) != u.Scheme+"://"+u.Host {
		return fmt.Errorf("--public-url: %q is not a server's address; write a scheme and a host, with no path, such as https://mcp.example.com", text)
	}
	if strings.ContainsFunc(u.Host, func(r rune) bool { return r > '~' }) {
		return fmt.Errorf("--public-url: %q has an accent, which browsers send as Punycode; write the name that way, with xn--", text)
	}
	p.Access.PublicURL = u.Scheme + "://" + strings.TrimSuffix(u.Host, map[string]string{"https": ":443", "http": ":80"}[u.Scheme])
	p.Access.Hosts, p.Access.Origins = append(p.Access.Hosts, u.Host), append(p.Access.Origins, p.Access.PublicURL)
	return nil
}

// warn logs the settings that protect less than they seem to.
func (p Plan) warn(log *slog.Logger) {
	switch {
	case p.blankToken:
		log.Warn("TIZON_TOKEN is blank, so anyone who reaches the server is its owner")
	case p.Access.Token != "" && !access.IsStrongToken(p.Access.Token):
		log.Warn("TIZON_TOKEN is short or easy to guess, so it works only on this machine; for keys, OAuth or a proxy, " + makeAToken)
	}
	if p.Access.PublicURL != "" && !access.AllowsOAuth(p.Access.PublicURL) {
		log.Warn("--public-url is not https, so OAuth is off; pairing links use it")
	}
}

func trimmed(list []string) []string {
	return strings.Fields(strings.Join(list, " "))
}
