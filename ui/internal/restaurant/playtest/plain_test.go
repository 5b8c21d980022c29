package playtest

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/page"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
	"github.com/tizon-mcp/tizon/ui/internal/play"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func TestThePlainPageKnowsNothingOfAKitchen(t *testing.T) {
	for _, language := range []string{"es", "en"} {
		platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
			defer text.Use("es")
			a := app.New(b)
			defer func() { a.Client.Close() }()
			r := &rig{app: &restaurant.App{App: a}, playground: play.New(a, false), t: t, browser: b}
			r.page = page.New(a, page.Host{Kind: "static", Name: "Shelf", Language: language}, r.playground.Screen())
			var asked []string
			b.Serve = func(_ context.Context, url string, _ frames.Request) (frames.Response, error) {
				asked = append(asked, url)
				return frames.Response{Status: 200, Body: `{"result":{"tools":[{"name":"lend"}],"content":[{"type":"text","text":"Lent."}]}}`}, nil
			}
			r.page.Start()
			r.call("lend")
			dialog, fragment, _ := r.share()
			r.goTo(fragment)
			r.finishJob()
			r.click(`id="server"`)

			shown := strings.ToLower(dialog.Text() + r.view().Text())
			testkit.Says(t, shown, "shelf", "lent.")
			if word := regexp.MustCompile(`cocina|kitchen|tablero|board|comanda|ticket|tizón`).FindString(shown); word != "" {
				t.Errorf("the page says %q: %s", word, shown)
			}
			slices.Sort(asked)
			if want := []string{"/api/mcp", "/tab/reiniciar"}; !slices.Equal(slices.Compact(asked), want) || len(r.log()) != 2 {
				t.Errorf("it asked for %v, and replayed %d calls", asked, len(r.log()))
			}
		})
	}
}
