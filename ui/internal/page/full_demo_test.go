package page

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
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
			p := &Page{app: app.New(b), host: Host{Kind: "worker", Demo: c.demo}}
			p.app.Connect(p.firstServer())
			for _, attempt := range []string{"on arriving", "on choosing the origin"} {
				b.Sleep(t.Context(), time.Minute)
				if inTab, told := p.app.Client.Server.InTab(), p.sampleBanner() != nil; inTab != c.inTab || told != c.inTab {
					t.Errorf("%s, %s: in the tab %t, with a banner %t", name, attempt, inTab, told)
				}
				p.choose(p.origin())
			}
			p.app.Client.Close()
		})
	}
}
