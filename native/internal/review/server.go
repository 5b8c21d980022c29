package review

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/core/release"
	rules "github.com/tizon-mcp/tizon/internal/review"
)

const (
	maxPages       = 1000
	maxCursorBytes = 64 << 10
	// discoverTimeout is how long a server may ignore server/discover before it is taken for an older one.
	discoverTimeout = 3 * time.Second
)

// A link is the way to a server: a process, or an address.
type link interface {
	transport() transport.Interface
	// explain puts the cause of a failed request in plain, printable words.
	explain(error) error
	strayOutput() string
	close()
}

// A server is one that has been greeted. mcp-go's client finds its era. Later requests
// go straight to the transport, since that client would decode the faults away.
type server struct {
	link
	version      string
	instructions string
	hasTools     bool
	requests     int
}

func connect(ctx context.Context, o Options) (*server, error) {
	if o.Command != nil {
		return connectToCommand(ctx, o.Command)
	}
	return connectToURL(ctx, o.Source)
}

func identity() mcp.Implementation {
	return mcp.Implementation{Name: "tizon-review", Version: release.Version}
}

// greet finds the server's era. If it fails, it closes the link.
func greet(ctx context.Context, l link, options ...client.ClientOption) (*server, error) {
	c := client.NewClient(l.transport(), append(options, client.WithDiscoverTimeout(discoverTimeout))...)
	hello, err := await(ctx, func() (*mcp.InitializeResult, error) {
		if err := c.Start(context.WithoutCancel(ctx)); err != nil { // a stream that it opens must outlive the listing
			return nil, err
		}
		request := mcp.InitializeRequest{Params: mcp.InitializeParams{ClientInfo: identity()}}
		began := time.Now()
		hello, err := c.Initialize(ctx, request)
		if _, lost := errors.AsType[*transport.Error](err); err != nil && !lost && time.Since(began) >= discoverTimeout {
			return c.Initialize(ctx, request) // it was slow to start, and speaks only the newer era
		}
		return hello, err
	})
	if err != nil {
		err = l.explain(err)
		l.close()
		return nil, err
	}
	return &server{link: l, version: hello.ProtocolVersion, instructions: hello.Instructions, hasTools: hello.Capabilities.Tools != nil}, nil
}

// await gives up on work when ctx ends, even if the work is stuck writing to a server that does not read.
func await[T any](ctx context.Context, work func() (*T, error)) (*T, error) {
	var result *T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		if err == nil || ctx.Err() == nil {
			return result, err
		}
	case <-ctx.Done():
	}
	return nil, context.Cause(ctx)
}

// request returns a raw reply. For a tools/call, schema is the tool's, which may ask for headers.
func (s *server) request(ctx context.Context, method mcp.MCPMethod, params, schema map[string]any) (*transport.JSONRPCResponse, error) {
	header := http.Header{}
	if mcp.IsModernProtocol(s.version) {
		params["_meta"] = map[string]any{
			mcp.MetaKeyProtocolVersion: s.version, mcp.MetaKeyClientInfo: identity(), mcp.MetaKeyClientCapabilities: struct{}{},
		}
		encoded, _ := json.Marshal(params) // they are made of decoded JSON
		encodedSchema, _ := json.Marshal(schema)
		for _, headers := range []map[string]string{
			mcp.StandardHeaders(s.version, method, encoded), mcp.GenerateParamHeaders(&mcp.Tool{RawInputSchema: encodedSchema}, encoded),
		} {
			for name, value := range headers {
				header.Set(name, value)
			}
		}
	}
	s.requests++
	id := mcp.NewRequestId(int64(1000 + s.requests)) // clear of the ids that the greeting used
	return await(ctx, func() (*transport.JSONRPCResponse, error) {
		reply, err := s.transport().SendRequest(ctx, transport.JSONRPCRequest{JSONRPC: mcp.JSONRPC_VERSION, ID: id, Method: string(method), Params: params, Header: header})
		if reply == nil && err == nil {
			err = errors.New("the server sent no reply")
		}
		return reply, err
	})
}

// listTools reads every page.
func (s *server) listTools(ctx context.Context) (*rules.List, error) {
	list, params, seen := new(rules.List), map[string]any{}, map[string]bool{}
	var firstPage []byte
	for range maxPages {
		reply, err := s.request(ctx, mcp.MethodToolsList, params, nil)
		if err != nil {
			return nil, err
		}
		var page struct {
			Tools      json.RawMessage
			NextCursor *string
		}
		malformed := json.Unmarshal(reply.Result, &page)
		switch {
		case params["cursor"] == "" && (reply.Error != nil || bytes.Equal(page.Tools, firstPage)):
			return list, nil // an empty cursor is valid, but this server meant it as the end
		case reply.Error != nil && !s.hasTools:
			return nil, errors.New("the server offers no tools")
		case reply.Error != nil:
			return nil, fmt.Errorf("the server refused tools/list with the error %d: %s", reply.Error.Code, reply.Error.Message)
		case malformed != nil || !bytes.HasPrefix(page.Tools, []byte("[")):
			return nil, fmt.Errorf("the server's answer to tools/list is not a page of tools: %s", rules.Excerpt(string(reply.Result)))
		}
		if err := list.Add(`{"tools":` + string(page.Tools) + "}"); err != nil {
			return nil, fmt.Errorf("cannot read the server's tools: %w", err)
		}
		if page.NextCursor == nil {
			return list, nil
		}
		cursor := *page.NextCursor
		if seen[cursor] {
			return nil, fmt.Errorf("the list of tools never ends: the server gave the cursor %s twice", rules.Excerpt(cursor))
		}
		if len(cursor) > maxCursorBytes {
			return nil, fmt.Errorf("the server gave a cursor of %d bytes", len(cursor))
		}
		if firstPage == nil {
			firstPage = page.Tools
		}
		seen[cursor], params = true, map[string]any{"cursor": cursor}
	}
	return nil, fmt.Errorf("the list of tools never ends: there was still another page after %d", maxPages)
}

// printable makes an error safe for a terminal. It may quote the server.
func printable(err error) string {
	if wrapped, ok := errors.AsType[*transport.Error](err); ok {
		err = wrapped.Err
	}
	return rules.Printable(err.Error(), 400)
}
