package frames

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

func TestEachEraSendsItsOwnHeadersAndMeta(t *testing.T) {
	params := ToolParams("piña", Object{{"nota", "<b>"}})
	modern, legacy := Modern.Call(1, "tools/call", params), Legacy.Call(1, "tools/call", params)
	if modern.Headers.Get("mcp-name") != "=?base64?cGnDsWE=?=" || !strings.Contains(modern.Body, `"_meta"`) {
		t.Errorf("modern: %q", modern)
	}
	const want = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"piña","arguments":{"nota":"<b>"}}}`
	if legacy.Body != want || legacy.Headers.Get("Mcp-Method") != "" {
		t.Errorf("legacy: %q", legacy)
	}
	for _, sent := range []Request{modern, legacy} {
		e := &Exchange{Transport: Stdio, Request: Request{Method: "POST", Path: MCPPath, Body: sent.Body}}
		new(Log).Add(e)
		if got := e.Resendable(); !reflect.DeepEqual(got, sent) {
			t.Errorf("a stdio frame became %q, want %q", got, sent)
		}
	}
}

func TestAnswer(t *testing.T) {
	stream := Headers{{"content-type", "text/event-stream"}}
	for _, c := range []struct {
		response   Response
		outcome    Outcome
		text, code string
	}{
		{Response{200, nil, `{"result":{"content":[{"text":"a"},{"text":"b"}]}}`}, Succeeded, "a\nb", ""},
		{Response{200, nil, `{"result":{"isError":true,"content":[{"text":"no"}]}}`}, Refused, "no", ""},
		{Response{400, nil, `{"error":{"code":-32020,"message":"mismatch"}}`}, Rejected, "mismatch", "-32020"},
		{Response{401, nil, `{"code":"token_requerido","detail":"falta"}`}, Rejected, "falta", "token_requerido"},
		{Response{502, nil, `<html>`}, Rejected, "HTTP 502", ""},
		{Response{202, nil, ""}, Accepted, "", ""},
		{Response{200, stream, "data: {}\r\n\r\nevent: message\ndata: {\"result\":\ndata: {\"content\":[{\"text\":\"z\"}]}}\n\n"}, Succeeded, "z", ""},
	} {
		if got := c.response.Answer(); got.Outcome != c.outcome || got.Text != c.text || got.Code != c.code {
			t.Errorf("%q: got %+v", c.response.Body, got)
		}
	}
}

func TestTheLogIsBoundedInCountAndInBytes(t *testing.T) {
	var log Log
	for range 2000 {
		log.Add(&Exchange{})
	}
	if n := len(log.Exchanges); n != maxExchanges || log.Dropped != 2000-n || log.Exchanges[n-1].N != 2000 {
		t.Errorf("%d kept, %d dropped", n, log.Dropped)
	}
	for range 40 {
		log.Add(&Exchange{Request: Request{Body: strings.Repeat("ñ", maxBodyBytes)}})
	}
	if n := len(log.Exchanges); n != maxLogBytes/maxBodyBytes || !log.Exchanges[0].Truncated {
		t.Errorf("%d large exchanges were kept", n)
	}
	log.CutAfter(0)
	if len(log.Exchanges) != 0 || log.bytes != 0 || log.Dropped != 0 {
		t.Errorf("emptied, it is %+v", log)
	}
}

func TestAFormSendsWhatWasTyped(t *testing.T) {
	tools := ReadTools(json.RawMessage(`{"tools":[{"name":"t","inputSchema":{"required":["z"],"properties":{
		"a":{"type":"string"},"b":{"type":"boolean"},"n":{"type":"integer"},"odd":{"type":["a","b"]},"z":{"type":"integer"}}}}]}`))
	got := protocol.JSON(tools[0].Read(map[string]string{"a": "104", "b": "false", "n": " ", "odd": "[1]", "z": "#104"}))
	if want := `{"z":"#104","a":"104","b":false,"odd":[1]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnOutlineIsStillTheSameJSON(t *testing.T) {
	long := protocol.JSON(strings.Repeat("x", 80))
	for _, frame := range []string{
		`1`, `[]`, `{ }`, `[[` + long + `]]`, `[{}]`, `[{"a":` + long + `}]`, `{"id":12345678901234567890,"result":{"a":[{"b":` + long + `}],"c":[1,` + long + `]}}`,
		strings.Repeat(`{"a":`, 50) + long + strings.Repeat("}", 50),
	} {
		var joined strings.Builder
		for _, line := range Outline(frame) {
			if line.Name != "" {
				joined.WriteString(line.Name + ":")
			}
			joined.WriteString(line.Value)
			if line.Comma {
				joined.WriteString(",")
			}
		}
		if want := strings.ReplaceAll(frame, " ", ""); joined.String() != want {
			t.Errorf("got %s, want %s", &joined, want)
		}
	}
	if Outline(`{"a":`) != nil {
		t.Error("broken JSON got an outline")
	}
}

func TestTypedHeaders(t *testing.T) {
	if got, err := ParseHeaders("A: b: c\r\n\n Empty:\n"); err != nil || !reflect.DeepEqual(got, Headers{{"A", "b: c"}, {"Empty", ""}}) {
		t.Errorf("got %q, %v", got, err)
	}
	for typed, cause := range map[string]string{"A: b\nno colon": "línea 2", "a b: c": "línea 1", "Origin: x": "Origin"} {
		if _, err := ParseHeaders(typed); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v", typed, err)
		}
	}
}

func TestANamelessClientGoesByItsUserAgentsFirstToken(t *testing.T) {
	const agent = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36"
	for client, want := range map[string]string{agent: "Mozilla/5.0", "Claude Code": "Claude Code", "": "?"} {
		item := protocol.TrafficExchange{Client: client, RequestHeaders: map[string]string{"User-Agent": agent}}
		if got := FromTraffic(item).Client; got != want {
			t.Errorf("%q is labelled %q, want %q", client, got, want)
		}
	}
}

func TestMcpNameRepeatsTheToolPromptOrResource(t *testing.T) {
	for _, c := range []struct{ method, member, value, want string }{
		{"resources/read", "uri", "tizon://comandas/104", "tizon://comandas/104"},
		{"prompts/get", "name", "two words", "two words"},
		{"prompts/get", "name", " padded ", "=?base64?IHBhZGRlZCA=?="},
		{"tools/call", "name", "=?base64?x?=", "=?base64?PT9iYXNlNjQ/eD89?="},
		{"resources/subscribe", "uri", "tizon://carta", ""},
	} {
		if got := Modern.Call(1, c.method, Object{{c.member, c.value}}).Headers.Get("Mcp-Name"); got != c.want {
			t.Errorf("%s %q: got %q, want %q", c.method, c.value, got, c.want)
		}
	}
}

func TestANullableStringStaysAString(t *testing.T) {
	tools := ReadTools(json.RawMessage(`{"tools":[{"name":"t","inputSchema":{"properties":{
		"a":{"type":["string","null"]},"b":{"anyOf":[{"type":"string"},{"type":"null"}]},"c":{"type":["null","integer"]}}}}]}`))
	if got, want := protocol.JSON(tools[0].Read(map[string]string{"a": "104", "b": "true", "c": "7"})), `{"a":"104","b":"true","c":7}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMarkedArgumentsBecomeHeaders(t *testing.T) {
	list := func(properties string) json.RawMessage {
		return json.RawMessage(`{"tools":[{"name":"t","inputSchema":{"properties":{` + properties + `}}}]}`)
	}
	tool := ReadTools(list(`"a":{"type":"string","x-mcp-header":"A"},"b":{"type":"boolean","x-mcp-header":"B"},
		"c":{"properties":{"n":{"type":"integer","x-mcp-header":"N"}}},"d":{"type":["string","null"],"x-mcp-header":"D"},
		"e":{"type":"string","x-mcp-header":"E"},"x-mcp-header":{"default":{"x-mcp-header":1}}`))[0]
	got := tool.ParamHeaders(ToolParams("t", Object{{"a", "piña\n"}, {"b", false}, {"c", Object{{"n", -7}}}, {"d", nil}}))
	if want := "Mcp-Param-A: =?base64?cGnDsWEK?=\nMcp-Param-B: false\nMcp-Param-N: -7"; got.String() != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	for _, invalid := range []string{
		`"a":{"type":"string","x-mcp-header":""}`,
		`"a":{"type":"string","x-mcp-header":"A B"}`,
		`"a":{"type":"number","x-mcp-header":"A"}`,
		`"a":{"type":"string","x-mcp-header":"A"},"b":{"type":"string","x-mcp-header":"a"}`,
		`"a":{"items":{"type":"string","x-mcp-header":"A"}}`,
		`"a":{"anyOf":[{"properties":{"b":{"type":"string","x-mcp-header":"A"}}}]}`,
	} {
		if len(ReadTools(list(invalid))) != 0 || len(InvalidTools(list(invalid))) != 1 {
			t.Errorf("%s was accepted", invalid)
		}
	}
}

func TestAPostedResponseJoinsTheOtherSidesRequest(t *testing.T) {
	var log Log
	now := time.Now()
	fromApp := log.AddMessage("app", `{"id":1,"method":"tools/call","params":{"name":"t"}}`, now)
	fromHost := log.AddMessage("host", `{"id":1,"method":"ping"}`, now)
	note := log.AddMessage("app", `{"method":"ui/notifications/initialized"}`, now)
	answered := log.AddMessage("host", `{"id":1,"result":{"isError":true}}`, now.Add(time.Second))
	if answered != fromApp || fromApp.Answer.Outcome != Refused || fromApp.Millis != 1000 || fromApp.Pending ||
		fromHost.Answer.Outcome != Pending || note.Answer.Outcome != Accepted || len(log.Exchanges) != 3 {
		t.Errorf("got %+v, %+v and %+v", fromApp, fromHost, note)
	}
}

func TestTheLogKeepsAChallengeAndOnlyThePracticeKitchensCredentials(t *testing.T) {
	for path, want := range map[string]string{MCPPath: "", PracticePath(MCPPath): "Bearer secret"} {
		e := &Exchange{
			Request:  Request{Method: "POST", Path: path, Headers: Headers{{"Authorization", "Bearer secret"}}},
			Response: Response{Status: 401, Headers: Headers{{"www-authenticate", `Bearer scope="cocina:leer"`}}},
		}
		new(Log).Add(e)
		if e.Request.Headers.Get("Authorization") != want || e.Response.ChallengeParameter("scope") != "cocina:leer" {
			t.Errorf("of %s it kept %v and %v", path, e.Request.Headers, e.Response.Headers)
		}
	}
}
