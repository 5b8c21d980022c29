package clientdoc

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// dialed returns what a fetch tries to connect to when its name resolves to some
// addresses. Nothing is really resolved or connected to.
func dialed(t *testing.T, addresses string) (tried []string) {
	fetcher := Fetcher{
		Resolve: func(context.Context, string, string) (resolved []netip.Addr, _ error) {
			for address := range strings.FieldsSeq(addresses) {
				resolved = append(resolved, netip.MustParseAddr(address))
			}
			return resolved, nil
		},
		Dial: func(_ context.Context, _, address string) (net.Conn, error) {
			tried = append(tried, address)
			return nil, errors.New("this dialer never connects")
		},
	}
	if _, err := fetcher.Fetch(t.Context(), "https://asistente.example/cliente.json"); err == nil {
		t.Error("the fetch succeeded")
	}
	return tried
}

func TestOnlyPublicAddressesAreDialed(t *testing.T) {
	t.Setenv("HTTPS_PROXY", "http://proxy.example:8080")
	const private = `127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.7 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 192.0.0.8 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
		:: ::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.7 ::10.0.0.7 64:ff9b::a00:7 2002:a00:7:: 2001::1 2001:db8::1%eth0`
	if tried := dialed(t, private); len(tried) > 0 {
		t.Errorf("dialed %q", tried)
	}
	if tried, want := dialed(t, private+" ::ffff:11.22.33.44 2a00::1"), []string{"11.22.33.44:443", "[2a00::1]:443"}; !slices.Equal(tried, want) {
		t.Errorf("dialed %q, want %q", tried, want)
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestOnlyASmallPromptDocumentIsTaken(t *testing.T) {
	asked := 0
	answer := func(status int, body string) ([]byte, error) {
		return get(t.Context(), roundTripper(func(*http.Request) (*http.Response, error) {
			asked++
			return &http.Response{StatusCode: status, Header: http.Header{"Location": {"https://otra.example/c"}}, Body: io.NopCloser(strings.NewReader(body))}, nil
		}), "https://asistente.example/c")
	}
	if document := testkit.Must(answer(200, "{}")); string(document) != "{}" {
		t.Errorf("got %q", document)
	}
	_, err := answer(302, "{}")
	testkit.WantError(t, err, "302")
	_, err = answer(200, strings.Repeat(" ", 16<<10+1))
	testkit.WantError(t, err, "too large")
	if asked != 3 {
		t.Errorf("made %d requests, want 3", asked)
	}

	synctest.Test(t, func(t *testing.T) {
		_, err := get(t.Context(), roundTripper(func(r *http.Request) (*http.Response, error) {
			<-r.Context().Done()
			return nil, r.Context().Err()
		}), "https://asistente.example/c")
		testkit.WantError(t, err, "deadline")
	})
}

// The other end is a pipe in memory, with a certificate that it signed itself.
func TestACertificateIsChecked(t *testing.T) {
	public, private, err := ed25519.GenerateKey(nil)
	testkit.NoError(t, err)
	template := &x509.Certificate{DNSNames: []string{"asistente.example"}, NotAfter: time.Now().Add(time.Hour)}
	certificate := tls.Certificate{Certificate: [][]byte{testkit.Must(x509.CreateCertificate(rand.Reader, template, template, public, private))}, PrivateKey: private}
	fetcher := Fetcher{
		Resolve: func(context.Context, string, string) ([]netip.Addr, error) {
			return []netip.Addr{netip.MustParseAddr("11.22.33.44")}, nil
		},
		Dial: func(context.Context, string, string) (net.Conn, error) {
			near, far := net.Pipe()
			go func() {
				defer far.Close()
				_ = tls.Server(far, &tls.Config{Certificates: []tls.Certificate{certificate}}).HandshakeContext(t.Context())
			}()
			return near, nil
		},
	}
	_, err = fetcher.Fetch(t.Context(), "https://asistente.example/cliente.json")
	testkit.WantError(t, err, "failed to verify certificate")
}
