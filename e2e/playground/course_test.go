//go:build e2e

package playground_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// takeLesson picks a lesson from the course's list, and plays it to its end.
func takeLesson(p *rig.Page, id string) {
	p.Click("#course")
	p.Click("[data-lesson=" + id + "]")
	p.WaitFor("#lesson [data-key=" + id + "]")
	p.Click("#lesson-all")
	p.WaitFor("#lesson[data-done=" + id + "]")
}

func TestEachLessonSendsRealFrames(t *testing.T) {
	t.Parallel()
	p := open(t, staticSite(t), rig.PageOptions{})
	for _, lesson := range []struct{ id, outcomes, lastResponse string }{
		{"discovery", "ok ok", "inputSchema"},
		{"retry", "ok ok ok isError", "no recibida"},
		{"idempotent", "ok ok ok", "ya estaba agotado"},
		{"header", "ok error -32020", "Mcp-Name"},
		{"oauth", "401 200 200 201 200 303 200 200 403 200 303 200 200 200 204 401", "token_requerido"},
	} {
		takeLesson(p, lesson.id)
		if got := rig.Eval[string](p, `[...document.querySelectorAll("#lesson .outcome")].map((e) => e.textContent).join(" ")`); got != lesson.outcomes {
			t.Errorf("%s: got %q, want %q", lesson.id, got, lesson.outcomes)
		}
		testkit.Says(t, p.Text(openResponse), lesson.lastResponse)
	}
}

func TestALessonLeavesARealKitchenAlone(t *testing.T) {
	t.Parallel()
	s := serve(t, "--db", t.TempDir()+"/kitchen.db")
	send(t, "PUT", s.URL+"/api/carta", "nombre,precio\nTaco,30\n")
	before := send(t, "GET", s.URL+"/api/diario", "")
	p := open(t, s.URL, rig.PageOptions{})
	if p.Count("#rush, #reset") != 0 {
		t.Error("a kept kitchen offers the demo's buttons")
	}
	takeLesson(p, "retry")
	p.WaitText("#server", "Esta pestaña")
	waitForTools(p)
	if send(t, "GET", s.URL+"/api/diario", "") != before {
		t.Error("the lesson wrote to the kept kitchen")
	}
}

func TestALessonHasAnAddress(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t).URL+"/#leccion=subscription", rig.PageOptions{})
	p.WaitFor("#lesson[data-done=subscription]")
	p.WaitText("#server", "127.0.0.1")
	p.Click("#lesson-next")
	p.WaitFor("#lesson [data-key=input]")
	sent := p.Count(".exchange")
	p.Run("history.back()")
	p.WaitFor("#lesson [data-key=subscription]")
	p.WaitText("#lesson-step", "primer paso")
	if p.Count(".exchange") != sent {
		t.Error("going back sent something")
	}
	p.Click("#lesson .panel-head button")
	p.Wait(`location.hash === "#mcp" && document.activeElement.id === "course" && !document.getElementById("lesson")`)
	p.CheckConsole()
}

func TestALessonIsTakenStepByStepOnAPhoneByKeyboard(t *testing.T) {
	t.Parallel()
	p := open(t, staticSite(t)+"#curso=input", rig.PageOptions{Width: 360, Height: 740, Language: "en-US"})
	pressEnter(p, "#lesson-step")
	p.WaitCount(".lesson-step", 1)
	p.WaitFor("#lesson-step:focus:not([aria-disabled])")
	waitInView(p, "#lesson-step")
	p.Do(chromedp.KeyEvent(kb.Enter))
	p.WaitFor("#question select:focus")
	p.CheckAccessibility()
	p.Do(chromedp.KeyEvent(kb.ArrowDown))
	pressEnter(p, "#question [type=submit]")
	p.WaitText("#lesson .effect", "Sold out")
	waitInView(p, "#lesson .effect")
	pressEnter(p, "#lesson-step:not([aria-disabled])")
	p.WaitFor("#lesson[data-done=input] #lesson-end:focus")
	waitInView(p, "#lesson-end")
	p.CheckOverflow()
	p.CheckConsole()
}

func TestTheOpeningStepsAside(t *testing.T) {
	t.Parallel()
	site := staticSite(t)
	p := open(t, site, rig.PageOptions{})
	p.WaitText(".opening", "guion")
	link := shareLink(p)
	p.Reload()
	waitForTools(p)
	p.WaitCount(".opening", 0)
	p.Click(`[href="#leccion=intro"]`)
	p.Click(`.opening [href="#mcp"]`)
	p.WaitCount(".opening", 0)

	newcomer := open(t, link, rig.PageOptions{})
	newcomer.WaitCount(".opening", 0)
}

func TestResourcesAndPromptsHaveFormsWithCompletion(t *testing.T) {
	t.Parallel()
	p := open(t, staticSite(t)+"#mcp", rig.PageOptions{Language: "en-US"})
	for _, c := range []struct{ kind, form, typed, completed, answer string }{
		{"resources", `[data-resource="tizon://comandas/{folio}"]`, "104", "104", "Guacamole"},
		{"prompts", "[data-prompt=repaso_de_estacion]", "bar", "barra", "Michelada"},
	} {
		p.Click("[data-kind=" + c.kind + "]")
		p.WaitFor(c.form)
		p.Run("document.querySelector(" + rig.Quote(c.form+" input") + ").focus()")
		p.WaitFor(c.form + " .completions button:nth-child(2)") // before anything is typed
		p.Fill(c.form+" input", c.typed)
		p.WaitCount(c.form+" .completions button", 1)
		p.Click(c.form + " .completions button")
		if got := value(p, c.form+" input"); got != c.completed {
			t.Errorf("%q was completed to %q", c.typed, got)
		}
		sending(p, func() { p.Click(c.form + " [type=submit]") })
		p.WaitText(openResponse, c.answer)
		p.Click(c.form + " summary")
		checkLook(t, p, c.kind)
	}
	p.CheckConsole()
}

func TestTheCoursesPagesAreAccessibleAndFit(t *testing.T) {
	t.Parallel()
	p := open(t, staticSite(t), rig.PageOptions{Language: "en-US"})
	p.Click(`[data-era="2025-11-25"]`)
	takeLesson(p, "input")
	p.WaitFor(`[data-era="2026-07-28"][aria-pressed=true]`)
	checkLook(t, p, "a lesson with a refusal")
	takeLesson(p, "app")
	checkLook(t, p, "the App")
	p.Click("#course")
	checkLook(t, p, "the list of lessons")
	p.Click("[data-lesson=omitted]")
	p.WaitText("#omissions", "Sampling")
	checkLook(t, p, "what is left out")
}

func TestTheOAuthLessonRunsInTheTabWhicheverServerIsInView(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t).URL, rig.PageOptions{Language: "en-US"})
	p.Click(`[data-era="2025-11-25"]`)
	takeLesson(p, "oauth")
	p.WaitText("#server", "This tab")
	p.WaitText(".exchange.open .essentials", "resource_metadata=")
	p.WaitText(".consent-card", "Practice assistant")
	challenges := map[string]bool{}
	for _, step := range []string{"5", "10"} {
		p.Click("#lesson li:nth-child(" + step + ") button")
		p.WaitFor("#lesson li:nth-child(" + step + ") [aria-pressed=true]")
		_, challenge, _ := strings.Cut(p.Text(".exchange.open .essentials"), "code_challenge = ")
		challenges[challenge[:43]] = true
	}
	if len(challenges) != 2 {
		t.Errorf("both requests for consent had the challenge %v", challenges)
	}
	checkLook(t, p, "the consent page")
	p.Click("#lesson li:nth-child(6) button")
	p.WaitText(".exchange.open", "iss = https://practica.example")
	checkLook(t, p, "the redirect")
	p.CheckConsole() // which would have a failed request to the practice address
}
