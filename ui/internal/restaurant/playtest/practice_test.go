package playtest

import (
	"context"
	"html"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/callview"
	"github.com/tizon-mcp/tizon/ui/internal/course"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

// takeOAuth fails the test unless the lesson reaches its end.
func (r *rig) takeOAuth() *course.Run {
	r.t.Helper()
	r.goTo("leccion=oauth")
	r.browser.Until("the lesson", func() bool { return r.course.Run != nil && r.playground.Visit.Job() == "" })
	if !r.course.Run.Done {
		r.t.Fatalf("it stopped after %d steps: %s", len(r.course.Run.Steps), r.course.Run.Problem)
	}
	return r.course.Run
}

func TestTheOAuthLessonStaysInTheTabAndSendsNoRealToken(t *testing.T) {
	const token = "the-token-of-a-real-kitchen"
	for _, isDemo := range []bool{true, false} {
		run(t, func(r *rig) {
			r.seed(isDemo)
			r.connect(remote)
			r.app.SetToken(token)
			r.browser.Serve = func(ctx context.Context, url string, request frames.Request) (frames.Response, error) {
				toRemote := strings.HasPrefix(url, remote.Origin+"/")
				if toRemote && strings.Contains(url, protocol.PracticePath) || !toRemote && (url[0] != '/' || strings.Contains(protocol.JSON(request), token)) {
					r.t.Errorf("it sent %+v to %s", request, url)
				}
				return r.serve(ctx, url, request)
			}
			r.takeOAuth()
			if c := r.app.Client; c.Server != tab || c.NeedsToken {
				r.t.Errorf("it ran on %+v, and the page asks for a token: %t", c.Server, c.NeedsToken)
			}
		})
	}
}

func TestTheOAuthLessonLeavesTheDemoItsLinksAndItsExportAlone(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		version, exported := r.app.Live.Version(), frames.Export(r.log(), func() {})
		_, _, linked := r.share()
		for _, s := range r.takeOAuth().Steps {
			if actions := r.detail(s.Exchange).All("data-action"); r.has("data-changed") || len(actions) > 0 {
				r.t.Errorf("%q marks the board, or offers %d actions", s.Caption, len(actions))
			}
		}
		r.app.Live.Refresh()
		dialog, _, after := r.share()
		if r.app.Live.Version() != version || len(after) != len(linked) || len(dialog.All("callout warn")) > 0 || frames.Export(r.log(), func() {}) != exported {
			r.t.Errorf("the version went from %d to %d, and a link from %d calls to %d", version, r.app.Live.Version(), len(linked), len(after))
		}
		r.mustShow(dialog, "quedan fuera")
	})
}

func TestTheOAuthLessonShowsWhatIsNotJSON(t *testing.T) {
	inEnglish(t)
	run(t, func(r *rig) {
		r.connect(tab)
		steps := r.takeOAuth().Steps
		for step, wants := range map[int][]string{
			0: {"POST https://practica.example/api/mcp", "HTTP 401", `WWW-Authenticate: Bearer realm="tizon", resource_metadata="https://practica.example/`},
			4: {"GET https://practica.example/oauth/autorizar", "scope = cocina:leer cocina:operar", "code_challenge_method = S256", "X-Frame-Options: DENY", "Kitchen · practica"},
			5: {"HTTP 303", "alcance = cocina:leer", "decision = permitir", "Location: https://asistente.example/callback?code=", "iss = https://practica.example"},
			8: {"Authorization: Bearer tz", `scope="cocina:leer cocina:operar", error="insufficient_scope"`},
		} {
			shown := strings.ReplaceAll(r.detail(steps[step].Exchange).Markup(), "</dt><dd>", "")
			for _, want := range wants {
				if !strings.Contains(shown, html.EscapeString(want)) {
					r.t.Errorf("step %d lacks %q: %s", step, want, shown)
				}
			}
		}
		want := `Assistant: Practice assistant
Kitchen: practica
Access is handed to: asistente.example
What it may do: Read and operate (cocina:operar)`
		if got := steps[4].Exchange.Response.Consent().Facts.String(); got != want {
			r.t.Errorf("the consent page says\n%s", got)
		}
		r.mustShow(r.lessonPanel(), "Read and operate (cocina:operar)")
		r.mustShow(r.lessonPanel(), html.EscapeString(`error="insufficient_scope", scope="cocina:leer cocina:operar"`))
		r.mustShow(dom.Inspect(callview.Preview(steps[5].Exchange)), "Location: https://asistente.example/callback?code=")
	})
}

func TestTheOAuthLessonStartsAfreshAfterAnyInterruption(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		for steps := range len(r.takeOAuth().Steps) {
			r.goTo("leccion=oauth")
			taken := r.course.Run
			r.browser.Until("that step", func() bool { return len(taken.Steps) == steps })
			r.click(`id="lesson-close"`)
			logged := len(r.log())
			r.pause(time.Minute)
			if taken.Done || len(r.log()) != logged {
				r.t.Errorf("closed after %d steps, it sent %d more requests", steps, len(r.log())-logged)
			}
		}
		r.takeOAuth()
		listing := r.log()[len(r.log())-3]
		if grants := strings.Count(listing.Response.Body, `"id"`); grants != 1 {
			r.t.Errorf("%s lists %d grants, want only this run's last", listing.Target, grants)
		}
	})
}

func TestTheOAuthLessonRunsWithoutWebCrypto(t *testing.T) {
	run(t, func(r *rig) {
		r.browser.Insecure = true
		r.connect(tab)
		r.takeOAuth()
	})
}

func TestTheOAuthLessonStopsAtARedirectThatIsNotItsOwn(t *testing.T) {
	for _, name := range []string{"state=", "iss="} {
		run(t, func(r *rig) {
			r.connect(tab)
			r.rewrite = func(response *frames.Response) {
				response.Headers = response.Headers.With("Location", strings.Replace(response.Headers.Get("Location"), name, name+"x", 1))
			}
			taken := r.take("oauth")
			if taken.Done || len(taken.Steps) != 5 || slices.Contains(r.writes, "/"+protocol.PracticePath+"/oauth/token") {
				r.t.Errorf("with another %s it took %d steps, and wrote to %v", name, len(taken.Steps), r.writes)
			}
		})
	}
}
