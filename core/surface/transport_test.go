package surface

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/mcp/rpc"
)

func demoEndpoint(t testing.TB) rpc.Endpoint { return newFixture(t).Endpoint }

func meta(version string) string {
	return `"_meta":{"io.modelcontextprotocol/protocolVersion":"` + version + `","io.modelcontextprotocol/clientCapabilities":{}}`
}

func request(method, params string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"` + method + `","params":{` + params + `}}`
}

const (
	modernHeader    = "Mcp-Protocol-Version: 2026-07-28"
	legacyHeader    = "Mcp-Protocol-Version: 2025-11-25"
	callHeaders     = modernHeader + "; Mcp-Method: tools/call; Mcp-Name: resumen_del_turno"
	summary         = `"name":"resumen_del_turno"`
	readHeaders     = modernHeader + "; Mcp-Method: resources/read; Mcp-Name: tizon://carta"
	completeStation = `"ref":{"type":"ref/prompt","name":"repaso_de_estacion"},"argument":{"name":"estacion","value":"pa"}`
	ping            = `{"jsonrpc":"2.0","id":1,"method":"ping"}`
)

var (
	modern     = meta("2026-07-28")
	modernCall = request("tools/call", modern+","+summary)
)

// Each request goes to our dispatcher and to mcp-go's own HTTP transport. Their
// verdicts must agree, unless the case gives both: those are all the intended
// differences. Errors are compared by status, code and id, since ours are Spanish.
var transportCases = []struct{ name, headers, body, ours, theirs string }{
	{name: "handshake", body: request("initialize", `"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}`)},
	{name: "handshake under an unknown header", headers: "Mcp-Protocol-Version: 1900-01-01", body: request("initialize", `"protocolVersion":"1900-01-01"`)},
	{name: "legacy list", headers: legacyHeader, body: request("tools/list", "")},
	{name: "legacy call", headers: legacyHeader, body: request("tools/call", summary)},
	{name: "legacy call with a session", headers: "Mcp-Session-Id: x", body: request("tools/call", summary)},
	{name: "legacy unknown method", body: request("cocinar", "")},
	{name: "legacy unknown tool", body: request("tools/call", `"name":"sql"`)},
	{name: "legacy discover", body: request("server/discover", "")},
	{name: "legacy listen", body: request("subscriptions/listen", "")},
	{name: "legacy version in _meta", body: request("tools/list", meta("2025-11-25"))},
	{name: "notification", body: `{"jsonrpc":"2.0","method":"notifications/initialized"}`},
	{name: "empty response", body: `{"jsonrpc":"2.0","id":1,"result":{}}`},
	{name: "charset", headers: "Content-Type: application/json;charset=utf-8", body: ping},
	{name: "string id", body: `{"jsonrpc":"2.0","id":"a","method":"ping"}`},
	{name: "wrong jsonrpc", body: `{"jsonrpc":"1.0","id":1,"method":"ping"}`},
	{name: "params of the wrong type", body: `{"jsonrpc":"2.0","id":1,"method":"tools/list","params":7}`},
	{name: "a member in another case", body: request("tools/call", summary+`,"Name":"pedidos_activos"`)},
	{name: "discover", headers: modernHeader + "; Mcp-Method: server/discover", body: request("server/discover", modern)},
	{name: "list", headers: modernHeader + "; Mcp-Method: tools/list", body: request("tools/list", modern)},
	{name: "call", headers: callHeaders, body: modernCall},
	{name: "name in Base64", headers: callHeaders + "; Mcp-Name: =?base64?cmVzdW1lbl9kZWxfdHVybm8=?=", body: modernCall},
	{name: "listen", headers: modernHeader + "; Mcp-Method: subscriptions/listen", body: request("subscriptions/listen", modern+`,"notifications":{}`)},
	{name: "modern notification", headers: modernHeader, body: `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{` + modern + `}}`},
	{name: "unknown method", headers: modernHeader + "; Mcp-Method: cocinar", body: request("cocinar", modern)},
	{name: "removed method", headers: modernHeader + "; Mcp-Method: ping", body: request("ping", modern)},
	{name: "unknown tool", headers: callHeaders + "; Mcp-Name: sql", body: request("tools/call", modern+`,"name":"sql"`)},
	{name: "no headers", body: modernCall},
	{name: "no _meta", headers: callHeaders, body: request("tools/call", summary)},
	{name: "no capabilities", headers: callHeaders, body: request("tools/call", summary+`,"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28"}`)},
	{name: "versions disagree", headers: callHeaders + "; " + legacyHeader, body: modernCall},
	{name: "future version", headers: callHeaders + "; Mcp-Protocol-Version: 2099-01-01", body: request("tools/call", meta("2099-01-01")+","+summary)},
	{name: "past version", headers: "Mcp-Protocol-Version: 1900-01-01", body: request("tools/call", meta("1900-01-01")+","+summary)},
	{name: "no Mcp-Method", headers: modernHeader, body: modernCall},
	{name: "wrong Mcp-Method", headers: callHeaders + "; Mcp-Method: tools/list", body: modernCall},
	{name: "no Mcp-Name", headers: modernHeader + "; Mcp-Method: tools/call", body: modernCall},
	{name: "wrong Mcp-Name", headers: callHeaders + "; Mcp-Name: avanzar_pedido", body: modernCall},
	{name: "not JSON, in a version with null ids", headers: "Mcp-Protocol-Version: 2025-06-18", body: `{"jsonrpc":`},
	{name: "legacy resources", body: request("resources/list", "")},
	{name: "legacy read", body: request("resources/read", `"uri":"tizon://comandas/104"`)},
	{name: "legacy unknown resource", body: request("resources/read", `"uri":"tizon://menu"`)},
	{name: "legacy unknown folio", body: request("resources/read", `"uri":"tizon://comandas/999"`)},
	{name: "templates", headers: modernHeader + "; Mcp-Method: resources/templates/list", body: request("resources/templates/list", modern)},
	{name: "read", headers: readHeaders, body: request("resources/read", modern+`,"uri":"tizon://carta"`)},
	{name: "read under another Mcp-Name", headers: readHeaders, body: request("resources/read", modern+`,"uri":"tizon://tablero"`)},
	{name: "unknown resource", headers: readHeaders + "; Mcp-Name: tizon://menu", body: request("resources/read", modern+`,"uri":"tizon://menu"`)},
	{name: "removed subscribe", headers: modernHeader + "; Mcp-Method: resources/subscribe", body: request("resources/subscribe", modern+`,"uri":"tizon://carta"`)},
	{name: "prompt", headers: modernHeader + "; Mcp-Method: prompts/get; Mcp-Name: cierre_de_turno", body: request("prompts/get", modern+`,"name":"cierre_de_turno"`)},
	{name: "prompt without Mcp-Name", headers: modernHeader + "; Mcp-Method: prompts/get", body: request("prompts/get", modern+`,"name":"cierre_de_turno"`)},
	{name: "unknown prompt", body: request("prompts/get", `"name":"sql"`)},
	{name: "prompt argument of the wrong type", body: request("prompts/get", `"name":"repaso_de_estacion","arguments":{"estacion":7}`)},
	{name: "completion", headers: modernHeader + "; Mcp-Method: completion/complete", body: request("completion/complete", modern+","+completeStation)},
	{name: "listen with a filter of the wrong type", headers: modernHeader + "; Mcp-Method: subscriptions/listen", body: request("subscriptions/listen", modern+`,"notifications":{"resourceSubscriptions":"tizon://carta"}`)},
	{name: "input_required", headers: callHeaders + "; Mcp-Name: marcar_disponibilidad", body: request("tools/call",
		strings.Replace(modern, "{}", `{"elicitation":{}}`, 1)+`,"name":"marcar_disponibilidad","arguments":{"platillo":"tacos","disponible":false}`)},

	// Every refusal is JSON-RPC, with the request's id where it has one.
	{"not application/json", "Content-Type: text/plain", ping, "415 error -32600 for 1", "400 text"},
	{"unknown legacy version", "Mcp-Protocol-Version: 1900-01-01", ping, "400 error -32022 for 1", "400 text"},
	{"no method", "", `{"jsonrpc":"2.0","id":3}`, "400 error -32600 for 3", "202 "},
	{"a number for a method", "", `{"jsonrpc":"2.0","id":3,"method":5}`, "400 error -32600 for 3", "400 error -32700 for null"},
	{"not an object", "", `42`, "400 error -32600 for nobody", "400 error -32700 for null"},
	{"an object for an id", "", `{"jsonrpc":"2.0","id":{},"method":"ping"}`, "400 error -32600 for nobody", "200 error -32600 for null"},
	// Since 2025-11-25 the schemas allow no null id, so an error that answers no request has none.
	{"null id", "", `{"jsonrpc":"2.0","id":null,"method":"ping"}`, "400 error -32600 for nobody", "400 error -32600 for null"},
	{"not JSON", legacyHeader, `{"jsonrpc":`, "400 error -32700 for nobody", "400 error -32700 for null"},
	{"modern notification without _meta", modernHeader, `{"jsonrpc":"2.0","method":"notifications/cancelled"}`, "400 error -32602 for nobody", "400 error -32602 for null"},
	// We never send a request, so a response is dropped, as it is on stdio.
	{"a response", "", `{"jsonrpc":"2.0","id":1,"result":{"a":1}}`, "202 ", "400 text"},
	// We never issue a cursor.
	{"a cursor", "", request("tools/list", `"cursor":"enp6"`), "200 error -32602 for 1", `200 {"jsonrpc":"2.0","id":1,"result":{"tools":[]}}`},
	// Without a session, nothing could be delivered.
	{"legacy subscribe", "", request("resources/subscribe", `"uri":"tizon://carta"`), "200 error -32601 for 1", `200 {"jsonrpc":"2.0","id":1,"result":{}}`},
	// Version 2025-03-26 has batches.
	{"a batch", "", "[" + ping + "]", `200 [{"jsonrpc":"2.0","id":1,"result":{}}]`, "400 error -32700 for null"},
	// Windows tools write a byte order mark.
	{"a BOM", "", "\uFEFF" + ping, `200 {"jsonrpc":"2.0","id":1,"result":{}}`, "400 error -32700 for null"},
	// Size and depth are bounded.
	{"too large", "", request("ping", `"a":"`+strings.Repeat("x", rpc.MaxMessageBytes)+`"`), "413 error -32600 for 1", `200 {"jsonrpc":"2.0","id":1,"result":{}}`},
	{"too deep", "", request("ping", `"a":`+strings.Repeat("[", 70)+strings.Repeat("]", 70)), "400 error -32600 for 1", `200 {"jsonrpc":"2.0","id":1,"result":{}}`},
}

func TestTheDispatcherAgreesWithMCPGosTransport(t *testing.T) {
	e := demoEndpoint(t)
	adapted := newServer(spanish)
	rpc.New(adapted) // both sides get the same server, with what rpc adds to it
	transport := server.NewStreamableHTTPServer(adapted, server.WithStateLess(true), server.WithStreamableHTTPLogger(e.Log))
	for _, c := range transportCases {
		post := func() *http.Request {
			r := httptest.NewRequestWithContext(e.Context(t.Context()), http.MethodPost, "/api/mcp", strings.NewReader(c.body))
			for header := range strings.SplitSeq("Content-Type: application/json; "+c.headers, "; ") {
				if name, value, ok := strings.Cut(header, ": "); ok {
					r.Header.Set(name, value)
				}
			}
			return r
		}
		ours, theirs := httptest.NewRecorder(), httptest.NewRecorder()
		reply := e.Handle(t.Context(), rpc.HTTPRequest(post(), []byte(c.body)))
		reply.WriteHTTP(ours)
		if reply.Stream != nil {
			rpc.WriteEvent(ours, reply.Stream.End())
		}
		transport.ServeHTTP(theirs, post())

		got, reference := verdict(ours), verdict(theirs)
		if c.ours == "" && got != reference || c.ours != "" && (got != c.ours || reference != c.theirs) {
			t.Errorf("%s:\n  ours %.300s\ntheirs %.300s", c.name, got, reference)
		}
	}
}

// mcp-go refuses this header, which some clients send with every POST after a stream has broken.
func TestLastEventIDIsIgnored(t *testing.T) {
	r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/api/mcp", nil)
	for header := range strings.SplitSeq("Content-Type: application/json; Last-Event-ID: 4; "+callHeaders, "; ") {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Set(name, value)
	}
	if reply := demoEndpoint(t).Handle(t.Context(), rpc.HTTPRequest(r, []byte(modernCall))); reply.Status != http.StatusOK || !strings.Contains(string(reply.Message), "Entregadas: 9") {
		t.Errorf("%d %s", reply.Status, reply.Message)
	}
}

func TestTheAppsExtensionIsDeclaredOnlyWithTheApp(t *testing.T) {
	for _, noApp := range []bool{false, true} {
		e := Endpoint(newFixture(t).Kitchen, Variant{NoApp: noApp}, slog.Default())
		for _, message := range []string{request("server/discover", modern), request("initialize", `"protocolVersion":"2025-11-25"`)} {
			reply := string(e.Handle(t.Context(), rpc.Request{Message: []byte(message)}).Message)
			if strings.Contains(reply, `"extensions":{"io.modelcontextprotocol/ui":{"mimeTypes":["text/html;profile=mcp-app"]}}`) == noApp {
				t.Errorf("with NoApp %t: %s", noApp, reply)
			}
		}
	}
}

func verdict(w *httptest.ResponseRecorder) string {
	var reply struct {
		ID    json.RawMessage
		Error *struct{ Code int }
	}
	switch {
	case strings.HasPrefix(w.Header().Get("Content-Type"), "text/plain"):
		return fmt.Sprint(w.Code, " text")
	case json.Unmarshal(w.Body.Bytes(), &reply) == nil && reply.Error != nil:
		return fmt.Sprintf("%d error %d for %s", w.Code, reply.Error.Code, cmp.Or(string(reply.ID), "nobody"))
	}
	return fmt.Sprint(w.Code, " ", strings.TrimSpace(w.Body.String()))
}
