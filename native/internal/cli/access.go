package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"strings"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/menu/xlsx"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/native/hold"
	"github.com/tizon-mcp/tizon/native/serve"
	"github.com/tizon-mcp/tizon/native/traffic"
)

// accessFlags say who may reach a kitchen over HTTP. The token is not a flag,
// because any user of a machine can read a command line.
type accessFlags struct {
	Origins []string `placeholder:"LIST" help:"Other origins whose pages may call, with commas: https://example.com. * allows any."`
	Hosts   []string `placeholder:"LIST" help:"Names by which the server may be called, besides localhost and its addresses."`

	PublicURL string `name:"public-url" placeholder:"URL" help:"Where others reach the server, such as https://cocina.example.com. OAuth and pairing links use it."`
}

// An httpPlan is an address and the flags that guard it, checked.
type httpPlan struct {
	address    serve.Address
	access     api.Access
	blankToken bool // TIZON_TOKEN is set, to nothing
	frozen     bool // the clock stands still
}

func (f accessFlags) planHTTP(addr string, k kitchenPlan) (plan httpPlan, err error) {
	if plan.address, err = serve.ParseAddress(addr); err != nil {
		return plan, err
	}
	plan.access = api.Access{Token: strings.TrimSpace(os.Getenv("TIZON_TOKEN")), Origins: trimmed(f.Origins), Hosts: trimmed(f.Hosts)}
	plan.access.Name, plan.access.Now, plan.access.Loopback = k.Kitchen, k.clock, plan.address.IsLoopback()
	plan.access.Kept = k.DB != ""
	_, isSet := os.LookupEnv("TIZON_TOKEN")
	plan.blankToken, plan.frozen = isSet && plan.access.Token == "", k.Now != ""
	for _, origin := range plan.access.Origins {
		u, err := url.Parse(origin)
		if origin != "*" && (err != nil || u.Scheme == "" || u.Host == "" || strings.Trim(u.Path, "/") != "") {
			return plan, fmt.Errorf("--origins: %q is not an origin; write a scheme and a host, with no path, such as https://example.com", origin)
		}
	}
	for _, host := range plan.access.Hosts {
		if strings.Contains(host, "/") {
			return plan, fmt.Errorf("--hosts: %q is not a host name; write the name alone, such as cocina.example.com", host)
		}
	}
	if strings.ContainsFunc(plan.access.Token, func(r rune) bool { return r < ' ' || r > '~' }) {
		return plan, errors.New("TIZON_TOKEN has an accent or a control character, which browsers cannot send in a header; use plain ASCII")
	}
	// A page that rebinds a name to this server still lacks the token.
	plan.access.AnyHost = !plan.address.IsLoopback() && plan.access.Token != "" && len(plan.access.Hosts) == 0
	if err := plan.checkReach(f.PublicURL != ""); err != nil {
		return plan, err
	}
	return plan, plan.setPublicURL(strings.TrimSpace(f.PublicURL))
}

var makeAToken = fmt.Sprintf("set TIZON_TOKEN to %d or more random characters, such as those from `%s`", protocol.MinTokenLength, protocol.TokenRecipe)

// checkReach refuses to start a server that is meant for other machines, when its guard
// would turn them all away.
func (p httpPlan) checkReach(hasPublicURL bool) error {
	isOpen, isWeak := p.access.Token == "" && p.access.Kept, p.access.Token != "" && !api.IsStrongToken(p.access.Token)
	switch {
	case isOpen && !p.access.Loopback:
		return fmt.Errorf("refusing to open a stored kitchen to the network at %s without a token; %s, or listen on 127.0.0.1", p.address, makeAToken)
	case isOpen && hasPublicURL:
		return fmt.Errorf("refusing to give a stored kitchen a --public-url without a token; %s", makeAToken)
	case isWeak && !p.access.Loopback:
		return fmt.Errorf("refusing to listen on the network at %s with a token that is easy to guess; %s, or listen on 127.0.0.1", p.address, makeAToken)
	case isWeak && hasPublicURL:
		return fmt.Errorf("refusing a --public-url with a token that is easy to guess; %s", makeAToken)
	}
	return nil
}

// setPublicURL keeps the address as a browser would spell it, since OAuth's
// clients compare it exactly, and lets callers use it.
func (p *httpPlan) setPublicURL(text string) error {
	if text == "" {
		return nil
	}
	u, err := url.Parse(strings.ToLower(text))
	if err != nil || u.Hostname() == "" || strings.HasSuffix(u.Host, ":") || u.Scheme != "https" && u.Scheme != "http" || strings.ToLower(strings.TrimSuffix(text, "/")) != u.Scheme+"://"+u.Host {
		return fmt.Errorf("--public-url: %q is not a server's address; write a scheme and a host, with no path, such as https://cocina.example.com", text)
	}
	if strings.ContainsFunc(u.Host, func(r rune) bool { return r > '~' }) {
		return fmt.Errorf("--public-url: %q has an accent, which browsers send as Punycode; write the name that way, with xn--", text)
	}
	p.access.PublicURL = u.Scheme + "://" + strings.TrimSuffix(u.Host, map[string]string{"https": ":443", "http": ":80"}[u.Scheme])
	p.access.Hosts, p.access.Origins = append(p.access.Hosts, u.Host), append(p.access.Origins, p.access.PublicURL)
	return nil
}

// warn says what is weaker than whoever set it may think.
func (p httpPlan) warn(log *slog.Logger) {
	switch {
	case p.blankToken:
		log.Warn("TIZON_TOKEN is blank, so anyone who reaches the server is its owner")
	case p.access.Token != "" && !api.IsStrongToken(p.access.Token):
		log.Warn("TIZON_TOKEN is short or easy to guess, so it works only on this machine; for keys, OAuth or a proxy, " + makeAToken)
	case p.access.Token != "" && p.frozen:
		log.Warn("--now freezes the clock, so pairing links, OAuth codes and access tokens never expire")
	}
	if p.access.PublicURL != "" && !api.AllowsOAuth(p.access.PublicURL) {
		log.Warn("--public-url is not https, so OAuth is off; pairing links use it")
	}
}

func (p httpPlan) server(k *kitchen.Kitchen, plan kitchenPlan, log *slog.Logger) serve.Server {
	p.warn(log)
	return serve.Server{
		Kitchen: k,
		Holder:  hold.New(k, plan.DB != ""),
		Options: api.Options{Demo: plan.isDemo(), Temporary: plan.isTemporary(), Frozen: plan.Now != "", NoApp: plan.NoApp, Workbooks: xlsx.Read, Log: log},
		Access:  p.access,
		Traffic: traffic.New(k, p.access.Token),
	}
}

func trimmed(list []string) []string {
	return strings.Fields(strings.Join(list, " "))
}
