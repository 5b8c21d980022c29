package oauth

import (
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Whatever is accepted as a redirect leads where the client registered, and
// differs from that by at most a loopback port.
func FuzzRedirect(f *testing.F) {
	f.Add("http://127.0.0.1/cb", "http://127.0.0.1:7/cb")
	f.Add("http://[::1]:1/cb?a=b", "http://[::1]/cb?a=b")
	f.Add("https://a.example/cb", "https://a.example:1@b.example/cb")
	f.Add("app://localhost:1/cb", "app://localhost:2/cb")
	f.Add("com.example.app:/cb", "")
	f.Fuzz(func(t *testing.T, registered, asked string) {
		c, refusal := client{Redirects: []string{registered}}.tidied()
		if refusal != nil {
			return
		}
		to, ok := c.redirect(asked)
		if !ok {
			return
		}
		want, _ := url.Parse(registered)
		sent, err := url.Parse(to.String())
		if err != nil || !isSecure(sent) && !isForApp(sent) || sent.Scheme != want.Scheme || sent.Hostname() != want.Hostname() || sent.Path != want.Path || sent.RawQuery != want.RawQuery {
			t.Fatalf("%q is sent to %q", registered, to)
		}
		if !isOnLoopback(sent) && asked != "" && asked != registered {
			t.Fatalf("%q passes for %q", asked, registered)
		}
	})
}

// A browser's fetch reads a host that ends in a number as an address.
func FuzzDocumentHost(f *testing.F) {
	for _, id := range []string{documentURL, "https://0x7f.1/c", "https://[::1]/c", "https://a.b:1/c?d"} {
		f.Add(id)
	}
	name := regexp.MustCompile(`^[a-z0-9_.-]+\.[a-z][a-z0-9_-]*$`)
	f.Fuzz(func(t *testing.T, id string) {
		host, ok := documentHost(id)
		if _, err := netip.ParseAddr(host); ok && (err == nil || !name.MatchString(host) || !strings.HasPrefix(strings.ToLower(id), "https://"+host)) {
			t.Fatalf("%q would be fetched from %q", id, host)
		}
	})
}

const documentURL = "https://asistente.example/cliente.json"

func FuzzResource(f *testing.F) {
	const issuer = Issuer("https://cocina.example/cocinas/sur")
	f.Add(issuer.Resource() + "/")
	f.Add("HTTPS://COCINA.example:443/cocinas/sur/api/mcp")
	f.Fuzz(func(t *testing.T, given string) {
		spellings := []string{"https://cocina.example", "https://cocina.example:443"}
		address, _, _ := strings.Cut(given, "?")
		origin, found := strings.CutSuffix(strings.TrimSuffix(strings.TrimSuffix(address, "/"), "/api/mcp"), "/cocinas/sur")
		if issuer.isResource(given) && (!found || !slices.Contains(spellings, strings.ToLower(origin))) {
			t.Fatalf("%q passes for %q", given, issuer.Resource())
		}
	})
}
