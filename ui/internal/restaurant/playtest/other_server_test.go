package playtest

import (
	"context"
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const otherAddress = "http://other.test/mcp"

// otherServer has the visitor connect to someone else's server, which has the tool "look".
// Answer gives the result of each call. Every other address still leads to the kitchen.
func (r *rig) otherServer(address string, answer func(context.Context) frames.Response) (urls *[]string) {
	urls = new([]string)
	r.browser.Serve = func(ctx context.Context, url string, request frames.Request) (frames.Response, error) {
		if !strings.HasPrefix(url, "http://other.test") {
			return r.serve(ctx, url, request)
		}
		*urls = append(*urls, url)
		switch {
		case !strings.HasSuffix(url, "/mcp") || strings.Count(url, "/") > 4:
			return frames.Response{Status: 404}, nil
		case request.MayWrite():
			return answer(ctx), nil
		}
		return result(`{"tools":[{"name":"look"}]}`), nil
	}
	r.click(`id="server"`)
	r.submit(`id="server-url"`, "url", address)
	r.find(toolForm("look"))
	return urls
}

func result(body string) frames.Response {
	return frames.Response{Status: 200, Body: `{"id":1,"result":` + body + `}`}
}

func always(body string) func(context.Context) frames.Response {
	return func(context.Context) frames.Response { return result(body) }
}

func TestAnotherServerIsHealthyIsAskedNoLanguageAndIsNoKitchen(t *testing.T) {
	inEnglish(t)
	for _, address := range []string{otherAddress, "http://other.test/api/mcp", "http://other.test"} {
		text.Use("en")
		run(t, func(r *rig) {
			urls := r.otherServer(address, always(`{"content":[{"type":"text","text":"Seen."}]}`))
			r.call("look")
			r.mustShow(r.find(`id="server"`), `class="dot good"`)
			if word := regexp.MustCompile(`(?i)kitchen|board|ticket|restaurant`).FindString(r.view().Text()); word != "" {
				r.t.Errorf("the page says %q: %s", word, r.view().Text())
			}
			asked := len(*urls)
			r.click(`id="language"`)
			if r.pause(time.Minute); len(*urls) != asked || strings.Contains(strings.Join(*urls, " "), "idioma") {
				r.t.Errorf("it was sent %v", *urls)
			}
		})
	}
}

func TestAnotherServerThatStopsAnsweringIsSaidTo(t *testing.T) {
	run(t, func(r *rig) {
		r.otherServer(otherAddress, always(`{}`))
		serve := r.browser.Serve
		r.browser.Serve = func(context.Context, string, frames.Request) (frames.Response, error) {
			return frames.Response{}, errors.New("refused")
		}
		r.call("look")
		r.mustShow(r.find(`id="server"`), `class="dot bad"`)
		r.browser.Serve = serve
		r.click(`id="banners"`, "<button")
		r.find(`id="server"`, `class="dot good"`)
	})
}

func TestWhatIsNotTextInAnAnswerIsNamed(t *testing.T) {
	run(t, func(r *rig) {
		r.otherServer(otherAddress, always(`{"structuredContent":{},"content":[{"type":"text","text":"Here."},{"type":"image","data":"AA==","mimeType":"image/png"},
			{"type":"resource_link","uri":"demo://a"},{"type":"resource","resource":{"uri":"demo://b","text":"Inside."}}]}`))
		r.call("look")
		for _, place := range []string{`class="reading `, `class="tool-result"`} {
			testkit.Says(r.t, r.find(place).Text(), "Here.\nInside.", "image (image/png); resource_link demo://a; resource demo://b; structuredContent")
		}
	})
}

func TestAnotherServersFailureIsNotSaidToTeach(t *testing.T) {
	inEnglish(t)
	run(t, func(r *rig) {
		r.otherServer(otherAddress, always(`{"isError":true,"content":[{"type":"text","text":"Tool look not found"}]}`))
		r.call("look")
		if note := r.find("data-note").Attribute("data-note"); !strings.Contains(note, "failed") || regexp.MustCompile(`correct|ran`).MatchString(note) {
			r.t.Errorf("the note says %q", note)
		}
	})
}

func TestClosingARunningCallCancelsItAsItsEraSays(t *testing.T) {
	for era, cancels := range map[frames.Era]bool{frames.Legacy: true, frames.Modern: false} {
		run(t, func(r *rig) {
			r.otherServer(otherAddress, func(ctx context.Context) frames.Response {
				return r.browser.EventStream(ctx, func(io.Writer) { r.browser.Wait(ctx.Done()) })
			})
			r.app.Client.SetEra(era)
			r.submit(toolForm("look"))
			r.find(`data-action="stop"`)
			id := frames.ReadMessage(r.open().Request.Body).ID
			r.click(`data-action="stop"`)
			r.pause(time.Second)
			want := `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":` + id + `}}`
			if last := r.log()[len(r.log())-1].Request.Body; (last == want) != cancels {
				r.t.Errorf("in %s the last frame is %s", era, last)
			}
		})
	}
}

func TestToStopWaitingCancelsACallAsItsEraSays(t *testing.T) {
	for era, cancellations := range map[frames.Era]int{frames.Legacy: 1, frames.Modern: 0} {
		for _, streams := range []bool{true, false} {
			run(t, func(r *rig) {
				r.otherServer(otherAddress, func(ctx context.Context) frames.Response {
					return r.browser.EventStream(ctx, func(io.Writer) { r.browser.Wait(ctx.Done()) })
				})
				serve, id, sent := r.browser.Serve, "", ""
				r.browser.Serve = func(ctx context.Context, url string, request frames.Request) (frames.Response, error) {
					if sent += request.Body; request.MayWrite() {
						id = frames.ReadMessage(request.Body).ID
					}
					if request.MayWrite() && !streams {
						r.browser.Wait(ctx.Done())
						return frames.Response{}, ctx.Err()
					}
					return serve(ctx, url, request)
				}
				r.app.Client.SetEra(era)
				r.submit(toolForm("look"))
				r.pause(4 * time.Second)
				r.find(`id="banner-stalled"`)
				r.app.StopWaiting()
				r.pause(time.Second)
				if strings.Count(sent, `"method":"notifications/cancelled","params":{"requestId":`+id+`}`) != cancellations {
					r.t.Errorf("in %s, with a stream %t, the page sent %s", era, streams, sent)
				}
			})
		}
	}
}

func TestALessonThatLeavesAnotherServerOffersTheWayBack(t *testing.T) {
	run(t, func(r *rig) {
		urls := r.otherServer(otherAddress, always(`{}`))
		asked := len(*urls)
		r.goTo("curso=retry")
		r.step()
		if named := r.browser.Parameters["servidor"]; named != "" || len(*urls) != asked || len(r.course.Run.Steps) != 1 {
			r.t.Errorf("the address names %q, which was sent %v", named, (*urls)[asked:])
		}
		r.mustShow(r.find(`id="banner-sample"`), otherAddress)

		r.browser.Parameters["servidor"] = otherAddress // as on going back
		if r.goTo("mcp"); r.browser.Parameters["servidor"] != "" {
			r.t.Error("an earlier address still names the other server")
		}
		r.click(`id="leave-sample"`)
		r.find(toolForm("look"))
		if named := r.browser.Parameters["servidor"]; named != otherAddress || r.has(`id="banner-sample"`) {
			r.t.Errorf("back there, the address names %q", named)
		}
	})
}
