package client

import (
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
)

var errBlocked = errors.New("TypeError: Failed to fetch")

func result(json string) frames.Response {
	return frames.Response{Status: 200, Body: `{"result":` + json + `}`}
}

func rpcError(status int, code string) frames.Response {
	return frames.Response{Status: status, Body: `{"error":{"code":` + code + `,"message":"no"}}`}
}

// foreign runs a test against someone else's server, for which serve answers.
func foreign(t *testing.T, serve func(r frames.Request) frames.Response, test func(*platformtest.Browser, *Client)) {
	t.Helper()
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		b.Serve = func(_ context.Context, _ string, r frames.Request) (frames.Response, error) {
			if response := serve(r); response.Status != 0 {
				return response, nil
			}
			return frames.Response{}, errBlocked
		}
		test(b, New(b, server(t, "https://a.test/mcp")))
	})
}

func mustHaveSent(t *testing.T, c *Client, want ...string) {
	t.Helper()
	var methods []string
	for _, e := range c.Log.Exchanges {
		methods = append(methods, e.Method)
	}
	if !slices.Equal(methods, want) {
		t.Errorf("sent %q, want %q", methods, want)
	}
}

// legacyServer speaks one old version, and keeps one session at a time.
type legacyServer struct {
	version  string
	toModern frames.Response // its answer to a modern request; the zero one is a CORS failure
	expired  frames.Response
	session  int
	deleted  []string
}

func (s *legacyServer) serve(r frames.Request) frames.Response {
	switch m := frames.ReadMessage(r.Body); {
	case r.Headers.Get("Mcp-Method") != "":
		return s.toModern
	case m.Method == "initialize":
		s.session++
		hello := result(`{"protocolVersion":"` + s.version + `"}`)
		hello.Headers = frames.Headers{{Name: "mcp-session-id", Value: strconv.Itoa(s.session)}}
		return hello
	case r.Headers.Get(frames.VersionHeader) != s.version:
		return rpcError(400, "-32600")
	case r.Headers.Get(frames.SessionHeader) != strconv.Itoa(s.session):
		return s.expired
	case r.Body == "":
		s.deleted = append(s.deleted, r.Method+" "+r.Headers.Get(frames.SessionHeader))
	}
	return result(`{"tools":[]}`)
}

func TestALegacyServerIsFoundAndSpokenToInItsVersion(t *testing.T) {
	for name, toModern := range map[string]frames.Response{
		"no session": rpcError(400, "-32000"), "an empty 400": {Status: 400}, "not initialized": rpcError(200, "-32602"),
		"unsupported version": rpcError(400, "-32022"), "CORS without the modern headers": {},
	} {
		s := &legacyServer{version: "2025-03-26", toModern: toModern}
		foreign(t, s.serve, func(b *platformtest.Browser, c *Client) {
			if answer := c.List("tools/list"); answer.Outcome != frames.Succeeded || c.ProtocolVersion() != s.version || c.ChosenEra() != frames.Modern {
				t.Errorf("%s: got %+v, in %s", name, answer, c.ProtocolVersion())
			}
			mustHaveSent(t, c, "tools/list", "initialize", initialized, "tools/list")
			testkit.Says(t, frames.Curl(c.Log.Exchanges[3].Resendable(), c.Server.MCP, false), "Mcp-Session-Id: 1", "MCP-Protocol-Version: 2025-03-26")

			c.SetEra(frames.Modern) // by hand, to see it fail
			if c.List("tools/list").Outcome == frames.Succeeded || c.Era != frames.Modern {
				t.Errorf("%s: the choice of era was overruled", name)
			}
			b.Until("the session to be ended", func() bool { return slices.Equal(s.deleted, []string{"DELETE 1"}) })
		})
	}
}

func TestOtherFailuresDoNotChangeTheEra(t *testing.T) {
	for _, response := range []frames.Response{{Status: 401}, {Status: 503}, rpcError(400, "-32020"), rpcError(400, "-32021"), rpcError(404, "-32601")} {
		foreign(t, func(frames.Request) frames.Response { return response }, func(_ *platformtest.Browser, c *Client) {
			c.List("tools/list")
			mustHaveSent(t, c, "tools/list")
		})
	}
}

func TestAModernOnlyServerIsFoundToo(t *testing.T) {
	foreign(t, func(r frames.Request) frames.Response {
		if r.Headers.Get("Mcp-Method") == "" {
			return rpcError(400, "-32020")
		}
		return result(`{}`)
	}, func(_ *platformtest.Browser, c *Client) {
		c.SetEra(frames.Legacy)
		if c.List("tools/list").Outcome != frames.Succeeded || c.Era != frames.Modern {
			t.Errorf("it stayed in %s", c.Era)
		}
	})
}

func TestAnUnknownVersionEndsTheHandshake(t *testing.T) {
	s := &legacyServer{version: "2023-01-01", toModern: rpcError(400, "-32000")}
	foreign(t, s.serve, func(_ *platformtest.Browser, c *Client) {
		testkit.Says(t, c.List("tools/list").Text, "2023-01-01")
		mustHaveSent(t, c, "tools/list", "initialize")
	})
}

func TestAnExpiredSessionIsReplacedOnce(t *testing.T) {
	for _, expired := range []frames.Response{{Status: 404}, rpcError(400, "-32000")} {
		s := &legacyServer{version: "2025-11-25", expired: expired}
		foreign(t, s.serve, func(_ *platformtest.Browser, c *Client) {
			c.SetEra(frames.Legacy)
			c.Call("ping", nil)
			s.session = 7
			if e := c.Call("tools/call", frames.ToolParams("t", nil)); e.Answer.Outcome != frames.Succeeded || e.Request.Headers.Get(frames.SessionHeader) != "8" {
				t.Errorf("got %+v", e)
			}
			mustHaveSent(t, c, "initialize", initialized, "ping", "tools/call", "initialize", initialized, "tools/call")
		})
	}
}

func TestALegacyServersPingIsAnswered(t *testing.T) {
	s := &legacyServer{version: "2025-11-25"}
	foreign(t, s.serve, func(b *platformtest.Browser, c *Client) {
		c.SetEra(frames.Legacy)
		c.Call("ping", nil)
		var response string
		b.Serve = func(ctx context.Context, _ string, r frames.Request) (frames.Response, error) {
			if frames.ReadMessage(r.Body).IsResponse {
				response = r.Body
				return frames.Response{Status: 202}, nil
			}
			return b.EventStream(ctx, func(w io.Writer) {
				_, _ = io.WriteString(w, `data: {"id":"s1","method":"ping"}`+"\n\n")
				b.Sleep(ctx, time.Second)
				_, _ = io.WriteString(w, done)
			}), nil
		}
		if e := c.Call("tools/list", nil); e.Answer.Text != "done" || response != `{"jsonrpc":"2.0","id":"s1","result":{}}` {
			t.Errorf("answered %q, and got %+v", response, e.Answer)
		}
	})
}

func TestAListFollowsItsCursors(t *testing.T) {
	pages := map[string]string{
		`"cursor":""`:  `{"prompts":[2],"nextCursor":"b"}`,
		`"cursor":"b"`: `{"prompts":[2,3],"nextCursor":"b"}`, // a server that repeats itself
	}
	foreign(t, func(r frames.Request) frames.Response {
		for cursor, page := range pages {
			if strings.Contains(r.Body, cursor) {
				return result(page)
			}
		}
		return result(`{"prompts":[1],"nextCursor":"","ttlMs":0}`)
	}, func(_ *platformtest.Browser, c *Client) {
		if answer := c.List("prompts/list"); string(answer.Result) != `{"prompts":[1,2,3]}` || answer.More {
			t.Errorf("got %s", answer.Result)
		}
	})
	foreign(t, func(r frames.Request) frames.Response {
		return result(`{"tools":[],"nextCursor":"` + frames.ReadMessage(r.Body).ID + `"}`)
	}, func(_ *platformtest.Browser, c *Client) {
		if !c.List("tools/list").More || len(c.Log.Exchanges) != maxPages {
			t.Errorf("an endless list took %d requests", len(c.Log.Exchanges))
		}
	})
}

func TestAListTooLongForTheLogIsStillRead(t *testing.T) {
	long := result(`{"tools":[{"name":"t","description":"` + strings.Repeat("x", 300<<10) + `"}]}`)
	foreign(t, func(frames.Request) frames.Response { return long }, func(_ *platformtest.Browser, c *Client) {
		if tools := frames.ReadTools(c.List("tools/list").Result); len(tools) != 1 || !c.Log.Exchanges[0].Truncated {
			t.Errorf("got %d tools", len(tools))
		}
	})
}

func TestACallMirrorsMarkedArgumentsAndNoticesNewMarks(t *testing.T) {
	header := "Region"
	foreign(t, func(r frames.Request) frames.Response {
		if frames.ReadMessage(r.Body).Method == "tools/call" && r.Headers.Get("Mcp-Param-"+header) != "north" {
			return rpcError(400, frames.HeaderMismatch)
		}
		return result(`{"tools":[{"name":"t","inputSchema":{"properties":{"region":{"type":"string","x-mcp-header":"` + header + `"}}}}]}`)
	}, func(_ *platformtest.Browser, c *Client) {
		c.List("tools/list")
		for _, header = range []string{"Region", "Zone"} {
			if err := c.Tool("t", frames.Object{{Name: "region", Value: "north"}}); err != nil {
				t.Errorf("with %s: %v", header, err)
			}
		}
		mustHaveSent(t, c, "tools/list", "tools/call", "tools/call", "tools/list", "tools/call")
	})
}

func TestAServerWithoutCORSIsExplained(t *testing.T) {
	foreign(t, func(frames.Request) frames.Response { return frames.Response{} }, func(_ *platformtest.Browser, c *Client) {
		advice := c.List("tools/list").Text
		testkit.Says(t, advice, "CORS", "http://page.test", "Mcp-Session-Id")
		if strings.Contains(advice, "--origins") || c.Era != frames.Modern {
			t.Errorf("in %s it advises: %s", c.Era, advice)
		}
		c.Call("tools/call", frames.ToolParams("t", nil)) // it may have arrived, so it is not repeated
		mustHaveSent(t, c, "tools/list", "initialize", "tools/call")
	})
}

func TestInputRequiredIsRetriedWithTheResponsesAndTheState(t *testing.T) {
	foreign(t, func(frames.Request) frames.Response {
		return result(`{"resultType":"input_required","requestState":"s\u00e9","inputRequests":{"which":{"method":"elicitation/create",
			"params":{"message":"Which?","requestedSchema":{"properties":{"dish":{"type":"string","oneOf":[{"const":"1","title":"Taco"}]}}}}}}}`)
	}, func(_ *platformtest.Browser, c *Client) {
		e := c.Call("tools/call", frames.ToolParams("t", frames.Object{{Name: "a", Value: 1}}), frames.Elicitation)
		if e.Answer.Outcome != frames.InputRequired || len(e.Answer.Questions) != 1 || e.Answer.Questions[0].Fields[0].Titles["1"] != "Taco" {
			t.Fatalf("got %+v", e.Answer)
		}
		q := e.Answer.Questions[0]
		again := c.Retry(e, q.Accept(map[string]string{"dish": "1"}))
		testkit.Says(t, again.Request.Body, `"id":2`, `"arguments":{"a":1}`, `clientCapabilities":{"elicitation":{"form":{}}}`,
			`"inputResponses":{"which":{"action":"accept","content":{"dish":"1"}}},"requestState":"s\u00e9"}}`)
		testkit.Says(t, c.Retry(again, q.Decline()).Request.Body, `"version":"1"}},"inputResponses":{"which":{"action":"decline"}},"requestState"`)
		testkit.Says(t, c.Call("ping", nil).Request.Body, `clientCapabilities":{}`)
	})
}
