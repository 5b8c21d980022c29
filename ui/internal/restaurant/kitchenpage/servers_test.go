package kitchenpage

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/page"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
)

func TestAnAddressWithNoBoardIsTriedAsAnEndpoint(t *testing.T) {
	const tools, ours = `{"result":{"tools":[{"name":"echo"}]}}`, `{"result":{"tools":[{"name":"pedidos_activos"}]}}`
	for _, c := range []struct {
		address  string
		answer   frames.Response // at that very address; any other is not found
		endpoint bool
	}{
		{"https://a.test/v1/rpc", frames.Response{Status: 200, Body: tools}, true},
		{"https://a.test/api/mcp", frames.Response{Status: 200, Body: tools}, true},
		{"https://a.test/", frames.Response{Status: 200, Body: tools}, true},
		{"https://a.test/v1/rpc", frames.Response{Status: 401}, true},
		{"https://a.test/v1/rpc", frames.Response{Status: 200, Body: ours}, true},
		{"https://a.test/api/mcp", frames.Response{Status: 200, Body: ours}, false},
		{"https://a.test/blog", frames.Response{Status: 200, Body: "<html>"}, false},
	} {
		platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
			requests := 0
			b.Serve = func(_ context.Context, url string, _ frames.Request) (frames.Response, error) {
				requests += strings.Count(url, "a.test")
				if url == c.address {
					return c.answer, nil
				}
				return frames.Response{Status: 404}, nil
			}
			b.Parameters["servidor"] = c.address
			for _, visit := range []string{"first", "reload"} {
				a := restaurant.New(app.New(b))
				New(a, page.Host{Kind: "static", Language: "es"}, []app.Screen{{ID: "mcp"}}, nil).Start()
				if visit == "first" {
					b.Sleep(t.Context(), time.Minute)
					if requests != 0 {
						t.Errorf("%s was sent %d requests while on offer", c.address, requests)
					}
					a.AcceptOffer()
				}
				b.Sleep(t.Context(), time.Minute)
				if got := a.Client.Server; got.InTab() || (got == client.Server{Origin: "https://a.test", MCP: c.address}) != c.endpoint {
					t.Errorf("%s answering %v, on the %s visit: %+v", c.address, c.answer, visit, got)
				}
				a.Client.Close()
			}
		})
	}
}
