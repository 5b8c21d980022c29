package api_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/core/surface/tools"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// promisedRole is the manual's rule, written apart from the table that it checks.
// A new route needs the owner until it is named here.
func promisedRole(pattern string) protocol.Role {
	for role, routes := range map[protocol.Role]string{
		protocol.Anyone:  `^GET /salud$|^POST /api/emparejar$| /oauth/| /\.well-known/`,
		protocol.Reader:  `^POST /api/mcp$|^GET /api/(tablero|comandas|turnos)`,
		protocol.Service: `^(POST|PATCH) /api/comandas`,
	} {
		if regexp.MustCompile(routes).MatchString(pattern) {
			return role
		}
	}
	return protocol.Owner
}

// A holder holds one credential, which should give it a role at /api/mcp, and one elsewhere.
type holder struct {
	name, secret string
	atMCP, other protocol.Role
}

// everyCaller has each role, and each kind of credential that is dead, foreign or misplaced.
func everyCaller(f *kept) []holder {
	revoked, revokedGrant := f.key("Perdida", protocol.Owner), f.grant("cocina:operar")
	f.revoke(revoked.ID)
	f.revoke(f.keys()[0].ID)

	// The neighbour has the same token, and the same journal, as after a restore.
	neighbour := newKept(f.t, func(a *access.Config) { a.Name = "vecina" })
	neighbour.store = f.store
	neighbour.restart()
	twin := newKept(f.t) // the same token and name, and another journal
	elsewhere := newKept(f.t, func(a *access.Config) { a.PublicURL = "https://otra.example" })
	elsewhere.store = f.store
	elsewhere.restart()
	otherAudience := elsewhere.tokensFor(elsewhere.trading(asking(elsewhere.register(callback), "cocina:operar").with("resource", "")))

	owner, operating := f.key("Oficina", protocol.Owner), f.grant("cocina:leer cocina:operar")
	callers := []holder{
		{"the token", ownerToken, protocol.Owner, protocol.Owner},
		{"an owner's key", owner.Secret, protocol.Owner, protocol.Owner},
		{"a service key", f.key("Parrilla", protocol.Service).Secret, protocol.Service, protocol.Service},
		{"a reading key", f.key("Pantalla", protocol.Reader).Secret, protocol.Reader, protocol.Reader},
		{"an operating grant", operating.Access, protocol.Service, protocol.Anyone},
		{"a reading grant", f.grant("cocina:leer").Access, protocol.Reader, protocol.Anyone},
	}
	header, claims, _ := strings.Cut(owner.Secret, ".")
	claims, _, _ = strings.Cut(claims, ".")
	for name, secret := range map[string]string{
		"nothing": "", "a guess": "otra-cosa", "a key's id": owner.ID, "a revoked key": revoked.Secret, "a revoked grant": revokedGrant.Access,
		"a neighbour's key": neighbour.key("Vecina", protocol.Owner).Secret, "a neighbour's grant": neighbour.grant("cocina:operar").Access,
		"a twin's key": twin.key("Gemela", protocol.Owner).Secret, "a grant for another address": otherAudience.Access,
		"a pairing code": f.link().Code, "an authorization code": f.trading(asking(operating.client, ""))["code"],
		"a refresh token": operating.Refresh, "a client's id": operating.client,
		"a refresh token named as an access token": "tza_" + operating.Refresh[4:], "an access token named as a key": "tzk_" + operating.Access[4:],
		"a pairing code named as a key": "tzk_" + f.link().Code[4:],
		"a key with no signature":       header + "." + claims + ".", "a key with the algorithm none": "tzk_eyJhbGciOiJub25lIn0." + claims + ".",
	} {
		callers = append(callers, holder{name: name, secret: secret})
	}
	return callers
}

func wantVerdict(r reply, what string, has, needed protocol.Role) {
	r.t.Helper()
	switch {
	case has.Includes(needed):
		if r.Code == 403 || r.Code == 401 && strings.Contains(r.Body.String(), protocol.NoCredentialCode) {
			r.t.Errorf("%s: refused with %d: %s", what, r.Code, r.Body)
		}
	case has == protocol.Anyone:
		if r.Code != 401 || !strings.HasPrefix(r.Header().Get("WWW-Authenticate"), "Bearer ") {
			r.t.Errorf("%s: got %d, want 401 with a challenge", what, r.Code)
		}
	case r.Code != 403 || !strings.Contains(r.Body.String(), fmt.Sprintf(`"rol":%q`, needed)):
		r.t.Errorf("%s: got %d %.200s, want 403 with the role %s", what, r.Code, r.Body, needed)
	}
}

func TestEveryRouteWithEveryCredential(t *testing.T) {
	f := newKept(t)
	for _, c := range everyCaller(f) {
		for _, route := range f.router.Routes() {
			has, needed := c.other, promisedRole(route.Pattern)
			if route.Pattern == "POST /api/mcp" {
				has = c.atMCP
			}
			before := f.kitchen.Journal.Version()
			request := strings.NewReplacer("{folio}", "104", "{linea}", "1", "{fecha}", "hoy", "{id}", "nada").Replace(route.Pattern)
			for _, spelling := range []string{request, request + "/"} {
				wantVerdict(f.do(spelling, "{}", bearer(c.secret)), c.name+" at "+spelling, has, needed)
			}
			if !has.Includes(needed) && f.kitchen.Journal.Version() != before {
				t.Errorf("%s changed the kitchen at %s", c.name, request)
			}
		}
	}
}

func TestEveryToolWithEveryCredential(t *testing.T) {
	f := newKept(t)
	arguments := map[string]string{"marcar_disponibilidad": `{"platillo":"arrachera","disponible":false}`, "avanzar_pedido": `{"folio":104}`}
	for _, c := range everyCaller(f) {
		for _, tool := range tools.Names() {
			needed, given := protocol.Reader, "{}"
			if writes, ok := arguments[tool]; ok {
				needed, given = protocol.Service, writes
			}
			call, before := testkit.ToolCall(tool, given), f.kitchen.Journal.Version()
			for name, request := range map[string][]string{
				"2025":    {call},
				"2026":    {testkit.ModernToolCall(tool, given), "Mcp-Protocol-Version: 2026-07-28", "Mcp-Method: tools/call", "Mcp-Name: " + tool},
				"a batch": {"[" + testkit.ToolCall("consultar_carta", "{}") + "," + call + "]"},
				"lying":   {call, "Mcp-Method: tools/list", "Mcp-Name: consultar_carta", "Tizon-Rol: dueno"},
			} {
				wantVerdict(f.do("POST /api/mcp", request[0], append(request[1:], jsonType, bearer(c.secret))...), c.name+" calling "+tool+", "+name, c.atMCP, needed)
			}
			if !c.atMCP.Includes(needed) && f.kitchen.Journal.Version() != before {
				t.Errorf("%s changed the kitchen with %s", c.name, tool)
			}
		}
	}
}

func TestEveryCredentialInEveryOthersPlace(t *testing.T) {
	f := newKept(t)
	callers, granted := everyCaller(f), f.grant("")
	trading := f.trading(asking(granted.client, ""))
	for _, c := range callers {
		if c.secret == "" {
			continue
		}
		if c.name != "a pairing code" {
			f.pair(c.secret).isProblem(401, protocol.DeadLinkCode, "")
		}
		// The codes and refresh tokens among them are another client's.
		f.trade(trading.with("code", c.secret)).isOAuthError("invalid_grant")
		f.trade(granted.refreshing().with("refresh_token", c.secret)).isOAuthError("invalid_grant")
		if got, may := f.consent(asking(granted.client, ""), c.secret).Code, c.other == protocol.Owner; got != map[bool]int{true: 303, false: 403}[may] {
			t.Errorf("consenting with %s gave %d", c.name, got)
		}
	}
	f.trade(trading.with("code", granted.Refresh)).isOAuthError("invalid_grant")
	f.trade(granted.refreshing().with("refresh_token", trading["code"])).isOAuthError("invalid_grant")
	f.trade(granted.refreshing().with("refresh_token", granted.Access)).isOAuthError("invalid_grant")
	f.trade(trading).is(200)
}

// A host such as the Worker makes a kitchen by opening it.
func TestAStrangerNeverOpensTheKitchen(t *testing.T) {
	f := newKept(t)
	foreign := newKept(t, func(a *access.Config) { a.Name = "vecina" })
	key, link, granted := foreign.key("Vecina", protocol.Owner), foreign.link(), foreign.grant("")
	asked := asking(f.register(callback), "")
	for _, route := range f.router.Routes() {
		f.do(strings.NewReplacer("{", "", "}", "").Replace(route.Pattern), "{}", bearer(key.Secret))
	}
	f.showConsent(asked).is(200)
	f.consent(asked, key.Secret).is(403)
	f.pair(link.Code).is(401)
	f.trade(granted.refreshing()).is(400)
	f.signOut(granted.Refresh, granted.client).is(200)
	if f.opened != 0 {
		t.Errorf("strangers opened the kitchen %d times", f.opened)
	}
}

func TestAGuardElsewhereSendsOnOnlyThoseItKnows(t *testing.T) {
	f := newKept(t)
	key, link, granted := f.key("Parrilla", protocol.Reader), f.link(), f.grant("")
	trading, version := f.trading(asking(granted.client, "")), f.kitchen.Journal.Version()
	f.restart(func(a *access.Config) { a.Elsewhere = true })
	f.opened = 0
	known := []reply{f.read(ownerToken), f.read(key.Secret), f.read(granted.Access), f.pair(link.Code), f.trade(trading), f.trade(granted.refreshing()), f.signOut(granted.Refresh, ""), f.consent(asking(granted.client, ""), ownerToken)}
	if at := slices.IndexFunc(known, func(r reply) bool { return r.Code != 421 }); at >= 0 {
		t.Errorf("request %d got %d, want 421", at, known[at].Code)
	}
	f.read("otra").is(401)
	f.trade(trading.with("code_verifier", strings.Repeat("x", 43))).isOAuthError("invalid_grant")
	f.showConsent(asking(granted.client, "")).is(200)
	if f.opened != 0 || f.kitchen.Journal.Version() != version {
		t.Error("the guard reached a kitchen that is not the caller's")
	}
}
