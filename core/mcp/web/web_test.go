package web_test

import (
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// newLibrary returns the router of a server that lends books.
func newLibrary(options web.Options) *web.Router {
	endpoint := rpc.New(server.NewMCPServer("library", "1"))
	return web.NewRouter(options, []web.Route{
		web.MCP(func(lang.Language) rpc.Endpoint { return endpoint }, nil),
		web.Health(nil),
		{Pattern: "GET /api/books/{id}", Role: protocol.Reader, Serve: getBook},
		{Pattern: "PUT /api/books/{id}", BodyLimit: 1 << 10, Serve: putBook},
		{Pattern: "POST /suggestions/", Public: true, Serve: putBook},
	})
}

func getBook(w http.ResponseWriter, r *http.Request) error {
	switch id := r.PathValue("id"); id {
	case "lent":
		return teach.Refuse("prestado", "Está prestado.", "It is on loan.")
	case "broken":
		return errors.New("db.internal is down")
	case "cursed":
		panic("db.internal exploded")
	default:
		return web.WriteJSON(w, http.StatusOK, id)
	}
}

func putBook(w http.ResponseWriter, r *http.Request) error {
	var book struct {
		Price float64 `json:"price"`
	}
	if err := web.ReadJSON(r, &book, `{"price":9.5}`); err != nil {
		return err
	}
	return web.WriteJSON(w, http.StatusOK, book)
}

func newRequest(line, body string) *http.Request {
	method, target, _ := strings.Cut(line, " ")
	r := httptest.NewRequest(method, "http://localhost"+target, strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Accept-Language", "es") // which no route here may heed
	return r
}

func want(t *testing.T, h http.Handler, line, body string, status int, phrases ...string) *httptest.ResponseRecorder {
	t.Helper()
	w := httptest.NewRecorder()
	h.ServeHTTP(w, newRequest(line, body))
	if w.Code != status {
		t.Errorf("%s answered %d, want %d: %s", line, w.Code, status, w.Body)
	}
	testkit.Says(t, w.Body.String(), phrases...)
	return w
}

func TestAPathIsMatchedOrRefusedAndNeverRedirected(t *testing.T) {
	library := newLibrary(web.Options{})
	want(t, library, "GET /api/books/emma", "", 200, `"emma"`)
	want(t, library, "GET /api/books/emma/", "", 200, `"emma"`)
	want(t, library, "GET /api/books/either%2For", "", 200, `"either/or"`)
	want(t, library, "HEAD /salud", "", 200)
	for _, path := range []string{"/api/books", "/api/books/", "//api/books/emma", "/api/x/../books/emma", "/api%2Fbooks/emma", "/api/books/emma/2"} {
		want(t, library, "GET "+path, "", 404, "ruta_desconocida", "GET /api/books/{id}")
	}
	refused := want(t, library, "DELETE /api/books/emma/", "", 405, "GET /api/books/{id} or PUT /api/books/{id}")
	if allow := refused.Header().Get("Allow"); allow != "GET, PUT" {
		t.Errorf("Allow is %q", allow)
	}
}

func TestARouteThatNamesNoRoleIsTheOwners(t *testing.T) {
	library := newLibrary(web.Options{})
	for line, role := range map[string]protocol.Role{
		"PUT /api/books/emma": protocol.Owner, "PUT /api/books/either%2For": protocol.Owner, "GET /api/books/emma": protocol.Reader,
		"GET /salud": protocol.Anyone, "GET /api/nothing": protocol.Reader, "GET /index.html": protocol.Anyone,
	} {
		if got := library.Match(newRequest(line, "")).Role; got != role {
			t.Errorf("%s needs %q, want %q", line, got, role)
		}
	}
	if roots, posts := library.Roots(), library.PublicPosts(); !slices.Equal(roots, []string{"api", "salud", "suggestions"}) || !slices.Equal(posts, []string{"/suggestions/"}) {
		t.Errorf("the roots are %q, and the public posts %q", roots, posts)
	}
}

func TestABodyIsHeldToItsRoutesLimitAndFields(t *testing.T) {
	library, atLimit := newLibrary(web.Options{}), `{"price":2}`+strings.Repeat(" ", 1013)
	want(t, library, "PUT /api/books/emma", atLimit, 200, `{"price":2}`)
	want(t, library, "PUT /api/books/emma", atLimit+" ", 413, "over the limit of 1 KiB")
	want(t, library, "POST /suggestions/", atLimit+" ", 200)
	want(t, library, "PUT /api/books/emma", `{"prize":2}`, 400, `There is no field \"prize\". Example: `)
	want(t, library, "PUT /api/books/emma", `{"price":"2"}`, 400, "The field price must be a number")
}

func TestAFailureIsLoggedAndNotShown(t *testing.T) {
	var log strings.Builder
	library := newLibrary(web.Options{Log: slog.New(slog.NewTextHandler(&log, nil))})
	shown := want(t, library, "GET /api/books/broken", "", 503, "not available").Body.String() +
		want(t, library, "GET /api/books/cursed", "", 500, "internal failure").Body.String()
	if strings.Contains(shown, "db.internal") || strings.Count(log.String(), "db.internal") != 2 {
		t.Errorf("replies: %s\nlog: %s", shown, &log)
	}
}

func TestIdiomaChoosesTheLanguageAgainstEitherDefault(t *testing.T) {
	for _, c := range []struct {
		line, body string
		status     int
		words      lang.Text
	}{
		{"GET /api/books/lent", "", 422, lang.T("Está prestado.", "It is on loan.")},
		{"GET /api/nothing", "", 404, lang.T("No existe esa ruta", "There is no such route")},
		{"GET /api/books/cursed", "", 500, lang.T("fallo interno", "internal failure")},
		{"PUT /api/books/emma", "{", 400, lang.T("está incompleto", "is incomplete")},
		{"POST /api/mcp", "{", 400, lang.T("no es JSON válido", "is not valid JSON")},
		{"POST /api/mcp", testkit.ToolCall("burn", "{}"), 200, lang.T("No existe la herramienta", "There is no tool")},
		{"POST /api/mcp", strings.Repeat(" ", protocol.MaxMessageBytes+1), 413, lang.T("pasa del límite", "over the limit")},
	} {
		for _, otherwise := range []lang.Language{lang.Spanish, lang.English} {
			library := newLibrary(web.Options{Language: otherwise})
			want(t, library, c.line, c.body, c.status, c.words.In(otherwise))
			want(t, library, c.line+"?idioma=es", c.body, c.status, c.words.ES)
			want(t, library, c.line+"?a=b&idioma=EN-gb", c.body, c.status, c.words.EN)
		}
	}
}

func TestAnUnknownLanguageIsRefusedBeforeTheHandlerRuns(t *testing.T) {
	library := newLibrary(web.Options{})
	for _, query := range []string{"idioma=fr", "idioma=", "idioma=english", "idioma=fr&idioma=en"} {
		want(t, library, "GET /api/books/cursed?"+query, "", 400, "dato_invalido", "There is no language", "?idioma=en", "?idioma=es")
	}
}

func TestBrowserLanguageIsTheFirstThatIsSpoken(t *testing.T) {
	for header, tag := range map[string]string{"es-MX,en;q=0.5": "es", "fr, en-GB;q=0.8, es;q=0.5": "en", "en;q=0, es": "es", "fr": "", "*": "", "": ""} {
		language, ok := web.BrowserLanguage(&http.Request{Header: http.Header{"Accept-Language": {header}}})
		if ok != (tag != "") || ok && language.String() != tag {
			t.Errorf("%q gives %v, %v", header, language, ok)
		}
	}
}
