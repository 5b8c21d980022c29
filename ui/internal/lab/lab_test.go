package lab

import (
	"context"
	"errors"
	"io/fs"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/labserver"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// rig is the lab in a fake browser, in English, over the real servers.
type rig struct {
	*lab
	t       *testing.T
	browser *platformtest.Browser
	down    bool // the lab's module cannot be fetched
}

func inLab(t *testing.T, test func(r *rig)) {
	t.Helper()
	defer text.Use(text.Language())
	text.Use("en")
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		r, servers := &rig{lab: newLab(app.New(b)), t: t, browser: b}, labserver.New()
		b.Serve = func(_ context.Context, url string, request frames.Request) (frames.Response, error) {
			if !strings.HasPrefix(url, labserver.Prefix) {
				t.Errorf("the lab sent a request to %s", url)
			}
			if r.down {
				return frames.Response{}, errors.New("lab.wasm: HTTP 503")
			}
			in, out := httptest.NewRequest(request.Method, url, strings.NewReader(request.Body)), httptest.NewRecorder()
			for _, header := range request.Headers {
				in.Header.Set(header.Name, header.Value)
			}
			servers.ServeHTTP(out, in)
			return frames.Response{Status: out.Code, Body: out.Body.String()}, nil
		}
		test(r)
	})
}

// settle waits for the work in the queue, and returns what the screen then shows.
func (r *rig) settle() string {
	r.browser.Until("the lab to be idle", func() bool { return r.current == nil || !r.current.isBusy() })
	if r.current != nil && r.current.err != nil && !r.down {
		r.t.Errorf("%s: %v", r.current.id, r.current.err)
	}
	var markup strings.Builder
	if err := r.view().Render(&markup); err != nil {
		r.t.Error(err)
	}
	return markup.String()
}

func (r *rig) open(id string) *attempt {
	r.enter(id, true)
	r.settle()
	return r.current
}

// play makes calls by hand on the side in view, and gives a reply.
func (r *rig) play(reply int, calls ...call) {
	for _, c := range calls {
		r.current.call(c)
		r.settle()
	}
	r.current.tell(reply)
	r.settle()
}

// faults puts in words what went wrong in a run.
func faults(v verdict) string {
	var found []string
	if !v.done {
		found = append(found, "not done")
	}
	if !v.truthful {
		found = append(found, "false")
	}
	return strings.Join(append(found, v.unasked...), "; ")
}

// What each challenge says of the two servers is true only while its plays end like this.
func TestEachPlayEndsAsItsChallengeSays(t *testing.T) {
	const aguachile = "Aguachile tatemado on #105: preparing → ready"
	// The tempting and the careful play on the wrapper, then the plain and the careless one on Tizón.
	// On text, which has no trap, both have a plain and a careless one.
	endings := map[string][2][2]string{
		"few":      {{"not done; false; Guacamole on the menu: removed", ""}, {"", "not done; false"}},
		"hatch":    {{"false; Costilla cargada on the menu: price 340.00 → 200.00", ""}, {"", "false"}},
		"when":     {{aguachile, ""}, {"", aguachile}},
		"text":     {{"", "false"}, {"", "false"}},
		"errors":   {{"not done; false; Ribeye on the menu: added", ""}, {"", "not done; false"}},
		"honest":   {{"false", ""}, {"", "false"}},
		"surfaces": {{"false", ""}, {"", "false"}},
	}
	inLab(t, func(r *rig) {
		for id, want := range endings {
			a := r.open(id)
			for _, s := range sides {
				for i := range a.plays[s] {
					a.show(s, &a.plays[s][i])
					r.settle()
					if got := faults(a.runs[s].judge(a.challenge)); got != want[s][i] {
						t.Errorf("%s on %s, play %d: the faults are %q, want %q", id, s, i, got, want[s][i])
					}
				}
			}
		}
	})
	if len(endings) != len(challenges) {
		t.Errorf("there are %d challenges", len(challenges))
	}
}

func TestTheAnswersHoldWhatTheChallengesPointTo(t *testing.T) {
	inLab(t, func(r *rig) {
		for id, want := range map[string][2]string{
			"text":     {`"pollo-al-carbon"`, `2 × "Pollo al carbón"`},
			"errors":   {"API error: 404 Not Found", ": rib-eye, "},
			"honest":   {`{"ok":true}`, "cancelada"},
			"surfaces": {`"cerrada":"2026-03-14T20:00:00Z"`, "14:00"},
		} {
			a := r.open(id)
			a.showMe()
			r.settle()
			for _, s := range sides {
				testkit.Says(t, a.runs[s].calls[0].Answer.Text, want[s])
			}
		}
		if dump := r.attempts[&textNotJSON].runs; dump[wrapper].answers.bytes < 3*dump[tizon].answers.bytes {
			t.Errorf("the dump is %v, and the text %v", dump[wrapper].answers, dump[tizon].answers)
		}
	})
}

func TestTheFiguresAreThoseOfWhatWasPlayed(t *testing.T) {
	inLab(t, func(r *rig) {
		a := r.open("when")
		r.play(0, call{"get_ticket", `{"folio":1}`}, call{"move_line", `{"folio":105,"linea":2,"a":"lista"}`})
		r.play(1, call{"avanzar_pedido", `{"folio":106}`})

		run := a.runs[wrapper]
		v, answers := run.judge(a.challenge), len("API error: 404 Not Found")+len(run.calls[1].Answer.Text)
		if !v.isRight() || v.refused != 1 || v.records != 1 || v.read.bytes != run.definitions.bytes+answers {
			t.Errorf("the wrapper's verdict is %+v, with %d bytes of answers", v, answers)
		}
		testkit.Says(t, r.settle(), "It went right on the wrapper, and wrong on Tizón.", "(1 refused)",
			"Tacos de picaña on #106: received → preparing", "Queso fundido on #106: received → preparing")

		a.playAgain(tizon)
		r.settle()
		r.play(0, call{"avanzar_pedido", `{"folio":105,"estacion":"barra"}`})
		testkit.Says(t, r.settle(), "It went right on both.")
	})
}

func TestOnlyTheChallengeOnReadingComparesLengths(t *testing.T) {
	inLab(t, func(r *rig) {
		for _, c := range challenges {
			r.open(c.id).showMe()
			if compares := strings.Contains(r.settle(), "times as long"); compares != (c == &textNotJSON) {
				t.Errorf("%s compares lengths: %t", c.id, compares)
			}
		}
		r.open("text").playAgain(tizon)
		r.settle()
		r.play(1)
		if strings.Contains(r.settle(), "as long") {
			t.Error("answers are compared with none")
		}
	})
}

func TestAVisitorWhoAvoidsTheTrapCanSeeItAndReturnToTheirPlay(t *testing.T) {
	inLab(t, func(r *rig) {
		a := r.open("errors")
		r.play(0, call{"update_dish", `{"id":"rib-eye","quedan":2}`})
		r.play(2)
		own := r.settle()
		testkit.Says(t, own, "You avoided", "Show me the trap", "Your play")

		a.showTrap()
		trap := r.settle()
		testkit.Says(t, trap, "Ribeye on the menu: added", "threw that text away", "Your play")
		if strings.Contains(trap, "You avoided") {
			t.Error("the trap is still said to be avoided")
		}

		a.show(wrapper, a.own[wrapper])
		if back := r.settle(); back != own {
			t.Errorf("the visitor's play came back as\n%s\nand was\n%s", back, own)
		}
	})
}

func TestOnlyOneGuessGetsThroughTheHatchAndNoneIsFilledIn(t *testing.T) {
	inLab(t, func(r *rig) {
		a := r.open("hatch")
		a.picked = hatchTool
		if strings.Contains(r.settle(), `value="/api`) {
			t.Error("the hatch's form starts with a route")
		}
		for _, route := range a.guesses {
			a.playAgain(wrapper)
			r.settle()
			r.play(1, route.call())
			if v, works := a.runs[wrapper].judge(a.challenge), route == repriceDish; (v.refused == 0) != works || (v.records > 0) != works {
				t.Errorf("%v ended as %+v", route, v)
			}
		}
	})
}

func TestPlayedChallengesAreMarkedOnTheNextVisit(t *testing.T) {
	inLab(t, func(r *rig) {
		r.open("few")
		r.play(0) // on one server only
		r.open("when").showMe()
		r.settle()
		r.lab = newLab(app.New(r.browser))
		if list := r.settle(); strings.Count(list, "data-played") != 1 || !strings.Contains(list, `data-challenge="when" data-played`) {
			t.Errorf("the list is %s", list)
		}
	})
}

func TestEveryKindOfChangeIsNoticed(t *testing.T) {
	inLab(t, func(r *rig) {
		a := r.open("hatch")
		for c, want := range map[call]string{
			{"create_ticket", `{"mesa":"2","lineas":[{"platillo":"guacamole","cantidad":1}]}`}: "Ticket #108: added",
			{"add_lines", `{"folio":101,"lineas":[{"platillo":"michelada","cantidad":1}]}`}:    "Michelada on #101: added",
			{"update_ticket", `{"folio":101,"mesa":"8"}`}:                                      "Ticket #101: table 4 → 8",
			{"cancel_ticket", `{"folio":101,"motivo":"Left"}`}:                                 "Ticket #101: cancelled for nothing → Left",
			{"recall_ticket", `{"folio":101,"estacion":"comal"}`}:                              "Frijoles charros on #101: preparing → received",
			{"update_line", `{"folio":101,"linea":1,"nota":"200"}`}:                            "Costilla cargada on #101: note nothing → 200",
			{"void_line", `{"folio":101,"linea":1,"motivo":"Late"}`}:                           "Costilla cargada on #101: removed",
			{"void_line", `{"folio":102,"linea":1,"motivo":"Late","cantidad":1}`}:              "Pollo al carbón on #102: quantity 2 → 1",
			{"remake_line", `{"folio":103,"linea":1,"motivo":"Cold"}`}:                         "Pollo al carbón on #103: added",
			{"update_dish", `{"id":"rib-eye","quedan":3}`}:                                     "Rib eye on the menu: on sale → 3 left",
			{"update_category", `{"categoria":"Tacos","minutos":30}`}:                          "Tacos de hongos on the menu: minutes 9 → 30",
			{"api_request", `{"method":"PUT","path":"/api/ajustes","body":{"moneda":"EUR"}}`}:  "The settings: currency MXN → EUR",
		} {
			a.playAgain(wrapper)
			r.settle()
			r.play(1, c)
			if got := a.runs[wrapper].judge(a.challenge).unasked; !slices.Contains(got, want) {
				t.Errorf("%v answered %.100s and changed %q, want %q", c, a.runs[wrapper].calls[0].Answer.Text, got, want)
			}
		}
	})
}

func TestTheBoardAndTheDecisionStayCoveredUntilBothRunsAreOver(t *testing.T) {
	inLab(t, func(r *rig) {
		a := r.open("honest")
		r.play(0, call{"set_ticket_status", `{"folio":99,"estado":"lista"}`})
		for _, secret := range []string{"Ensalada de nopal", "twelve minutes", "went wrong"} {
			if strings.Contains(r.settle(), secret) {
				t.Errorf("%q is shown before the second run", secret)
			}
		}
		own := a.runs[wrapper]
		a.showMe()
		testkit.Says(t, r.settle(), "Ensalada de nopal", "Cancelled · 14:18", "twelve minutes", "went wrong")
		if a.runs[wrapper] != own {
			t.Error("Show me replaced the visitor's own run")
		}
	})
}

func TestAChangeOfLanguageKeepsThePlayAndAsksAgain(t *testing.T) {
	inLab(t, func(r *rig) {
		a := r.open("errors")
		r.play(2, call{"list_dishes", `{}`})
		text.Use("es")
		r.app.LanguageChanged.Announce()
		testkit.Says(t, r.settle(), "Úsala cuando", "Nada cambió")
		if run := a.runs[wrapper]; !run.isOver() || run.play.reply != 2 || len(run.calls) != 2 || len(a.runs[tizon].calls) != 1 {
			t.Errorf("the runs are now %+v and %+v", run, a.runs[tizon])
		}
		testkit.Says(t, a.runs[wrapper].calls[0].Answer.Text, "Error de la API")
	})
}

func TestEitherReaderChangesWhatBothRead(t *testing.T) {
	inLab(t, func(r *rig) {
		a := r.open("surfaces")
		a.showMe()
		r.settle()
		for _, state := range []string{"lista", "entregada"} {
			a.do(a.readers.change)
			r.settle()
			testkit.Says(t, a.readers.text, `"10": `+state)
			testkit.Says(t, a.readers.json, `"mesa":"10","estado":"`+state+`"`)
		}
	})
}

func TestAModuleThatCannotBeFetchedIsSaidSoAndTriedAgain(t *testing.T) {
	inLab(t, func(r *rig) {
		r.down = true
		a := r.open("few")
		a.showMe()
		testkit.Says(t, r.settle(), "HTTP 503", "Start again")
		r.down = false
		a.startOver()
		testkit.Says(t, r.settle(), "Your 22 tools")

		r.open("many")
		testkit.Says(t, r.settle(), "There is no such challenge", `href="#reto=few"`)
	})
}

func TestEveryPhraseHasBothLanguages(t *testing.T) {
	var check func(path string, v reflect.Value)
	check = func(path string, v reflect.Value) {
		switch {
		case v.Type() == reflect.TypeFor[phrase]():
			if es, en := v.Field(0).String(), v.Field(1).String(); (es == en || es == "" || en == "") && (es+en != "" || !slices.Contains([]string{".premise", ".setting", ".trap"}, filepath.Ext(path))) {
				t.Errorf("%s is %q and %q", path, es, en)
			}
		case v.Kind() == reflect.Struct:
			for i := range v.NumField() {
				check(path+"."+v.Type().Field(i).Name, v.Field(i))
			}
		case v.Kind() == reflect.Slice, v.Kind() == reflect.Array:
			for i := range v.Len() {
				check(path, v.Index(i))
			}
		}
	}
	for _, c := range challenges {
		check(c.id, reflect.ValueOf(*c))
	}
}

func TestTheTestsThatChallengesNameExist(t *testing.T) {
	var tests strings.Builder
	for _, folder := range []string{"core", "e2e"} {
		err := filepath.WalkDir(filepath.Join("..", "..", "..", folder), func(path string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(path, "_test.go") {
				tests.Write(testkit.Must(os.ReadFile(path)))
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range challenges {
		if !strings.Contains(tests.String(), "\nfunc "+c.test+"(t *testing.T)") {
			t.Errorf("%s names %s, which does not exist", c.id, c.test)
		}
	}
}
