package playtest

import (
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/callview"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/course"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/lessons"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/opening"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// take opens a lesson by the address that plays it through, and waits for its end.
func (r *rig) take(id string) *course.Run {
	r.goTo("leccion=" + id)
	r.finishJob()
	return r.course.Run
}

func (r *rig) post(path string, body any) {
	r.t.Helper()
	if response, err := r.app.Client.Fetch(frames.JSONRequest("POST", path, body)); err != nil || response.Status >= 300 {
		r.t.Fatalf("%s: %s, %v", path, response.Body, err)
	}
}

func (r *rig) soldOut() (ids []string) {
	r.app.Live.Refresh()
	for _, d := range r.app.Live.Board.Menu {
		if !d.Available {
			ids = append(ids, d.ID)
		}
	}
	return ids
}

func inEnglish(t *testing.T) {
	text.Use("en")
	t.Cleanup(func() { text.Use("es") })
}

var boards = map[string]func(*rig){
	"demo": func(*rig) {},
	"empty": func(r *rig) {
		for _, t := range r.app.Live.Board.Open {
			r.post(fmt.Sprintf("api/comandas/%d/cancelar", t.Folio), wire.Cancellation{Reason: "prueba"})
		}
	},
	// More than an answer can list, or a refusal can name.
	"full": func(r *rig) {
		for n := range 130 {
			r.post("api/comandas", wire.Order{Table: wire.Label(strconv.Itoa(1 + n%14)), Lines: []wire.Item{{Dish: "arrachera", Quantity: new(1)}, {Dish: "guacamole", Quantity: new(2)}}})
		}
	},
}

// outcomes are how each lesson's steps end, apart from any that orders a ticket.
var outcomes = map[string]string{
	"discovery": "ok ok", "idempotent": "ok ok ok", "retry": "ok ok ok isError",
	"header": "ok error -32020", "resource": "ok ok ok", "prompt": "ok ok ok",
	"subscription": "closed ok closed ok", "input": "isError input_required ok ok", "caching": "ok ok", "app": "ok ok ok",
	"oauth": "401 200 200 201 200 303 200 200 403 200 303 200 200 200 204 401",
}

func TestEveryLessonIsTrue(t *testing.T) {
	inEnglish(t)
	for board, prepare := range boards {
		for _, era := range []frames.Era{frames.Modern, frames.Legacy} {
			for _, l := range lessons.Course(nil).Lessons() {
				t.Run(fmt.Sprint(l.ID, "/", board, "/", era), func(t *testing.T) {
					run(t, func(r *rig) {
						r.connect(tab)
						prepare(r)
						soldOut := r.soldOut()
						r.app.Client.SetEra(era)
						taken := r.take(l.ID)
						if !taken.Done {
							r.t.Fatalf("it stopped after %d steps: %s %.300s", len(taken.Steps), taken.Problem, r.log()[len(r.log())-1].Response.Body)
						}
						r.checkOutcomes(taken)
						r.checkEra(taken, era)
						r.checkWords(taken)
						if after := r.soldOut(); !slices.Equal(after, soldOut) {
							r.t.Errorf("%v are sold out, and were %v", after, soldOut)
						}
					})
				})
			}
		}
	}
}

func (r *rig) checkOutcomes(taken *course.Run) {
	var got []string
	for _, s := range taken.Steps {
		if e := s.Exchange; e.Request.Path != "api/comandas" {
			got = append(got, dom.Inspect(callview.Badge(e)).Text())
		}
	}
	if want := outcomes[taken.ID]; strings.Join(got, " ") != want {
		r.t.Errorf("its steps ended as %q, want %q", got, want)
	}
}

// checkEra wants the frames to be of the era that the switch shows, and a reason if it moved.
func (r *rig) checkEra(taken *course.Run, selected frames.Era) {
	shown := r.app.Client.Era
	if moved := strings.Contains(r.lessonPanel().Markup(), "the switch moved to"); moved != (shown != selected) {
		r.t.Errorf("the switch went from %s to %s, and says that it moved: %t", selected, shown, moved)
	}
	for _, s := range taken.Steps {
		e := s.Exchange
		greets := shown == frames.Legacy && e.Method == "initialize" // which names its version in its body
		if e.IsMCP() && e.Transport != frames.PostMessage && !greets && e.Request.Headers.Get(frames.VersionHeader) != string(shown) {
			r.t.Errorf("with %s selected it sent %s", shown, e.Request.Body)
		}
	}
}

func (r *rig) checkWords(taken *course.Run) {
	phrases := []course.Phrase{taken.Title, taken.Question, taken.Lead, taken.Moral}
	for _, s := range taken.Steps {
		phrases = append(phrases, s.Caption)
		if a := s.Exchange.Answer; a.Outcome == frames.Refused || a.Outcome == frames.InputRequired {
			r.mustShow(r.lessonPanel(), html.EscapeString(protocol.Clip(callview.Gist(s.Exchange, 300), 100)))
		}
	}
	for _, language := range []string{"es", "en"} {
		text.Use(language)
		panel := r.lessonPanel().Markup()
		for _, p := range phrases {
			if p.String() == "" || p[0] == p[1] || !strings.Contains(panel, html.EscapeString(p.String())) {
				r.t.Errorf("%q is not shown in %s", p, language)
			}
		}
	}
}

func TestEveryLessonCanBeTakenAgainAndAgain(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		for range 4 { // enough to use up the demo's tickets
			for _, l := range lessons.Course(nil).Lessons() {
				if taken := r.take(l.ID); !taken.Done {
					r.t.Fatalf("%s stopped after %d steps: %s", l.ID, len(taken.Steps), taken.Problem)
				}
			}
		}
	})
}

func TestAnInterruptedLessonRestocksItsDish(t *testing.T) {
	for how, interrupt := range map[string]func(*rig){
		"closed":         func(r *rig) { r.click(`id="lesson-close"`) },
		"another lesson": func(r *rig) { r.goTo("leccion=discovery") },
		"another screen": func(r *rig) { r.goTo("cocina") },
		"another era":    func(r *rig) { r.click(`data-era="2025-11-25"`) },
		"another server": func(r *rig) { r.app.Connect(remote) }, // which is the same kitchen, in this rig
		"a rush":         func(r *rig) { r.click(`id="rush"`) },
	} {
		for _, id := range []string{"idempotent", "input"} {
			run(t, func(r *rig) {
				r.connect(tab)
				before := r.soldOut()
				r.goTo("leccion=" + id)
				taken := r.course.Run
				r.browser.Until("a dish to sell out", func() bool {
					return len(taken.Steps) > 0 && restaurant.EffectOf(taken.Steps[len(taken.Steps)-1].Exchange) != nil
				})
				if slices.Equal(r.soldOut(), before) {
					r.t.Fatal("no dish is sold out yet")
				}
				interrupt(r)
				r.pause(time.Second)
				r.finishJob()
				if after := r.soldOut(); taken.Done || !slices.Equal(after, before) {
					r.t.Errorf("%s, %s: done is %t, and %v are sold out", id, how, taken.Done, after)
				}
			})
		}
	}
}

func TestTheSubscriptionLessonQuotesItsNotification(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.take("subscription")
		r.mustShow(r.lessonPanel(), "notifications/resources/updated tizon://comandas/101")
		if r.open().Method != frames.Listen {
			r.t.Errorf("it ended on %s", r.open().Method)
		}
	})
}

func TestTheAppLessonSaysWhenTheServerHasNoApp(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.rewrite = func(response *frames.Response) {
			response.Body = strings.ReplaceAll(response.Body, "text/html;profile=mcp-app", "text/plain")
		}
		r.take("app")
		r.mustShow(r.lessonPanel(), "--no-app")
	})
}

func TestALessonLeavesACountedDishItsCount(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.call("marcar_disponibilidad", "platillo", "arrachera", "disponible", "true", "quedan", "4")
		done := r.take("idempotent").Done
		if dish, _ := r.app.Live.Board.Dish("arrachera"); !done || dish.Left == nil || *dish.Left != 4 {
			r.t.Errorf("done is %t, and the dish is %+v", done, dish)
		}
	})
}

func TestALessonStopsWhenTheServerAnswersOtherwise(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.rewrite = func(response *frames.Response) {
			response.Body = strings.Replace(response.Body, `"isError":true`, `"isError":false`, 1)
		}
		logged := len(r.log())
		if taken := r.take("input"); taken.Done || len(taken.Steps) != 0 || len(r.log()) != logged+1 {
			r.t.Errorf("it sent %d frames and ended as %+v", len(r.log())-logged, taken)
		}
		r.mustShow(r.lessonPanel(), "La lección se detuvo")
	})
}

func TestLessonsAndRushesLeaveARealKitchenAlone(t *testing.T) {
	run(t, func(r *rig) {
		r.seed(false)
		r.connect(remote)
		r.writes = nil
		if r.has(`id="rush"`) {
			r.t.Error("it offers a rush")
		}
		if done := r.take("retry").Done; !done || slices.ContainsFunc(r.writes, func(url string) bool { return url != "/api/mcp" }) {
			r.t.Errorf("done: %t, after writing to %v", done, r.writes)
		}
	})
}

func TestALessonsAddressWaitsToLearnWhetherTheServerIsADemo(t *testing.T) {
	for isDemo, want := range map[bool]client.Server{true: remote, false: tab} {
		run(t, func(r *rig) {
			r.seed(isDemo)
			r.app.Connect(remote)
			r.goTo("leccion=retry")
			r.browser.Until("the lesson", func() bool { return r.course.Run != nil && r.course.Run.Done })
			if got := r.app.Client.Server; got != want {
				r.t.Errorf("demo is %t, and the lesson ran on %+v", isDemo, got)
			}
		})
	}
}

func TestAnUnknownLessonOffersTheCourse(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.goTo("leccion=nada")
		r.mustShow(r.view(), `href="#curso=retry"`)
		if r.app.Notice == nil {
			r.t.Error("nothing says that it does not exist")
		}
	})
}

func TestTheOpeningShowsARealExchangeAndThreeWaysIn(t *testing.T) {
	inEnglish(t)
	for _, language := range []string{"es", "en"} {
		text.Use(language)
		run(t, func(r *rig) {
			r.connect(tab)
			if got := r.app.Client.Send(opening.Request()).Answer.Text; got != opening.Answer() {
				r.t.Errorf("the server answers\n%s\nand the opening shows\n%s", got, opening.Answer())
			}
			if len(r.tools()) != 5 || !slices.ContainsFunc(r.tools(), func(t frames.Tool) bool {
				return t.Name == opening.Tool && strings.Contains(t.Description, opening.Reason())
			}) {
				r.t.Errorf("of %d tools, none has the description that the opening quotes", len(r.tools()))
			}
			r.goTo("leccion=intro")
			r.mustShow(r.find(`class="ways"`), `href="#reto"`, `href="#curso=`+lessons.Course(nil).Lessons()[0].ID+`"`, `href="#mcp"`)
			r.mustShow(r.view(), `data-tool="pedidos_activos"`)
		})
	}
}

// step presses the lesson's button, and lets a minute pass.
func (r *rig) step() {
	r.t.Helper()
	r.click(`id="lesson-step"`)
	r.pause(time.Minute)
}

func TestEveryLessonWaitsForItsReaderAtEachStep(t *testing.T) {
	inEnglish(t)
	for _, l := range lessons.Course(nil).Lessons() {
		run(t, func(r *rig) {
			r.connect(tab)
			r.writes = nil
			r.goTo("curso=" + l.ID)
			if r.pause(time.Minute); r.writes != nil {
				r.t.Errorf("%s, unasked, wrote to %v", l.ID, r.writes)
			}
			for presses := 1; !r.has(`data-done="` + l.ID + `"`); presses++ {
				if r.has(`id="question"`) {
					r.submit(`id="question"`, "platillo", "tacos-de-hongos")
					r.pause(time.Minute)
				} else {
					r.step()
				}
				if taken := r.course.Run; len(taken.Steps) != presses {
					r.t.Fatalf("after %d presses %s has %d steps: %s", presses, l.ID, len(taken.Steps), taken.Problem)
				}
			}
			r.checkOutcomes(r.course.Run)
		})
	}
}

func TestALessonPlaysToItsEndWhenAsked(t *testing.T) {
	for steps := range 3 { // before it starts, between two steps, and at its form
		run(t, func(r *rig) {
			r.connect(tab)
			r.goTo("curso=input")
			for range steps {
				r.step()
			}
			r.click(`id="lesson-all"`)
			r.mustShow(r.find(`data-done="input"`), "Con guion")
		})
	}
}

func TestTheLessonOnFormsTakesAnyAnswerAndLeavesTheMenuAsItWas(t *testing.T) {
	for answer, says := range map[string]string{"tacos-de-hongos": "Tú elegiste", "tacos-de-picana": "ya estaba agotado", "declined": "No elegiste", "scripted": "Con guion"} {
		run(t, func(r *rig) {
			r.connect(tab)
			r.call("marcar_disponibilidad", "platillo", "tacos-de-picana", "disponible", "false")
			r.call("marcar_disponibilidad", "platillo", "tacos-de-hongos", "disponible", "true", "quedan", "6")
			menu := protocol.JSON(r.app.Live.Board.Menu)
			r.goTo("curso=input")
			r.step()
			r.step()
			switch answer {
			case "declined":
				r.click(`id="decline"`)
			case "scripted":
			default:
				r.submit(`id="question"`, "platillo", answer)
			}
			if r.pause(time.Minute); r.has(`id="lesson-all"`) {
				r.click(`id="lesson-all"`)
			}
			r.mustShow(r.find(`data-done="input"`), says)
			if after := protocol.JSON(r.app.Live.Board.Menu); after != menu {
				r.t.Errorf("after %s the menu is\n%s\nand was\n%s", answer, after, menu)
			}
		})
	}
}

func TestGoingBackIntoALessonSendsNothingUntilAsked(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.take("retry")
		r.goTo("mcp")
		r.writes, r.browser.Location, r.browser.Revisited = nil, "http://page.test/#leccion=retry", true
		r.page.Navigate()
		if r.pause(time.Minute); r.writes != nil {
			r.t.Errorf("it wrote to %v", r.writes)
		}
		r.click(`id="lesson-all"`)
		r.find(`data-done="retry"`)
	})
}

func TestTheAddressOfAReplacedLessonLeadsToItsChallenge(t *testing.T) {
	for lesson, challenge := range map[string]string{"error": "errors", "size": "text", "station": "when"} {
		run(t, func(r *rig) {
			r.goTo("leccion=" + lesson)
			if got := r.app.Fragment(); got != "reto="+challenge || r.app.Screen != "reto" || r.app.Notice != nil {
				r.t.Errorf("%s leads to #%s, on the screen %s", lesson, got, r.app.Screen)
			}
		})
	}
}

func TestALessonSaysTheEffectOfItsOpenStep(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.goTo("curso=idempotent")
		r.step()
		r.mustShow(r.find(`id="lesson"`, `class="effect"`), `data-from="disponible" data-to="agotado"`)
	})
}
