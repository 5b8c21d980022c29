// Package clientdoc fetches OAuth clients' metadata documents. Any stranger may
// name the URL, so it connects only to public addresses, and follows no redirect.
package clientdoc

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
)

const timeout = 5 * time.Second

// A Fetcher is the network that documents come from.
type Fetcher struct {
	Resolve func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Dial    func(ctx context.Context, network, address string) (net.Conn, error)
}

// Internet is the real one.
var Internet = Fetcher{net.DefaultResolver.LookupNetIP, new(net.Dialer).DialContext}

// Fetch returns the body of a 200 reply.
func (f Fetcher) Fetch(ctx context.Context, url string) ([]byte, error) {
	// This transport uses no proxy, which would resolve the name out of our sight.
	return get(ctx, &http.Transport{DialContext: f.dialPublic, DisableKeepAlives: true, MaxResponseHeaderBytes: wire.MaxAccessBytes}, url)
}

func get(ctx context.Context, transport http.RoundTripper, url string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", "application/json")
	reply, err := transport.RoundTrip(request) // unlike a Client, it follows no redirect
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the reply has status %d", reply.StatusCode)
	}
	return io.ReadAll(http.MaxBytesReader(nil, reply.Body, wire.MaxAccessBytes))
}

// dialPublic dials the addresses that it has checked, and never the name, which
// could resolve to another the second time.
func (f Fetcher) dialPublic(ctx context.Context, network, hostPort string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(hostPort)
	if err != nil {
		return nil, err
	}
	addresses, err := f.Resolve(ctx, "ip", host)
	if err != nil {
		return nil, err
	}
	err = fmt.Errorf("%s has no public address", host)
	for _, address := range slices.DeleteFunc(addresses, isPrivate) {
		var conn net.Conn
		conn, err = f.Dial(ctx, network, net.JoinHostPort(address.Unmap().String(), port))
		if err == nil {
			return conn, nil
		}
	}
	return nil, err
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
