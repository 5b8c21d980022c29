package api_test

// These are about who a client is, and where its code goes.

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const publishedDocument = `{"client_id":"` + documentURL + `","client_name":"Publicado","redirect_uris":["` + callback + `"]}`

func TestAnAppsOwnSchemeIsARedirectAndIsNamedToTheOwner(t *testing.T) {
	f := newKept(t)
	for redirect, recipient := range map[string]string{
		"cursor://anysphere.cursor-mcp/oauth/callback": "cursor://anysphere.cursor-mcp",
		"com.example.app:/oauth2redirect":              "com.example.app:",
		"otra://asistente.example/vuelta":              "otra://asistente.example",
	} {
		asked := asking(f.register(redirect), "").with("redirect_uri", redirect)
		f.showConsent(asked).is(200, "<bdi>"+recipient+"</bdi>", "la app de este equipo que abre los enlaces")
		testkit.Says(t, f.consent(asked, ownerToken).is(303).Header().Get("Location"), redirect+"?code=tzc_")
		f.read(f.tokensFor(f.trading(asked)).Access).is(200)
		if keys := f.keys(); keys[len(keys)-1].Client != recipient {
			t.Errorf("%s is listed as %+v", redirect, keys[len(keys)-1])
		}
	}

	// An app's localhost is not loopback: its port is not free, and no error goes there unasked.
	asked := asking(f.register("otra://localhost:1/cb"), "").with("redirect_uri", "otra://localhost:1/cb")
	f.showConsent(asked.with("redirect_uri", "otra://localhost:2/cb")).is(400, "redirect_uri")
	f.showConsent(asked.with("code_challenge", "")).is(400, "Volver a otra://localhost:1").has("Location", "")
}

func TestAnUnnamedClientIsShownInThePagesLanguageAndStoredInTheServers(t *testing.T) {
	f := newKept(t)
	f.documents[documentURL] = strings.Replace(publishedDocument, "Publicado", " ", 1)
	registered := f.do("POST /oauth/registro?idioma=en", `{"redirect_uris":["`+callback+`"]}`).is(201, "Unnamed assistant")
	for _, client := range []any{documentURL, decode[map[string]any](registered)["client_id"]} {
		asked := asking(fmt.Sprint(client), "")
		f.showConsent(asked).is(200, "Asistente sin nombre")
		asked = asked.with("resource", issuer+"/api/mcp?idioma=en")
		f.showConsent(asked).is(200, "Unnamed assistant")
		f.tokensFor(f.trading(asked))
		if keys := f.keys(); keys[len(keys)-1].Name != "Asistente sin nombre" {
			t.Errorf("the grant is %+v", keys[len(keys)-1])
		}
	}
}

func TestAClientMayListManyRedirects(t *testing.T) {
	f := newKept(t)
	var redirects []string
	for i := range 200 {
		redirects = append(redirects, fmt.Sprint(callback, i))
	}
	listed := `"` + strings.Join(redirects, `","`) + `"`
	f.documents[documentURL] = strings.Replace(publishedDocument, `"`+callback+`"`, listed+`,"javascript://a/%0Aalert(1)"`, 1)
	f.trade(f.trading(asking(documentURL, "").with("redirect_uri", redirects[199]))).is(200)
	f.showConsent(asking(documentURL, "").with("redirect_uri", "javascript://a/%0Aalert(1)")).is(400, "redirect_uri")

	f.trade(f.trading(asking(f.register(redirects[:100]...), "").with("redirect_uri", redirects[99]))).is(200)
	f.do("POST /oauth/registro", `{"redirect_uris":[`+listed+`]}`).is(400, "invalid_redirect_uri", "4000 caracteres")
}

func TestResourceMetadataNamesTheAddressThatWasAskedAbout(t *testing.T) {
	f := newKept(t)
	const wellKnown = "/.well-known/oauth-protected-resource"
	for _, path := range []string{"/api/mcp", "/api/mcp/", "/api/mcp?idioma=en"} {
		testkit.Says(t, f.do("POST "+path, "").is(401).Header().Get("WWW-Authenticate"), `resource_metadata="`+issuer+wellKnown+path+`"`)
		f.do("GET "+wellKnown+path, "").is(200, `"resource":"`+issuer+path+`"`)
		f.read(f.tokensFor(f.trading(asking(f.register(callback), "").with("resource", issuer+path))).Access).is(200)
	}
	f.do("GET "+wellKnown, "").is(200, `"resource":"`+issuer+`"`, `"authorization_servers":["`+issuer+`"]`)
	testkit.Says(t, f.do(`POST /api/mcp?a="x`, "").Header().Get("WWW-Authenticate"), wellKnown+`/api/mcp", scope=`)
}

func TestABareOriginIsTheResourceOnlyWhereItHoldsOneKitchen(t *testing.T) {
	f := newKept(t)
	for _, origin := range []string{issuer, issuer + "/"} {
		f.read(f.tokensFor(f.trading(asking(f.register(callback), "").with("resource", origin))).Access).is(200)
	}
	f.restart(func(a *access.Config) { a.PublicURL = issuer + "/cocinas/sur" })
	asked := asking(f.register(callback), "")
	f.showConsent(asked.with("resource", issuer+"/cocinas/sur")).is(200)
	f.showConsent(asked.with("resource", issuer)).is(400, "invalid_target")
}

func TestADocumentIsCachedAsItsHeadersAllow(t *testing.T) {
	const sent, inAnHour = "Mon, 01 Jan 2001 00:00:00 GMT", "Mon, 01 Jan 2001 01:00:00 GMT"
	for _, c := range []struct {
		header        http.Header
		fresh, usable time.Duration
	}{
		{http.Header{}, 5 * time.Minute, 5 * time.Minute},
		{http.Header{"Cache-Control": {"public", "Max-Age=3600"}, "Age": {"600"}, "Expires": {"0"}}, 50 * time.Minute, 50 * time.Minute},
		{http.Header{"Cache-Control": {"max-age=99999999999999999999"}}, 24 * time.Hour, 24 * time.Hour},
		{http.Header{"Expires": {inAnHour}, "Date": {sent}}, time.Hour, time.Hour},
		{http.Header{"Cache-Control": {"max-age=60, stale-if-error=600"}}, time.Minute, 11 * time.Minute},
		{http.Header{"Cache-Control": {"max-age=60, stale-if-error=600, must-revalidate"}}, time.Minute, time.Minute},
		{http.Header{"Cache-Control": {"max-age=60, no-store"}}, 0, 0},
		{http.Header{"Cache-Control": {"no-cache"}}, 0, 0},
		{http.Header{"Cache-Control": {"max-age=pronto"}}, 0, 0},
		{http.Header{"Expires": {"0"}}, 0, 0},
	} {
		f := newKept(t)
		f.documents[documentURL], f.documentHeader = publishedDocument, c.header
		began, asked := f.now, asking(documentURL, "")
		f.showConsent(asked).is(200)
		clear(f.documents)
		for _, after := range []time.Duration{max(0, c.fresh-time.Second), c.fresh, max(0, c.usable-time.Second), c.usable} {
			f.now, f.fetched = began.Add(after), nil
			shown := f.showConsent(asked).Code == 200
			if fetched := len(f.fetched) > 0; fetched != (after >= c.fresh) || shown != (after < c.usable) {
				t.Errorf("with %v, after %v: fetched %t, and shown %t", c.header, after, fetched, shown)
			}
		}
	}
}

func TestAnInvalidDocumentIsNotCachedAndEndsTheCopyBeforeIt(t *testing.T) {
	f := newKept(t)
	asked := asking(documentURL, "")
	f.documents[documentURL], f.documentHeader = publishedDocument, http.Header{"Cache-Control": {"max-age=60, stale-if-error=3600"}}
	f.showConsent(asked).is(200)
	f.now, f.documents[documentURL] = f.now.Add(time.Minute), "{}"
	f.showConsent(asked).is(400, "debe ser JSON")
	clear(f.documents)
	f.showConsent(asked).is(400, "No se pudo leer")
	f.documents[documentURL] = publishedDocument
	f.showConsent(asked).is(200)
}

func TestWhenADocumentCannotBeFetchedThePageSaysHowToGoOn(t *testing.T) {
	f := newKept(t)
	asked := asking(documentURL, "cocina:operar")
	page := f.consent(asked, ownerToken).is(400, "asistente.example", "llave en Ajustes", "HTTPS_PROXY").has("Location", "").Body.String()
	found := regexp.MustCompile(`<a href="` + issuer + `([^"]+)">Inténtalo otra vez.*<code id="client-id">([^<]+)`).FindStringSubmatch(page)
	if found == nil || strings.Contains(page, ownerToken) || len(f.keys()) != 0 {
		t.Fatalf("the page is:\n%s", page)
	}

	registered := asked.with("client_id", found[2])
	f.showConsent(registered).is(200, "nadie lo ha comprobado")
	f.write(f.tokensFor(f.trading(registered)).Access).is(200)
	f.documents[documentURL] = publishedDocument
	f.do("GET "+html.UnescapeString(found[1]), "").is(200, "Publicado", `value="cocina:operar" checked`)
}

func TestABodyThatIsTooLargeIsRefusedInOAuthsForm(t *testing.T) {
	f := newKept(t)
	for _, path := range []string{"/oauth/registro", "/oauth/token", "/oauth/revocar"} {
		f.do("POST "+path, strings.Repeat("a", protocol.MaxAccessBytes+1), formType).isOAuthFailure(413, "invalid_request")
	}
}
