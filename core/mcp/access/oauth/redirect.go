package oauth

// A client gets its code at a redirect, which is of one of RFC 8252's three kinds: an
// HTTPS address, a port on loopback, or a scheme that the client's app has claimed.

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

const maxURLLength = 400

// browserSchemes are never an app's own. A browser runs them, reads a file for them, or
// sends them over the network without TLS.
var browserSchemes = strings.Fields("javascript vbscript data file filesystem blob about view-source chrome resource http https ws wss ftp")

// parseURL takes only what Go, a browser and a person reading the consent page
// would all read the same way: plain ASCII, with no user and no fragment.
func parseURL(text string) (*url.URL, bool) {
	isOdd := func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`#\"<>`, r) }
	u, err := url.Parse(text)
	if err != nil || len(text) > maxURLLength || strings.ContainsFunc(text, isOdd) {
		return nil, false
	}
	const hostCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.:[]"
	return u, u.User == nil && strings.Trim(u.Host, hostCharacters) == ""
}

func isRedirect(text string) bool {
	u, ok := parseURL(text)
	return ok && (isSecure(u) || isForApp(u))
}

func isSecure(u *url.URL) bool { return u.Scheme == "https" && u.Hostname() != "" || isOnLoopback(u) }

func isOnLoopback(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && IsLoopback(u.Hostname())
}

// isForApp takes com.example.app:/callback and example://host/callback. RFC 8252 would
// rather have a dot in the scheme, but editors such as Cursor have none. A URL with no
// slash after its scheme, such as mailto: and urn: have, is no place to go back to.
func isForApp(u *url.URL) bool {
	return u.Scheme != "" && !slices.Contains(browserSchemes, u.Scheme) && (u.Host != "" || u.Path != "")
}

// IsLoopback reports whether a host's name or address is always the caller's own machine.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

// recipient names, for the owner, who gets what is sent to a redirect. An app's starts with
// its scheme, since the scheme alone picks the app: other://claude.ai is not claude.ai.
func recipient(redirect *url.URL) string {
	switch {
	case !isForApp(redirect):
		return redirect.Hostname()
	case redirect.Host == "":
		return redirect.Scheme + ":"
	}
	return redirect.Scheme + "://" + redirect.Host
}

// redirect returns the redirect_uri that a client asks for, if it has registered it. On
// loopback the port may differ, since a program listens on whichever one it is given.
func (c client) redirect(asked string) (*url.URL, bool) {
	if asked == "" && len(c.Redirects) == 1 {
		asked = c.Redirects[0]
	}
	u, ok := parseURL(asked)
	return u, ok && slices.ContainsFunc(c.Redirects, func(registered string) bool { return withoutLoopbackPort(registered) == withoutLoopbackPort(asked) })
}

func withoutLoopbackPort(redirect string) string {
	u, ok := parseURL(redirect)
	if !ok || !isOnLoopback(u) || u.Port() == "" {
		return redirect
	}
	return strings.Replace(redirect, u.Host, strings.TrimSuffix(u.Host, ":"+u.Port()), 1)
}
