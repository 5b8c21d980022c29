package api_test

// These follow the MUSTs of MCP 2026-07-28's authorization pages, and of the
// parts of OAuth 2.1 that they cite.

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const metadataChallenge = `Bearer realm="tizon", resource_metadata="` + issuer + `/.well-known/oauth-protected-resource/api/mcp", `

func TestA401LeadsToBothMetadataDocuments(t *testing.T) {
	f := newKept(t)
	f.do("POST /api/mcp", "").is(401).has("WWW-Authenticate", metadataChallenge+`scope="cocina:leer cocina:operar"`)
	f.read("otro").is(401).has("WWW-Authenticate", metadataChallenge+`scope="cocina:leer cocina:operar", error="invalid_token"`)
	f.do("GET /api/tablero", "", bearer("otro")).is(401).has("WWW-Authenticate", `Bearer realm="tizon", error="invalid_token"`)
	f.do("GET /.well-known/oauth-protected-resource/api/mcp", "").has("Content-Type", "application/json").
		is(200, `"resource":"`+resource+`"`, `"authorization_servers":["`+issuer+`"]`, `"scopes_supported":["cocina:leer","cocina:operar"]`)
	f.do("GET /.well-known/oauth-authorization-server", "", "Origin: https://cliente.example").has("Access-Control-Allow-Origin", "https://cliente.example").is(200,
		`"issuer":"`+issuer+`"`, `"authorization_endpoint":"`+issuer+`/oauth/autorizar"`, `"token_endpoint":"`+issuer+`/oauth/token"`,
		`"registration_endpoint":"`+issuer+`/oauth/registro"`, `"code_challenge_methods_supported":["S256"]`, `"response_types_supported":["code"]`,
		`"authorization_response_iss_parameter_supported":true`, `"client_id_metadata_document_supported":true`, `"token_endpoint_auth_methods_supported":["none"]`)

	f.restart(func(a *access.Config) { a.PublicURL = issuer + "/cocinas/sur" })
	testkit.Says(t, f.read("").Header().Get("WWW-Authenticate"), `"`+issuer+`/.well-known/oauth-protected-resource/cocinas/sur/api/mcp"`)
}

func TestOAuthIsOnOnlyWithATokenAndASecureKnownAddress(t *testing.T) {
	for _, c := range []struct {
		token, publicURL string
		loopback         bool
		host, want       string
	}{
		{ownerToken, "", true, "LocalHost:3000", "http://localhost:3000"},
		{ownerToken, "", true, "[::1]:3000", "http://[::1]:3000"},
		{ownerToken, issuer, true, "otra.example", issuer},
		{ownerToken, "", true, "otra.example", ""},
		{ownerToken, "", false, "localhost:3000", ""},
		{ownerToken, "http://cocina.example", false, "cocina.example", ""},
		{"", issuer, true, "localhost:3000", ""},
	} {
		f := newKept(t, func(a *access.Config) {
			a.Token, a.PublicURL, a.Loopback, a.AnyHost = c.token, c.publicURL, c.loopback, true
		})
		r := f.do("GET /.well-known/oauth-authorization-server", "", "Host: "+c.host, "X-Forwarded-Host: otra.example")
		if c.want == "" {
			r.isProblem(404, "oauth_apagado", "--public-url")
		} else {
			r.is(200, `"issuer":"`+c.want+`"`)
		}
	}
}

func TestAClientReadsIsRefusedAWriteAndStepsUp(t *testing.T) {
	f := newKept(t)
	asked := asking(f.register(callback), "cocina:leer offline_access")
	if back := f.consent(asked, ownerToken).sentBack(); back.Get("state") != "a&b c" || back.Get("iss") != issuer {
		t.Errorf("the client is told %v", back)
	}
	reading := decode[tokens](f.trade(f.trading(asked)).has("Cache-Control", "no-store").is(200, `"token_type":"Bearer"`, `"expires_in":900`, `"scope":"cocina:leer"`))
	f.read(reading.Access).is(200, "Entregadas: 9")
	f.write(reading.Access).is(403).has("WWW-Authenticate", metadataChallenge+`scope="cocina:leer cocina:operar", error="insufficient_scope"`)

	operating := f.tokensFor(f.trading(asked.with("scope", "cocina:operar")))
	f.write(operating.Access).is(200, "agotado")
	f.read(operating.Access).is(200) // the broader scope implies the narrower
	f.do("POST /api/mcp?access_token="+operating.Access, testkit.ToolCall("consultar_carta", "{}"), jsonType).is(401)

	f.now = f.now.Add(15 * time.Minute)
	testkit.Says(t, f.read(operating.Access).is(401).Header().Get("WWW-Authenticate"), `error="invalid_token"`)
}

func TestTheConsentPageNamesWhatIsGivenToWhomAndCannotBeFramed(t *testing.T) {
	f := newKept(t)
	const name = `<img src=x onerror=alert(1)> "Claude"`
	client := decode[map[string]any](f.do("POST /oauth/registro", fmt.Sprintf(`{"client_name":%q,"redirect_uris":[%q,"http://localhost/cb"]}`, name+" \n", callback)))["client_id"].(string)
	asked := asking(client, "cocina:operar").with("state", `"><script>`)
	page := f.showConsent(asked).has("X-Frame-Options", "DENY").has("Cache-Control", "no-store").is(200,
		"<form data-consent", html.EscapeString(name), "nadie lo ha comprobado", "<bdi>asistente.example</bdi>", "<bdi>principal</bdi>", `value="cocina:operar" checked`)
	testkit.Says(t, page.Header().Get("Content-Security-Policy"), "frame-ancestors 'none'", "default-src 'none'")
	if body := page.Body.String(); strings.Contains(body, "<script") || strings.Contains(body, "<img") || strings.Contains(body, "este equipo") || page.Header().Get("Set-Cookie") != "" {
		t.Errorf("the page is:\n%s", body)
	}
	f.showConsent(asked.with("redirect_uri", "http://localhost:7/cb")).is(200, "un programa de este equipo")
	f.do("GET /oauth/autorizar?"+asked.String(), "", "Accept-Language: en-GB").is(200, "Only read")
	f.do("POST /oauth/registro", `{"client_name":"Claude\u202Eia\u0000","redirect_uris":["`+callback+`"]}`).is(201, `"client_name":"Claude ia"`)
}

func TestOnlyAnOwnersChoiceOnThePageGrantsAnything(t *testing.T) {
	f := newKept(t)
	asked := asking(f.register(callback), "cocina:leer cocina:operar")
	approval := asked.with("llave", ownerToken).with("decision", "permitir").String()
	f.do("GET /oauth/autorizar?"+approval, "").is(200)
	f.do("POST /oauth/autorizar", approval, formType, "Origin: https://otra.example").is(403)
	if body := f.consent(asked, "casi-"+ownerToken).is(403, "<form data-consent", `role="alert"`).Body.String(); strings.Contains(body, ownerToken) {
		t.Error("the page repeats what was typed")
	}
	denied := f.do("POST /oauth/autorizar", asked.with("llave", ownerToken).with("decision", "negar").String(), formType).sentBack()
	if denied.Get("error") != "access_denied" || denied.Get("iss") != issuer || denied.Get("state") != "a&b c" || denied.Has("code") || len(f.keys()) != 0 {
		t.Errorf("denying gave %v and the keys %v", denied, f.keys())
	}

	reduced := f.tokensFor(f.trading(asked.with("alcance", "cocina:leer")))
	f.write(reduced.Access).is(403)
	f.write(f.tokensFor(reduced.refreshing().with("scope", "cocina:operar")).Access).is(403)
	if keys := f.keys(); reduced.Scope != "cocina:leer" || keys[0].Name != "Asistente" || keys[0].Client != "asistente.example" {
		t.Errorf("the scope is %q, and the keys %+v", reduced.Scope, keys)
	}
}

func TestARedirectIsHTTPSLoopbackOrAnApps(t *testing.T) {
	f := newKept(t)
	for _, redirect := range []string{
		"http://asistente.example/cb", "http://localhost.otra.example/cb", "http://localhost@otra.example/", "https://a@asistente.example/", "https://asistente.example/#x",
		"javascript:alert(1)", "JavaScript://a/%0Aalert(1)", "data:text/html,x", "data://a/b,x", "file:///etc/x", "file://a/x", "blob:https://a.example/x", "ftp://a.example/",
		"urn:ietf:wg:oauth:2.0:oob", "app://", "app://a@b/", "app://vuelta#x", "//a.example/cb", "https:/cb", "/cb", "https:///cb", `https://asistente.example\@otra.example/`, "https://аsistente.example/", "https://%61.example/", "",
		callback + strings.Repeat("x", 400),
	} {
		f.do("POST /oauth/registro", fmt.Sprintf(`{"redirect_uris":[%q]}`, redirect)).isOAuthError("invalid_redirect_uri")
	}
	f.do("POST /oauth/registro", `{"redirect_uris":"x"}`).isOAuthError("invalid_client_metadata")
	f.do("POST /oauth/registro", `{"redirect_uris":["file:///vuelta","`+callback+`"],"token_endpoint_auth_method":"client_secret_post"}`).
		is(201, `"redirect_uris":["`+callback+`"]`, `"token_endpoint_auth_method":"none"`)
	f.do("POST /oauth/registro", strings.Repeat(" ", 16<<10+1)).is(413)
}

func TestARedirectMustMatchExactlyButForALoopbackPort(t *testing.T) {
	f := newKept(t)
	asked := asking(f.register(callback, "http://127.0.0.1:1/cb?de=aqui", "http://[::1]/cb"), "")
	for _, redirect := range []string{"http://127.0.0.1:50123/cb?de=aqui", "http://[::1]:7/cb"} {
		f.trade(f.trading(asked.with("redirect_uri", redirect))).is(200)
		if to := f.consent(asked.with("redirect_uri", redirect), ownerToken).Header().Get("Location"); !strings.HasPrefix(to, redirect) {
			t.Errorf("the code went to %s", to)
		}
	}
	for _, redirect := range []string{
		"", callback + "/", callback + "?x=1", callback + "/../otra", strings.ToUpper(callback), "https://asistente.example:8443/vuelta", "https://otra.example/vuelta",
		"http://127.0.0.1:1/cb", "http://localhost:1/cb?de=aqui", "http://127.0.0.1:1@otra.example/cb?de=aqui",
	} {
		f.showConsent(asked.with("redirect_uri", redirect)).is(400, "redirect_uri").has("Location", "")
		f.consent(asked.with("redirect_uri", redirect), ownerToken).is(400).has("Location", "")
	}
	other := newKept(t, func(a *access.Config) { a.PublicURL = "https://otra.example" })
	for _, client := range []string{"", "inventado", asked["client_id"] + "x", other.register(callback)} {
		f.showConsent(asked.with("client_id", client)).is(400, "invalid_client").has("Location", "")
	}
	f.do("GET /oauth/autorizar?"+asked.String()+"&redirect_uri=https://otra.example", "").is(400, "una sola vez")
	f.trade(f.trading(asking(f.register(callback), "").with("redirect_uri", ""))).is(200)
}

func TestABadAuthorizationGoesBackUnaskedOnlyToLoopback(t *testing.T) {
	f := newKept(t)
	const local = "http://localhost/cb"
	asked := asking(f.register(callback, local), "")
	for _, c := range []struct{ name, value, code string }{
		{"code_challenge", "", "invalid_request"}, {"code_challenge", "corto", "invalid_request"},
		{"code_challenge_method", "plain", "invalid_request"}, {"code_challenge_method", "", "invalid_request"},
		{"response_type", "token", "unsupported_response_type"}, {"response_type", "", "invalid_request"},
		{"resource", "https://otra.example/api/mcp", "invalid_target"}, {"resource", resource + "#x", "invalid_target"}, {"resource", issuer + "/cocinas/sur/api/mcp", "invalid_target"},
	} {
		bad := asked.with(c.name, c.value)
		f.showConsent(bad).is(400, `href="`+callback+"?error="+c.code).has("Location", "")
		if back := f.consent(bad.with("redirect_uri", local), ownerToken).sentBack(); back.Get("error") != c.code || back.Get("iss") != issuer || back.Has("code") {
			t.Errorf("%s=%s gave %v", c.name, c.value, back)
		}
	}
	for _, spelling := range []string{resource + "/", "HTTPS://Cocina.Example/api/mcp", "https://cocina.example:443/api/mcp", ""} {
		f.read(f.tokensFor(f.trading(asked.with("resource", spelling))).Access).is(200)
	}
}

func TestACodeIsBoundToItsRequestAndWorksOnce(t *testing.T) {
	f := newKept(t)
	asked := asking(f.register(callback, callback+"2"), "")
	trading, late := f.trading(asked), f.trading(asked)
	for _, c := range []struct{ name, value, code string }{
		{"code_verifier", "", "invalid_request"}, {"code_verifier", verifier + "x", "invalid_grant"}, {"code_verifier", asked["code_challenge"], "invalid_grant"},
		{"client_id", "", "invalid_request"}, {"client_id", f.register(callback, callback+"2"), "invalid_grant"},
		{"redirect_uri", callback + "2", "invalid_grant"}, {"resource", "https://otra.example/api/mcp", "invalid_target"},
		{"grant_type", "", "invalid_request"}, {"grant_type", "client_credentials", "unsupported_grant_type"},
	} {
		f.trade(trading.with(c.name, c.value)).isOAuthError(c.code)
	}
	f.do("POST /oauth/token", trading.String()+"&code=otro", formType).isOAuthError("invalid_request")
	f.do("GET /oauth/token?"+trading.String(), "").is(405)

	granted := f.tokensFor(trading)
	f.trade(trading.with("code_verifier", verifier+"x")).isOAuthError("invalid_grant")
	f.read(granted.Access).is(200) // a thief without the verifier cannot kill the grant
	f.trade(trading).isOAuthError("invalid_grant")
	f.read(granted.Access).is(401)

	f.now = f.now.Add(5 * time.Minute)
	f.trade(late).isOAuthError("invalid_grant")
	if keys := f.keys(); len(keys) != 0 {
		t.Errorf("the list still has %+v", keys)
	}
}

func TestRefreshTokensRotateAndTwoAtOnceBothWork(t *testing.T) {
	f := newKept(t)
	first := f.grant("cocina:operar")
	f.now = f.now.Add(time.Hour)
	one, other := f.tokensFor(first.refreshing()), f.tokensFor(first.refreshing())
	if one.Refresh == first.Refresh {
		t.Error("the refresh token did not rotate")
	}
	f.write(one.Access).is(200)
	f.write(other.Access).is(200)

	f.now = f.now.AddDate(0, 0, 89)
	narrow := f.tokensFor(other.refreshing().with("scope", "cocina:leer"))
	f.write(narrow.Access).is(403)
	f.now = f.now.AddDate(0, 0, 89)
	last := f.tokensFor(narrow.refreshing())
	f.write(last.Access).is(200)
	f.now = f.now.AddDate(0, 0, 90)
	f.trade(last.refreshing()).isOAuthError("invalid_grant")
}

func TestAGrantSurvivesAStoreThatLostItsLastRenewals(t *testing.T) {
	f := newKept(t)
	granted := f.grant("")
	records := testkit.Must(f.store.Read(t.Context(), 0, 1000))
	granted = f.tokensFor(f.tokensFor(granted.refreshing()).refreshing())
	f.store = journal.NewMemory()
	testkit.NoError(t, f.store.Append(t.Context(), records))
	f.restart()
	f.read(f.tokensFor(granted.refreshing()).Access).is(200)
}

func TestAGrantCannotFillTheJournalWithRenewals(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newKept(t)
		granted := f.grant("")
		for range 29 {
			granted = f.tokensFor(granted.refreshing())
		}
		f.trade(granted.refreshing()).has("Retry-After", "60").is(429, `"code":"demasiadas_peticiones"`).isOAuthFailure(429, "temporarily_unavailable")
		time.Sleep(time.Minute)
		f.trade(granted.refreshing()).is(200)
	})
}

const documentURL = "https://asistente.example/oauth/cliente.json"

func TestAClientMayBeItsMetadataDocument(t *testing.T) {
	f := newKept(t)
	f.documentHeader = http.Header{"Cache-Control": {"no-store"}}
	const good = publishedDocument
	asked := asking(documentURL, "")
	f.documents[documentURL] = good
	f.showConsent(asked).is(200, "Publicado", "Lo publica asistente.example")
	f.showConsent(asked.with("redirect_uri", "https://otra.example/vuelta")).is(400, "redirect_uri")
	f.read(f.tokensFor(f.tokensFor(f.trading(asked)).refreshing()).Access).is(200)

	adding := func(fields string) string { return strings.Replace(good, "{", "{"+fields+",", 1) }
	f.documents[documentURL] = adding(`"token_endpoint_auth_method":"private_key_jwt","token_endpoint_auth_methods_supported":["none","private_key_jwt"]`)
	f.showConsent(asked).is(200)
	for _, bad := range []string{
		"<html>", "[]", good + "x", strings.Replace(good, "cliente.json", "Cliente.json", 1), strings.Replace(good, "client_name", "name", 1),
		strings.Replace(good, "redirect_uris", "uris", 1), adding(`"token_endpoint_auth_method":"private_key_jwt"`), adding(`"token_endpoint_auth_method":"client_secret_basic"`),
		adding(`"token_endpoint_auth_methods_supported":["private_key_jwt"]`), adding(`"client_secret":"x"`), adding(`"client_secret_expires_at":0`),
		adding(`"token_endpoint_auth_method":"client_secret_post","token_endpoint_auth_methods_supported":["none"]`),
	} {
		f.documents[documentURL] = bad
		f.consent(asked, ownerToken).is(400).has("Location", "")
	}
	clear(f.documents)
	if body := f.showConsent(asked).is(400, "No se pudo leer").Body.String(); strings.Contains(body, "10.0.0.7") {
		t.Error("the page tells a stranger about the network")
	}
}

func TestOnlyAPublicHTTPSNameIsFetched(t *testing.T) {
	f := newKept(t)
	for _, id := range []string{
		"http://asistente.example/c", "https://asistente.example", "https://asistente.example/", "https://asistente.example/a/../c", "https://asistente.example/%2e%2e/c",
		"https://u:p@asistente.example/c", "https://asistente.example/c#x", "file:///c", "https://localhost/c", "https://a.LOCALHOST/c", "https://a.localhost./c",
		"https://servidor/c", "https://a.internal/c", "https://a.local/c", "https://10.0.0.7/c", "https://[fd00::7]/c", "https://[::ffff:10.0.0.7]/c",
		"https://167772167/c", "https://0xa.0x7/c", "https://10.7/c", "https://１０.０.０.７/c", "https://10.0.0.%37/c", "https://%EF%BC%91.a/c",
	} {
		f.showConsent(asking(id, "")).is(400, "invalid_client")
	}
	if len(f.fetched) > 0 {
		t.Errorf("fetched %q", f.fetched)
	}
}

func TestStrangersStoreNothingAndFetchLittle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newKept(t)
		before := f.kitchen.Journal.Version()
		for range 60 {
			f.showConsent(asking(f.register(callback), "")).is(200)
			f.showConsent(asking(documentURL, ""))
		}
		if f.kitchen.Journal.Version() != before || len(f.fetched) != 50 {
			t.Errorf("strangers made %d records and %d fetches", f.kitchen.Journal.Version()-before, len(f.fetched))
		}
	})
}

func TestNoOtherOriginMayCallTheConsentPage(t *testing.T) {
	f := newKept(t, func(a *access.Config) { a.Origins = []string{"*"} })
	asked := asking(f.register(callback), "")
	for _, request := range []string{"GET /oauth/autorizar?" + asked.String(), "OPTIONS /oauth/autorizar", "POST /oauth/autorizar", "POST /oauth/autorizar/"} {
		f.do(request, asked.String(), formType, "Origin: https://otra.example").is(403).has("Access-Control-Allow-Origin", "").has("Location", "")
	}
	for _, own := range []string{issuer, "http://localhost:3000"} {
		f.do("POST /oauth/autorizar", asked.String(), formType, "Origin: "+own).is(303).has("Access-Control-Allow-Origin", "")
	}
}

func TestUnknownAndEmptyParametersAreIgnored(t *testing.T) {
	f := newKept(t)
	const extra = "&prompt=consent&prompt=login&client_id=&resource=&client_secret=nada"
	asked := asking(f.register(callback), "")
	f.do("GET /oauth/autorizar?scope="+extra+"&"+asked.String(), "").is(200, `value="cocina:leer" checked`)
	f.do("POST /oauth/token", "code="+extra+"&"+f.trading(asked).String(), formType).is(200, `"scope":"cocina:leer"`)
	f.do("POST /oauth/registro", `{"redirect_uris":["`+callback+`"],"application_type":"web","otro":{}}`).has("Content-Type", "application/json").is(201)

	for name := range asked.with("llave", "x").with("decision", "x").with("alcance", "x") {
		if name != "resource" {
			f.do("GET /oauth/autorizar?"+asked.String()+"&"+name+"=a&"+name+"=b", "").is(400, "una sola vez")
		}
	}
	for _, name := range []string{"grant_type", "code", "code_verifier", "refresh_token"} {
		f.do("POST /oauth/token", name+"=a&"+name+"=b", formType).is(400, "una sola vez")
	}
}

func TestACodeDoesNotShowItsChallenge(t *testing.T) {
	f := newKept(t)
	asked := asking(f.register(callback), "")
	claims := string(testkit.Must(base64.RawURLEncoding.DecodeString(strings.Split(f.trading(asked)["code"], ".")[1])))
	if !strings.Contains(claims, `"challenge":`) || strings.Contains(claims, asked["code_challenge"]) {
		t.Errorf("the code says %s", claims)
	}
}

func TestATokenThatWasAlteredOrIsAnotherClientsIsRefused(t *testing.T) {
	f := newKept(t)
	granted := f.grant("cocina:leer")
	altered := func(token, from, to string) string {
		parts := strings.Split(token, ".")
		claims := string(testkit.Must(base64.RawURLEncoding.DecodeString(parts[1])))
		testkit.Says(t, claims, from)
		parts[1] = base64.RawURLEncoding.EncodeToString([]byte(strings.Replace(claims, from, to, 1)))
		return strings.Join(parts, ".")
	}
	f.write(altered(granted.Access, "lectura", "servicio")).is(401)
	f.trade(granted.refreshing().with("refresh_token", altered(granted.Refresh, `"turn":1`, `"turn":9`))).isOAuthError("invalid_grant")
	f.trade(granted.refreshing().with("client_id", f.register(callback))).isOAuthError("invalid_grant")
	f.trade(granted.refreshing().with("resource", "https://otra.example/api/mcp")).isOAuthError("invalid_target")

	f.restart(func(a *access.Config) { a.PublicURL = "https://otra.example" })
	f.trade(granted.refreshing().with("resource", "")).isOAuthError("invalid_grant")
	f.restart(func(a *access.Config) { a.PublicURL = issuer })
	f.trade(granted.refreshing()).is(200)
}

func TestEachGrantNeedsItsOwnConsent(t *testing.T) {
	f := newKept(t)
	asked := asking(f.grant("").client, "")
	f.do("GET /oauth/autorizar?prompt=none&"+asked.String(), "", bearer(ownerToken)).is(200, "<form data-consent")
	f.do("POST /oauth/autorizar", asked.with("decision", "permitir").String(), formType, bearer(ownerToken)).is(403)
}

func TestAVerifierHasFrom43To128Characters(t *testing.T) {
	f := newKept(t)
	for length, status := range map[int]int{42: 400, 43: 200, 128: 200, 129: 400} {
		given := strings.Repeat("v", length)
		challenge := sha256.Sum256([]byte(given))
		asked := asking(f.register(callback), "").with("code_challenge", base64.RawURLEncoding.EncodeToString(challenge[:]))
		f.trade(f.trading(asked).with("code_verifier", given)).is(status)
	}
}

func TestAGrantRecordsTheKeyThatConsented(t *testing.T) {
	f := newKept(t)
	owner := f.key("Oficina", "dueno")
	f.consent(asking(f.register(callback), ""), owner.Secret).is(303)
	f.do("GET /api/diario", "", bearer(ownerToken)).is(200, `"by":"`+owner.ID+`"`)
}

func TestAHeldRequestEndsWithItsAccessToken(t *testing.T) {
	f := newKept(t)
	granted := f.grant("")
	var revoked []bool
	f.handler = access.Guard(f.access, f.router, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		for _, wait := range []time.Duration{15*time.Minute - time.Second, time.Second} {
			f.now = f.now.Add(wait)
			revoked = append(revoked, caller.IsRevoked(r.Context()))
		}
	}))
	f.read(granted.Access)
	if !slices.Equal(revoked, []bool{false, true}) {
		t.Errorf("a second before the token expired, and then, IsRevoked gave %v", revoked)
	}
}
