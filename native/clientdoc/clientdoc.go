// Package clientdoc fetches OAuth clients' metadata documents. Any stranger may
// name the URL, so it connects only to public addresses, and follows no redirect.
package clientdoc

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

const timeout = 5 * time.Second

// A Fetcher is the network that documents come from.
type Fetcher struct {
	Resolve func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Dial    func(ctx context.Context, network, address string) (net.Conn, error)
	Proxy   func(*http.Request) (*url.URL, error) // returns nil for a request that needs none
	Roots   *x509.CertPool                        // the system's when nil
}

// Internet is the real one. It honours HTTPS_PROXY and NO_PROXY.
var Internet = Fetcher{Resolve: net.DefaultResolver.LookupNetIP, Dial: new(net.Dialer).DialContext, Proxy: http.ProxyFromEnvironment}

// Fetch returns the body and the headers of a 200 reply.
//
// It resolves the name itself, and connects to an address that it has checked. A proxy
// is given that address too. Given the name, either could resolve it to a private one.
func (f Fetcher) Fetch(ctx context.Context, documentURL string) ([]byte, http.Header, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, documentURL, nil)
	if err != nil {
		return nil, nil, err
	}
	request.Header.Set("Accept", "application/json")
	transport, err := f.transportFor(request)
	if err != nil {
		return nil, nil, err
	}
	name, port := request.URL.Hostname(), cmp.Or(request.URL.Port(), "443")
	addresses, err := f.Resolve(ctx, "ip", name)
	if err != nil {
		return nil, nil, err
	}
	err = fmt.Errorf("%s has no public address", name)
	for _, address := range slices.DeleteFunc(addresses, isPrivate) {
		attempt := request.Clone(ctx) // its Host header keeps the name
		attempt.URL.Host = net.JoinHostPort(address.Unmap().String(), port)
		var reply *http.Response
		if reply, err = transport.RoundTrip(attempt); err == nil { // unlike a Client, it follows no redirect
			return read(reply)
		}
	}
	return nil, nil, err
}

// transportFor picks the proxy and checks the certificate by the request's name, whatever
// address it is then sent to.
func (f Fetcher) transportFor(request *http.Request) (*http.Transport, error) {
	proxy, err := f.Proxy(request)
	if err != nil {
		return nil, err
	}
	transport := &http.Transport{
		Proxy: http.ProxyURL(proxy), DialContext: f.Dial, DisableKeepAlives: true, MaxResponseHeaderBytes: protocol.MaxAccessBytes,
		TLSClientConfig: &tls.Config{ServerName: request.URL.Hostname(), RootCAs: f.Roots, MinVersion: tls.VersionTLS12},
	}
	if proxy != nil && proxy.Scheme == "https" {
		// The proxy's own certificate is for its own name.
		transport.DialTLSContext = (&tls.Dialer{Config: &tls.Config{RootCAs: f.Roots, MinVersion: tls.VersionTLS12}}).DialContext
	}
	return transport, nil
}

func read(reply *http.Response) ([]byte, http.Header, error) {
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return nil, nil, fmt.Errorf("the reply has status %d", reply.StatusCode)
	}
	document, err := io.ReadAll(http.MaxBytesReader(nil, reply.Body, protocol.MaxAccessBytes))
	return document, reply.Header, err
}

// reserved holds the ranges that netip counts as global unicast, and that are not
// on the Internet, or can carry another address inside them.
var reserved = []string{
	"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "240.0.0.0/4",
	"168.63.129.16/32",             // Azure's platform services
	"::/3", "4000::/2", "8000::/1", // all of IPv6 but 2000::/3
	"2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20",
}

func isPrivate(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	return !address.IsGlobalUnicast() || address.IsPrivate() ||
		slices.ContainsFunc(reserved, func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address) })
}
