package kitchenpage

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/page"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

func TestOnlyAFullDemoIsLeftForTheTab(t *testing.T) {
	refusal := func(status int, code string) frames.Response {
		return frames.Response{Status: status, Body: `{"code":"` + code + `","detail":"No."}`}
	}
	overQuota := frames.Response{Status: 429, Body: "<html>"}
	for name, c := range map[string]struct {
		demo   bool
		answer frames.Response
		inTab  bool
	}{
		"no new kitchens":           {true, refusal(429, "demasiadas_cocinas"), true},
		"the day's requests spent":  {true, overQuota, true},
		"a visitor who is too fast": {true, refusal(429, "demasiadas_peticiones"), false},
		"a passing failure":         {true, refusal(503, "almacen_no_disponible"), false},
		"a real kitchen":            {false, overQuota, false},
	} {
		platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
			b.Serve = func(_ context.Context, url string, _ frames.Request) (frames.Response, error) {
				if strings.HasPrefix(url, "/") {
					return frames.Response{Status: 404}, nil
				}
				return c.answer, nil
			}
			a := restaurant.New(app.New(b))
			p := New(a, page.Host{Kind: "worker", Demo: c.demo, Language: "es"}, []app.Screen{{ID: "mcp"}}, nil)
			p.Start()
			for _, attempt := range []string{"on arriving", "on choosing the origin"} {
				b.Sleep(t.Context(), time.Minute)
				if inTab, told := a.Client.Server.InTab(), strings.Contains(screentest.Markup(p.Banners()), "banner-demo-full"); inTab != c.inTab || told != c.inTab {
					t.Errorf("%s, %s: in the tab %t, with a banner %t", name, attempt, inTab, told)
				}
				p.Servers.Choose(p.Servers.Origin())
			}
			a.Client.Close()
		})
	}
}
