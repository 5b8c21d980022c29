package api_test

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// spanishWords are in nearly every Spanish sentence, and in no name that English ones repeat.
var spanishWords = regexp.MustCompile(`(?i)\b(el|la|los|las|un|una|es|que|debe|hay|falta|existe)\s|[¿ó]`)

func wantEnglish(t *testing.T, what, english, spanish string) {
	t.Helper()
	if english == "" || english == spanish || spanishWords.MatchString(english) || strings.Contains(english+spanish, "%!") {
		t.Errorf("%s says %q in English, and %q in Spanish", what, english, spanish)
	}
}

func inEnglish(request string) string {
	if strings.Contains(request, "?") {
		return request + "&idioma=en"
	}
	return request + "?idioma=en"
}

func TestAProblemChangesOnlyItsDetailInEnglish(t *testing.T) {
	f := newKept(t)
	reader := f.key("Pantalla", protocol.Reader)
	for _, c := range []struct{ request, body, secret string }{
		{"GET /api/comandas", ``, ownerToken},
		{"GET /api/comandas/x", ``, ownerToken},
		{"GET /api/comandas/9", ``, ownerToken},
		{"POST /api/comandas", `{"mesa":"7","lineas":[{"platillo":"arrachera"}]}`, ownerToken},
		{"POST /api/comandas", `{"mesa":"7","lineas":[{"platillo":"arachera","cantidad":1}]}`, ownerToken},
		{"POST /api/comandas/100/regresar", `{"desde":"lista"}`, ownerToken},
		{"POST /api/comandas/104/lineas/x/anular", ``, ownerToken},
		{"GET /api/turnos/pronto", ``, ownerToken},
		{"PUT /api/carta", "price\n25\n", ownerToken},
		{"PUT /api/carta?reemplazar=maybe", ``, ownerToken},
		{"PUT /api/carta?conservar=a&no_conservar=a", ``, ownerToken},
		{"POST /api/platillos", `{"nombre":"Soup","precio":"-3"}`, ownerToken},
		{"PATCH /api/platillos/arrachera", `{"id":"other"}`, ownerToken},
		{"DELETE /api/platillos/zzz", ``, ownerToken},
		{"PUT /api/categorias", `{}`, ownerToken},
		{"PUT /api/ajustes", `{"zona":"CDMX"}`, ownerToken},
		{"GET /api/diario?tras=x", ``, ownerToken},
		{"PUT /api/diario?parcial=yes", ``, ownerToken},
		{"PUT /api/diario", strings.Repeat(" ", wire.MaxRestoreBytes+1), ownerToken},
		{"POST /api/llaves", `{"nombre":"Desk","rol":"boss"}`, ownerToken},
		{"POST /api/llaves", `{"rol":"lectura"}`, ownerToken},
		{"DELETE /api/llaves/none", ``, ownerToken},
		{"POST /api/emparejar", `{"codigo":"tzl_x"}`, ""},
		{"GET /api/llaves", ``, reader.Secret},
		{"GET /api/tablero", ``, ""},
	} {
		es := decode[protocol.Problem](f.do(c.request, c.body, bearer(c.secret), "Accept-Language: en"))
		en := decode[protocol.Problem](f.do(inEnglish(c.request), c.body, bearer(c.secret)))
		wantEnglish(t, c.request, en.Detail, es.Detail)
		if es.Code == "" || en.Code != es.Code || en.Status != es.Status {
			t.Errorf("%s is %d %q in Spanish, and %d %q in English", c.request, es.Status, es.Code, en.Status, en.Code)
		}
	}
}

func TestAMenusReportIsInTheRequestsLanguage(t *testing.T) {
	const file = "name,price\nTaco,25\nTaco,25\nFish,market\n,30\n"
	f := newDemo(t)
	es := decode[wire.MenuReport](f.do("POST /api/carta/previa", file).is(200))
	en := decode[wire.MenuReport](f.do("POST /api/carta/previa?idioma=en", file).is(200))
	for name, notes := range map[string][2][]wire.RowNote{"omitidas": {en.Skipped, es.Skipped}, "fusionadas": {en.Merged, es.Merged}, "avisos": {en.Warnings, es.Warnings}} {
		if len(notes[0]) == 0 || len(notes[0]) != len(notes[1]) {
			t.Fatalf("%s are %v", name, notes)
		}
		for i := range notes[0] {
			wantEnglish(t, name, notes[0][i].Reason, notes[1][i].Reason)
		}
	}
	wantEnglish(t, "origen", en.Source, es.Source)
	f.do("PUT /api/carta?version_carta="+en.MenuVersion, file).is(200) // a preview in one language holds in the other
}

// A board holds no sentence, so one cache and one ETag serve both languages.
func TestTheBoardIsTheSameInBothLanguages(t *testing.T) {
	en, es := newDemo(t).do("GET /api/tablero?idioma=en", ""), newDemo(t).do("GET /api/tablero", "")
	en.is(200, es.Body.String()).has("ETag", es.Header().Get("ETag"))
}

func TestTheReasonsThatAShiftCountsTogetherAreNamedInTheRequestsLanguage(t *testing.T) {
	f := newDemo(t)
	f.do("POST /api/comandas", `{"mesa":7,"lineas":[{"platillo":"arrachera","cantidad":50}]}`).is(201)
	for i := range 45 {
		f.do("POST /api/comandas/108/lineas/1/anular", fmt.Sprintf(`{"motivo":"r%d","cantidad":1}`, i)).is(200)
	}
	for _, accept := range []string{"Accept: application/json", "Accept: text/csv"} {
		f.do("GET /api/turnos/hoy?detalle=anulaciones&idioma=en", "", accept).is(200, "(other reasons)")
		f.do("GET /api/turnos?hasta=hoy&detalle=anulaciones&idioma=en", "", accept).is(200, "(other reasons)")
		f.do("GET /api/turnos/hoy?detalle=anulaciones", "", accept).is(200, "(otros motivos)")
	}
	f.do("POST /api/mcp?idioma=en", `{"jsonrpc":"2.0","id":1,"method":"resources/read","params":{"uri":"`+wire.ShiftURIPrefix+`hoy"}}`, jsonType).is(200, "(other reasons)")
}

func TestMCPIsAnsweredInEachRequestsLanguage(t *testing.T) {
	call := testkit.ToolCall("resumen_del_turno", "{}")
	for _, otherwise := range []lang.Language{lang.Spanish, lang.English} {
		f := newFixture(t, journal.NewMemory(), api.Options{Demo: true, Language: &otherwise})
		f.do("POST /api/mcp?idioma=en", call, jsonType).is(200, "Delivered: 9")
		f.do("POST /api/mcp?idioma=es", call, jsonType).is(200, "Entregadas: 9")
		f.do("POST /api/mcp", call, jsonType, "Accept-Language: en, es").is(200, otherwise.T("Entregadas: 9", "Delivered: 9"))
	}
}

func TestAClientGivenAnEnglishAddressConsentsAndIsAnsweredInEnglish(t *testing.T) {
	const address, metadata = resource + "?idioma=en", "/.well-known/oauth-protected-resource/api/mcp?idioma=en"
	f := newKept(t)
	testkit.Says(t, f.do("POST /api/mcp?idioma=en", "").is(401).Header().Get("WWW-Authenticate"), `"`+issuer+metadata+`"`)
	f.do("GET "+metadata, "").is(200, `"resource":"`+address+`"`)

	asked := asking(f.register(callback), "cocina:leer").with("resource", address)
	f.do("GET /oauth/autorizar?"+asked.String(), "", "Accept-Language: es").is(200, `<html lang="en"`, "Let an assistant use your kitchen?")
	f.consent(asked, "another").is(403, "That is not this kitchen")
	granted := f.tokensFor(f.trading(asked))
	f.do("POST /api/mcp?idioma=en", testkit.ToolCall("resumen_del_turno", "{}"), jsonType, bearer(granted.Access)).is(200, "Delivered: 9")
	f.do("POST /api/mcp?idioma=en", testkit.ToolCall("avanzar_pedido", `{"folio":104}`), jsonType, bearer(granted.Access)).is(403, "can only read")
	f.read(granted.Access).is(200, "Entregadas: 9")
}

func TestTheConsentPageKeepsTheLanguageOfItsAddress(t *testing.T) {
	f := newKept(t)
	asked := asking(f.register(callback), "")
	page := func(request form, browser string) reply {
		return f.do("GET /oauth/autorizar?"+request.String(), "", "Accept-Language: "+browser)
	}
	page(asked, "fr").is(200, `<html lang="es"`)
	page(asked, "fr, en;q=0.8").is(200, `<html lang="en"`)
	page(asked.with("idioma", "es").with("resource", resource+"?idioma=en"), "en").is(200, `<html lang="es"`)
	page(asked.with("idioma", "en"), "es").is(200, `<html lang="en"`, `action="`+issuer+`/oauth/autorizar?idioma=en"`)

	page(asked.with("code_challenge", ""), "en").is(400, "cannot be given", "PKCE is required", url.QueryEscape("PKCE is required"))
	page(asked.with("redirect_uri", "https://other.example/"), "en").is(400, "is not one of those")
	page(asked.with("client_id", documentURL).with("idioma", "en"), "es").is(400, "this kitchen failed to read it", "idioma=en")
}

func TestOAuthRefusesInPlainASCIIInEnglishToo(t *testing.T) {
	f := newKept(t)
	for _, c := range []struct{ path, body, code string }{
		{"token", "", "invalid_request"},
		{"token", "grant_type=password", "unsupported_grant_type"},
		{"token", "grant_type=refresh_token&refresh_token=x", "invalid_grant"},
		{"token", "grant_type=refresh_token&refresh_token=x&resource=https://other.example", "invalid_target"},
		{"revocar", "token=tzk_x", "unsupported_token_type"},
		{"registro", "[", "invalid_client_metadata"},
		{"registro", "{}", "invalid_redirect_uri"},
	} {
		es, en := f.do("POST /oauth/"+c.path, c.body), f.do("POST /oauth/"+c.path+"?idioma=en", c.body)
		en.isOAuthError(c.code)
		wantEnglish(t, c.code, decode[map[string]string](en)["error_description"], decode[map[string]string](es)["error_description"])
	}
}

func TestTooSmallARoleIsChallengedOnEveryRoute(t *testing.T) {
	f := newKept(t)
	f.do("GET /api/diario", "", bearer(f.key("Pantalla", protocol.Reader).Secret)).is(403).has("WWW-Authenticate", `Bearer realm="tizon", error="insufficient_scope"`)
}
