package clientdoc

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

func resolvingTo(addresses string) func(context.Context, string, string) ([]netip.Addr, error) {
	return func(context.Context, string, string) (resolved []netip.Addr, _ error) {
		for address := range strings.FieldsSeq(addresses) {
			resolved = append(resolved, netip.MustParseAddr(address))
		}
		return resolved, nil
	}
}

// dialed returns what a fetch tries to connect to when its name resolves to some
// addresses. Nothing is really resolved or connected to.
func dialed(t *testing.T, addresses string) (tried []string) {
	fetcher := Fetcher{
		Resolve: resolvingTo(addresses),
		Dial: func(_ context.Context, _, address string) (net.Conn, error) {
			tried = append(tried, address)
			return nil, errors.New("this dialer never connects")
		},
		Proxy: http.ProxyURL(nil),
	}
	if _, _, err := fetcher.Fetch(t.Context(), "https://asistente.example/cliente.json"); err == nil {
		t.Error("the fetch succeeded")
	}
	return tried
}

func TestOnlyPublicAddressesAreDialed(t *testing.T) {
	const private = `127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.7 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 192.0.0.8 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
		:: ::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.7 ::10.0.0.7 64:ff9b::a00:7 2002:a00:7:: 2001::1 2001:db8::1%eth0`
	if tried := dialed(t, private); len(tried) > 0 {
		t.Errorf("dialed %q", tried)
	}
	if tried, want := dialed(t, private+" ::ffff:11.22.33.44 2a00::1"), []string{"11.22.33.44:443", "[2a00::1]:443"}; !slices.Equal(tried, want) {
		t.Errorf("dialed %q, want %q", tried, want)
	}
}

// published is a name that httptest's certificate is good for.
const published = "https://example.com"

// behind returns a Fetcher for which every name has one public address, and every
// connection goes to a server on loopback, whose certificate it trusts.
func behind(site *httptest.Server) Fetcher {
	roots := x509.NewCertPool()
	roots.AddCert(site.Certificate())
	return Fetcher{Resolve: resolvingTo("11.22.33.44"), Dial: dialing(site), Proxy: http.ProxyURL(nil), Roots: roots}
}

func dialing(server *httptest.Server) func(context.Context, string, string) (net.Conn, error) {
	return func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
	}
}

func newSite(t *testing.T) *httptest.Server {
	site := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/movido":
			http.Redirect(w, r, "/c", http.StatusFound)
		case "/grande":
			fmt.Fprint(w, strings.Repeat(" ", 16<<10+1))
		default:
			w.Header().Set("Cache-Control", "max-age=60")
			fmt.Fprint(w, "for ", r.Host)
		}
	}))
	site.Config.ErrorLog = log.New(io.Discard, "", 0) // some handshakes are meant to fail
	site.StartTLS()
	t.Cleanup(site.Close)
	return site
}

func wantDocument(t *testing.T, f Fetcher) {
	t.Helper()
	document, header, err := f.Fetch(t.Context(), published+"/c")
	if err != nil || string(document) != "for example.com" || header.Get("Cache-Control") != "max-age=60" {
		t.Errorf("got %q with %v: %v", document, header, err)
	}
}

func wantFailure(t *testing.T, f Fetcher, url, words string) {
	t.Helper()
	_, _, err := f.Fetch(t.Context(), url)
	testkit.WantError(t, err, words)
}

func TestOnlyASmallPromptDocumentOfTheNamedSiteIsTaken(t *testing.T) {
	f := behind(newSite(t))
	wantDocument(t, f)
	wantFailure(t, f, published+"/movido", "302")
	wantFailure(t, f, published+"/grande", "too large")
	wantFailure(t, f, "https://otro.example/c", "not otro.example")
	f.Roots = x509.NewCertPool()
	wantFailure(t, f, published+"/c", "unknown authority")

	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		defer far.Close()
		f.Dial = func(context.Context, string, string) (net.Conn, error) { return near, nil }
		wantFailure(t, f, published+"/c", "deadline")
	})
}

// The proxy notes where it is asked to connect, and connects only to the test's own site.
func TestAProxyIsGivenOnlyAnAddressThatWasChecked(t *testing.T) {
	site := newSite(t)
	for _, start := range []func(http.Handler) *httptest.Server{httptest.NewServer, httptest.NewTLSServer} {
		asked := make(chan string, 10)
		proxy := start(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			asked <- r.Method + " " + r.Host
			tunnel(w, site.Listener.Addr().String())
		}))
		t.Cleanup(proxy.Close)
		f := behind(site)
		f.Proxy = http.ProxyURL(testkit.Must(url.Parse(proxy.URL)))
		f.Dial = dialing(proxy)

		wantDocument(t, f)
		f.Resolve = resolvingTo("10.0.0.7")
		wantFailure(t, f, published+"/c", "no public address")
		if first := <-asked; first != "CONNECT 11.22.33.44:443" || len(asked) > 0 {
			t.Errorf("the proxy was asked %q, and %d times more", first, len(asked))
		}
	}
}

func tunnel(w http.ResponseWriter, address string) {
	far := testkit.Must(net.Dial("tcp", address))
	defer far.Close()
	near, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer near.Close()
	fmt.Fprint(near, "HTTP/1.1 200 OK\r\n\r\n")
	go func() { _, _ = io.Copy(far, near) }()
	_, _ = io.Copy(near, far)
}
