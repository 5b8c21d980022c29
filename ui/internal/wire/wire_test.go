package wire

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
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
		e := &Exchange{Stdio: true, Request: Request{Method: "POST", Path: MCPPath, Body: sent.Body}}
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
	if log.CutAfter(0); len(log.Exchanges) != 0 || log.bytes != 0 || log.Dropped != 0 {
		t.Errorf("emptied, it is %+v", log)
	}
}

func TestAnEffectIsTheCallsOwnRecord(t *testing.T) {
	const journal = `{"kind":"ticket_moved","data":{"folio":104,"to":"ready"}}
{"kind":"ticket_moved","data":{"folio":1040,"to":"delivered"}}
{"kind":"availability_set","data":{"dish":"taco","available":false}}
{"kind":"ticket_cancelled","data":{"folio":7}}
`
	tool := func(name, answer string) *Exchange {
		return &Exchange{Request: Modern.Call(1, "tools/call", ToolParams(name, nil)),
			Response: Response{Status: 200, Body: `{"result":{"content":[{"text":` + JSON(answer) + `}]}}`}}
	}
	route := func(path, ticket string) *Exchange {
		return &Exchange{Request: Request{Path: path}, Response: Response{Status: 200, Body: ticket}}
	}
	for e, want := range map[*Exchange]Effect{
		tool("avanzar_pedido", `Comanda #104 mesa "#1040"`):        {Folio: 104, From: "preparando", To: "lista"},
		tool("marcar_disponibilidad", "Taco (taco) ahora está"):    {Dish: "taco", From: Available, To: SoldOut},
		tool("marcar_disponibilidad", "Taco (taco-dos) ya estaba"): {},
		route("api/comandas/104/regresar", `{"folio":104}`):        {Folio: 104, From: "entregada", To: "lista"},
		route("api/comandas/7/cancelar", `{"folio":7}`):            {Folio: 7, From: Open, To: "cancelada"},
	} {
		e.Before, e.After = 10, 14
		new(Log).Add(e)
		if got := e.FindEffect(journal); got != want || e.JournalPath() != "api/diario?tras=10&limite=4" {
			t.Errorf("%s: got %+v from %q, want %+v", e.Response.Body, got, e.JournalPath(), want)
		}
	}
}

func TestAFormSendsWhatWasTyped(t *testing.T) {
	tools := ReadTools(json.RawMessage(`{"tools":[{"name":"t","inputSchema":{"required":["z"],"properties":{
		"a":{"type":"string"},"b":{"type":"boolean"},"n":{"type":"integer"},"odd":{"type":["a","b"]},"z":{"type":"integer"}}}}]}`))
	got := JSON(tools[0].Read(map[string]string{"a": "104", "b": "false", "n": " ", "odd": "[1]", "z": "#104"}))
	if want := `{"z":"#104","a":"104","b":false,"odd":[1]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnOutlineIsStillTheSameJSON(t *testing.T) {
	long := JSON(strings.Repeat("x", 80))
	for _, frame := range []string{
		`1`, `[]`, `{ }`, `[[` + long + `]]`, `[{}]`, `[{"a":` + long + `}]`, `{"id":12345678901234567890,"result":{"a":[{"b":` + long + `}],"c":[1,` + long + `]}}`,
		strings.Repeat(`{"a":`, 50) + long + strings.Repeat("}", 50),
	} {
		var joined strings.Builder
		for _, line := range Outline(frame) {
			if line.Name != "" {
				joined.WriteString(line.Name + ":")
			}
			if joined.WriteString(line.Value); line.Comma {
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

func TestTrafficLeavesOutThePagesOwnCalls(t *testing.T) {
	got, err := DecodeTraffic(`{"epoca":"e","ultimo":9,"perdidos":2,"intercambios":[
		{"sonda":"me"},{"transporte":"stdio","cliente":"claude-code","version_despues":5}]}`, "me", noPause)
	if err != nil || got.Last != 9 || got.Lost != 2 || len(got.Exchanges) != 1 {
		t.Fatalf("got %+v, %v", got, err)
	}
	if e := got.Exchanges[0]; !e.Stdio || e.Client != "claude-code" || e.After != 5 {
		t.Errorf("got %+v", e)
	}
}

func TestANamelessClientGoesByItsUserAgentsFirstToken(t *testing.T) {
	const agent = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36"
	for client, want := range map[string]string{agent: "Mozilla/5.0", "Claude Code": "Claude Code", "": "?"} {
		body := `{"epoca":"a","intercambios":[{"cliente":"` + client + `","cabeceras_peticion":{"User-Agent":"` + agent + `"}}]}`
		traffic, err := DecodeTraffic(body, "probe", func() {})
		if err != nil {
			t.Fatal(err)
		}
		if got := traffic.Exchanges[0].Client; got != want {
			t.Errorf("%q is labelled %q, want %q", client, got, want)
		}
	}
}
