package frames

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"net/url"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

func noPause() {}

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// fixtureRequests are what the fixtures of version 1 hold, for ever.
var fixtureRequests = []Request{
	{"POST", MCPPath, Headers{{"Content-Type", "application/json"}, {"MCP-Protocol-Version", "2025-11-25"}},
		`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"avanzar_pedido","arguments":{"folio":104}}}`},
	{"PUT", "api/carta", nil, "nombre,precio\nPi\xf1a,40\n"},
}

func pack(plain string) string {
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, _ = w.Write([]byte(plain))
	_ = w.Close()
	return "repetir=1." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func TestALinkOfVersion1StillOpens(t *testing.T) {
	got, err := requestsIn(strings.TrimSpace(fixture(t, "link-v1.txt")))
	if err != nil || !reflect.DeepEqual(got, fixtureRequests) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestALogOfVersion1StillImportsAndIsWrittenTheSame(t *testing.T) {
	file := fixture(t, "log-v1.jsonl")
	got, err := Import("\uFEFF"+strings.ReplaceAll(file, "\n", "\r\n\r\n"), noPause)
	if err != nil || len(got) != 2 {
		t.Fatalf("got %d exchanges, %v", len(got), err)
	}
	if !reflect.DeepEqual([]Request{got[0].Request, got[1].Request}, fixtureRequests) ||
		got[0].Client != "claude-code" || !got[0].Imported || got[0].Response.Status != 200 || got[1].Failure == "" {
		t.Errorf("got %+v and %+v", got[0], got[1])
	}
	if again := Export(got, noPause); again != file {
		t.Errorf("exported again as\n%s", again)
	}
}

// secondRequests are what the fixtures of version 2 hold, for ever.
var secondRequests = []Request{
	{"PATCH", "api/comandas/104", Headers{{"Content-Type", "application/json"}}, `{"mesa":"11"}`},
	{"DELETE", "api/platillos/%E5%AF%BF%E5%8F%B8", nil, ""},
	{"GET", "api/comandas?mesa=Terraza+1.5", nil, ""},
}

func TestVersion2StillOpens(t *testing.T) {
	requests, err := requestsIn(strings.TrimSpace(fixture(t, "link-v2.txt")))
	if err != nil || !reflect.DeepEqual(requests, secondRequests) {
		t.Errorf("got %q, %v", requests, err)
	}
	file := fixture(t, "log-v2.jsonl")
	got, err := Import(file, noPause)
	if err != nil || len(got) != 4 {
		t.Fatalf("got %d exchanges, %v", len(got), err)
	}
	if !reflect.DeepEqual([]Request{got[0].Request, got[1].Request, got[2].Request}, secondRequests) || got[3].Transport != PostMessage {
		t.Errorf("got %+v", got)
	}
	if again := Export(got, noPause); again != file {
		t.Errorf("exported again as\n%s", again)
	}
}

func TestALinkHasTheLowestVersionThatHoldsIt(t *testing.T) {
	for prefix, requests := range map[string][]Request{"repetir=1.": fixtureRequests, "repetir=2.": slices.Concat(secondRequests, fixtureRequests)} {
		if link, err := linkTo(requests); err != nil || !strings.HasPrefix(link, prefix) {
			t.Errorf("got %.20s, %v, want %s", link, err, prefix)
		}
	}
}

func TestCredentialsNeverLeave(t *testing.T) {
	r := Modern.Call(1, "tools/list", nil)
	for _, name := range []string{"Authorization", "cookie", "X-Api-Key", "Mcp-Session-Id", "X-Access-Token"} {
		r.Headers = r.Headers.With(name, "hunter2")
	}
	link, err := linkTo([]Request{r})
	if err != nil {
		t.Fatal(err)
	}
	packed := base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(strings.TrimPrefix(link, "repetir=1.")))
	var unpacked bytes.Buffer
	if _, err := unpacked.ReadFrom(flate.NewReader(packed)); err != nil {
		t.Fatal(err)
	}
	exported := Export([]*Exchange{{Request: r, Response: Response{Headers: r.Headers}, Started: time.Now()}}, noPause)
	for _, out := range []string{unpacked.String(), exported, strings.Replace(Curl(r, "http://k.test/api/mcp", true), "Mcp-Session-Id: hunter2", "", 1)} {
		if strings.Contains(out, "hunter2") || !strings.Contains(out, "Mcp-Method") {
			t.Errorf("got %s", out)
		}
	}
}

func TestABadLinkIsRefusedWhole(t *testing.T) {
	good := `{"method":"POST","path":"api/mcp"}`
	link := strings.TrimSpace(fixture(t, "link-v1.txt"))
	for fragment, cause := range map[string]string{
		"repetir=":         "dañado",
		link[:len(link)-9]: "incompleto",
		"repetir=3.abc":    "versión 3",
		pack(`{}`):         "dañado",
		pack(`[` + good + `,{"method":"TRACE","path":"api/mcp"}]`):          "llamada 2",
		pack(`[{"method":"POST","path":"https://k.test/api/mcp"}]`):         "ruta",
		pack(`[{"method":"POST","path":"api/%2E%2e/tab/reiniciar"}]`):       "ruta",
		pack(`[{"method":"POST","path":"api/../tab/reiniciar"}]`):           "ruta",
		pack(`[{"method":"POST","path":"api/mcp","headers":["@file: x"]}]`): "cabecera",
		pack(`[` + strings.Repeat(good+",", maxExchanges) + good + `]`):     "500 llamadas",
		pack(`[{"body":"` + strings.Repeat("a", 4*maxLinkBytes) + `"}]`):    "512 KiB",
	} {
		if got, err := requestsIn(fragment); got != nil || err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %d requests and %v", cause, len(got), err)
		}
	}
	if _, err := linkTo(slices.Repeat([]Request{{Method: "PUT", Path: "api/carta", Body: strings.Repeat("\x01", 50<<10)}}, 2)); err == nil {
		t.Error("a link was made that could not be opened")
	}
}

func TestABadLogIsRefusedWholeAndByLine(t *testing.T) {
	file := fixture(t, "log-v1.jsonl")
	for content, cause := range map[string]string{
		"\n":                              "vacío",
		file + "{":                        "Línea 3",
		file + `{"version":3,"at":false}`: "versión 3",
		`{"seq":1,"kind":"ticket_moved","version":1}`:     "Línea 1",
		strings.Replace(file, "api/carta", "//k.test", 1): "Línea 2",
		strings.Repeat(file, maxExchanges/2+1):            "500 intercambios",
	} {
		if got, err := Import(content, noPause); got != nil || err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %d exchanges and %v", cause, len(got), err)
		}
	}
}

func checkStaysInTheKitchen(t *testing.T, r Request) {
	t.Helper()
	route, _, _ := strings.Cut(r.Path, "?")
	route, _ = url.PathUnescape(route)
	if !strings.HasPrefix(r.Path, "api/") || strings.Contains(route, ".") || strings.ContainsAny(r.Path, "\\#") || r.Headers.Get("Authorization") != "" {
		t.Errorf("accepted %q", r)
	}
}

// FuzzLink takes its input both as a fragment and as the JSON inside one, which
// mutation would seldom reach through the compression.
func FuzzLink(f *testing.F) {
	f.Add(strings.TrimSpace(fixture(f, "link-v1.txt")))
	f.Add(`[{"method":"POST","path":"api/mcp","headers":["A: b","Authorization: c"],"body":"{}","body_base64":"/w=="}]`)
	f.Fuzz(func(t *testing.T, input string) {
		for _, fragment := range []string{input, pack(input)} {
			requests, err := requestsIn(fragment)
			if err != nil {
				continue
			}
			for _, r := range requests {
				checkStaysInTheKitchen(t, r)
			}
			link, err := linkTo(requests)
			if err != nil {
				continue // escapes can push it past the limit
			}
			again, err := requestsIn(link)
			if err != nil || !slices.EqualFunc(again, requests, sameRequest) {
				t.Errorf("%q came back as %q, %v", requests, again, err)
			}
		}
	})
}

func sameRequest(a, b Request) bool {
	return a.Method == b.Method && a.Path == b.Path && a.Body == b.Body && slices.Equal(a.Headers, b.Headers)
}

func FuzzImport(f *testing.F) {
	f.Add(fixture(f, "log-v1.jsonl"))
	f.Fuzz(func(t *testing.T, file string) {
		exchanges, err := Import(file, noPause)
		if err != nil {
			return
		}
		var log Log
		for _, e := range exchanges {
			log.Add(e)
			checkStaysInTheKitchen(t, e.Resendable())
			for _, line := range Outline(e.Response.Frame()) {
				if line.Value == "" {
					t.Errorf("an empty line in the outline of %q", e.Response.Body)
				}
			}
		}
		exported := Export(exchanges, noPause)
		if again, err := Import(exported, noPause); err != nil || Export(again, noPause) != exported {
			t.Errorf("%s did not come back the same: %v", exported, err)
		}
	})
}

func linkTo(requests []Request) (string, error) {
	linked := make([]Linked, len(requests))
	for i, r := range requests {
		linked[i].Request = r
	}
	return EncodeLink(linked)
}

func requestsIn(fragment string) (requests []Request, err error) {
	linked, err := DecodeLink(fragment)
	for _, l := range linked {
		requests = append(requests, l.Request)
	}
	return requests, err
}
