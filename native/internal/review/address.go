package review

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync/atomic"

	"github.com/mark3labs/mcp-go/client/transport"

	rules "github.com/tizon-mcp/tizon/internal/review"
)

// An address is a link over HTTP.
type address struct {
	connection transport.Interface
	token      string
	status     atomic.Int64 // of the last response, which mcp-go's errors often hide
}

func connectToURL(ctx context.Context, target string) (*server, error) {
	quiet := slog.New(slog.DiscardHandler)
	a := &address{token: strings.TrimSpace(os.Getenv(TokenVariable))}
	var err error
	a.connection, err = transport.NewStreamableHTTP(target,
		transport.WithHTTPBasicClient(a.client()), transport.WithHTTPMaxMessageBytes(rules.MaxBytes), transport.WithHTTPLogger(quiet))
	if err != nil {
		return nil, err
	}
	s, err := greet(ctx, a)
	if status := a.status.Load(); err == nil || status != http.StatusNotFound && status != http.StatusMethodNotAllowed {
		return s, err
	}

	// An address that takes no POST may be the event stream of 2024-11-05.
	old := &address{token: a.token}
	if stream, invalid := transport.NewSSE(target, transport.WithHTTPClient(old.client()), transport.WithSSELogger(quiet)); invalid == nil {
		old.connection = stream
		if s, failed := greet(ctx, old); failed == nil {
			return s, nil
		}
	}
	return nil, err
}

// client follows no redirect to another origin, so the token goes only where it was meant to.
func (a *address) client() *http.Client {
	return &http.Client{Transport: a, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if from := via[0].URL; next.URL.Scheme != from.Scheme || next.URL.Host != from.Host || len(via) > 5 {
			return fmt.Errorf("it redirects to %s. Review that address if you trust it", next.URL.Redacted())
		}
		return nil
	}}
}

// RoundTrip adds the token to a request, and notes the status of its response.
func (a *address) RoundTrip(request *http.Request) (*http.Response, error) {
	if a.token != "" {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+a.token)
	}
	a.status.Store(0)
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil && request.Method != http.MethodDelete {
		a.status.Store(int64(response.StatusCode))
	}
	return response, err
}

func (a *address) explain(err error) error {
	status := int(a.status.Load())
	unreachable, isUnreachable := errors.AsType[*url.Error](err)
	switch {
	case errors.Is(err, transport.ErrMessageTooLarge):
		return errTooLarge
	case isUnreachable:
		return errors.New("cannot reach the server: " + printable(unreachable.Err))
	case status == http.StatusUnauthorized && a.token == "":
		return fmt.Errorf("the server wants a bearer token (HTTP 401). Put one in %s", TokenVariable)
	case status == http.StatusUnauthorized:
		return fmt.Errorf("the server refused the token in %s (HTTP 401)", TokenVariable)
	case errors.Is(err, transport.ErrLegacySSEServer):
		return fmt.Errorf("the server answered HTTP %d %s. Check the address: an MCP endpoint often ends in /mcp", status, http.StatusText(status))
	case strings.Contains(err.Error(), "unexpected content type"):
		return fmt.Errorf("the address does not speak MCP (%s). An MCP endpoint often ends in /mcp", printable(err))
	case a.token != "":
		err = errors.New(strings.ReplaceAll(err.Error(), a.token, "[token]")) // a server may echo its request
	}
	return errors.New(printable(err))
}

func (a *address) transport() transport.Interface { return a.connection }
func (a *address) strayOutput() string            { return "" }
func (a *address) close()                         { _ = a.connection.Close() } // it only ends the session
