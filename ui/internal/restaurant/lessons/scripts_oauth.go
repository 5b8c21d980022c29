package lessons

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	practiceMCP  = protocol.PracticeURL + "/" + frames.MCPPath
	practiceKeys = protocol.PracticeURL + "/api/llaves"
	callback     = "https://asistente.example/callback" // never visited: the lesson reads the redirect
	readScope    = "cocina:leer"
	operateScope = "cocina:operar"

	// A page served over plain HTTP has no Web Crypto, and makes do with this pair.
	fixedVerifier  = "verificador-fijo-para-una-pagina-sin-web-crypto"
	fixedChallenge = "L8kFBsPeZ8Ukp-goQdp6wvESiBgEyeqkBvHw1ECvvFU"
)

// An assistant is an OAuth client. It starts with an address, and learns the rest from
// the server's answers.
type assistant struct {
	*run
	address  string // of the MCP endpoint, in the visitor's language
	era      frames.Era
	server   serverMetadata
	clientID string
	tokens   tokens
}

type serverMetadata struct {
	Issuer    string   `json:"issuer"`
	Register  string   `json:"registration_endpoint"`
	Authorize string   `json:"authorization_endpoint"`
	Token     string   `json:"token_endpoint"`
	PKCE      []string `json:"code_challenge_methods_supported"`
}

type tokens struct {
	Access  string `json:"access_token"`
	Refresh string `json:"refresh_token"`
	Seconds int    `json:"expires_in"`
	Scope   string `json:"scope"`
}

func teachOAuth(r *run) {
	if r.client.RestartPractice() != nil {
		r.Stop(noKitchen)
	}
	a := &assistant{run: r, address: practiceMCP + "?" + protocol.LanguageParameter + "=" + text.Language(), era: r.client.Era}
	const folio = 104 // the practice kitchen is always a fresh demo, in which this ticket is cooking
	reading := frames.ToolParams("pedidos_activos", frames.Object{member("folio", folio)})

	method, params := "tools/call", reading
	if a.era == frames.Legacy {
		method, params = "initialize", frames.InitializeParams()
	}
	stranger := a.mcp("stranger", challenges(401, ""), method, params)
	a.discover(stranger.Response.ChallengeParameter("resource_metadata"))
	a.register()
	a.authorize("", stranger.Response.ChallengeParameter("scope"), readScope)
	a.greet()
	a.mcp("read", succeeds, "tools/call", reading)

	writing := frames.ToolParams(advance, frames.Object{member("folio", folio), member("desde", wire.Preparing)})
	refused := a.mcp("refused", challenges(403, "insufficient_scope"), "tools/call", writing)
	a.authorize(" again", refused.Response.ChallengeParameter("scope"), operateScope)
	bumps := func(e *frames.Exchange) bool {
		effect := restaurant.EffectOf(e)
		return effect != nil && effect.Folio == folio
	}
	a.mcp("written", bumps, "tools/call", writing)

	a.redeem("refresh", operateScope, frames.Fields{field("grant_type", "refresh_token"), field("refresh_token", a.tokens.Refresh)})
	a.revoke()
	a.mcp("revoked", challenges(401, "invalid_token"), "tools/call", reading)
	r.ReturnTo(stranger)
}

// challenges claims a refusal that names that error, and says where to ask for access.
func challenges(status int, failure string) claim {
	return func(e *frames.Exchange) bool {
		r := e.Response
		return r.Status == status && r.ChallengeParameter("error") == failure && r.ChallengeParameter("resource_metadata") != ""
	}
}

// discover goes from the resource's metadata to its authorization server's.
func (a *assistant) discover(address string) {
	var issuer string
	a.ask("resource", address, frames.Request{Method: "GET"}, func(e *frames.Exchange) bool {
		resource := bodyOf[struct {
			Resource string   `json:"resource"`
			Servers  []string `json:"authorization_servers"`
		}](e)
		if len(resource.Servers) > 0 {
			issuer = resource.Servers[0]
		}
		return resource.Resource == a.address && issuer != ""
	})
	a.ask("server", issuer+"/.well-known/oauth-authorization-server", frames.Request{Method: "GET"}, func(e *frames.Exchange) bool {
		a.server = bodyOf[serverMetadata](e)
		return a.server.Issuer == issuer && slices.Contains(a.server.PKCE, "S256")
	})
}

func (a *assistant) register() {
	request := frames.JSONRequest("POST", "", frames.Object{
		member("client_name", text.T("Asistente de práctica", "Practice assistant")), member("redirect_uris", []string{callback}),
		member("application_type", "web"), member("token_endpoint_auth_method", "none"),
		member("grant_types", []string{"authorization_code", "refresh_token"}),
	})
	a.ask("register", a.server.Register, request, func(e *frames.Exchange) bool {
		a.clientID = bodyOf[struct {
			ID string `json:"client_id"`
		}](e).ID
		return a.clientID != ""
	})
}

// authorize asks the owner for both scopes, and claims that they grant up to widest.
// The names of its three steps end in suffix.
func (a *assistant) authorize(suffix, scopes, widest string) {
	verifier, challenge, ok := a.Platform.NewPKCE()
	if !ok {
		verifier, challenge = fixedVerifier, fixedChallenge
	}
	state := strconv.FormatUint(rand.Uint64(), 36)
	asked := frames.Fields{
		field("response_type", "code"), field("scope", scopes), field("resource", a.address),
		field("code_challenge", challenge), field("code_challenge_method", "S256"),
		field("state", state), field("redirect_uri", callback), field("client_id", a.clientID),
	}
	visit := frames.Request{Method: "GET", Headers: frames.Headers{field("Accept-Language", text.Language())}}
	a.ask("consent"+suffix, a.server.Authorize+"?"+frames.EncodeFields(asked), visit,
		func(e *frames.Exchange) bool { return e.Response.Consent().Scope == operateScope })

	var returned frames.Fields
	typed := frames.Fields{field("llave", protocol.PracticeToken), field("alcance", widest), field("decision", "permitir")}
	a.ask("allow"+suffix, a.server.Authorize, frames.FormRequest(slices.Concat(typed, asked)), func(e *frames.Exchange) bool {
		location := e.Response.Headers.Get("Location")
		returned = frames.Query(location)
		return strings.HasPrefix(location, callback+"?") && returned.Get("code") != "" &&
			returned.Get("state") == state && returned.Get("iss") == a.server.Issuer
	})
	a.redeem("token"+suffix, widest, frames.Fields{
		field("grant_type", "authorization_code"), field("code_verifier", verifier), field("redirect_uri", callback), field("code", returned.Get("code")),
	})
}

// redeem trades a code or a refresh token for new tokens, of scopes up to widest.
func (a *assistant) redeem(name, widest string, grant frames.Fields) {
	const lifetime = 15 * 60 // seconds, as a caption says
	form := frames.FormRequest(append(grant, field("resource", a.address), field("client_id", a.clientID)))
	a.ask(name, a.server.Token, form, func(e *frames.Exchange) bool {
		before := a.tokens
		a.tokens = bodyOf[tokens](e)
		return strings.HasSuffix(a.tokens.Scope, widest) && a.tokens.Seconds == lifetime && a.tokens.Refresh != before.Refresh
	})
}

// greet runs the handshake, if the era has one. As in other lessons, it is logged but has no caption.
func (a *assistant) greet() {
	if c := a.client; a.era == frames.Legacy && a.Going() {
		c.Practice(a.address, withBearer(a.era.Call(c.NextID(), "initialize", frames.InitializeParams()), a.tokens.Access))
		c.Practice(a.address, withBearer(a.era.Call(0, "notifications/initialized", nil), a.tokens.Access))
	}
}

// revoke plays the owner, who finds the grant that replaced the first one, and ends it.
func (a *assistant) revoke() {
	if !a.Going() {
		return
	}
	var id string
	listed := a.client.Practice(practiceKeys, withBearer(frames.Request{Method: "GET"}, protocol.PracticeToken))
	for _, key := range bodyOf[protocol.Keys](listed).Keys {
		if key.Role == protocol.Service {
			id = key.ID
		}
	}
	a.ask("revoke", practiceKeys+"/"+id, withBearer(frames.Request{Method: "DELETE"}, protocol.PracticeToken),
		func(e *frames.Exchange) bool { return e.Response.Status == 204 })
}

// ask is a step that sends a request to an address of the practice kitchen.
func (a *assistant) ask(name, address string, request frames.Request, holds claim) *frames.Exchange {
	return a.step(name, holds, func() *frames.Exchange { return a.client.Practice(address, request) })
}

// mcp is a step that sends an MCP request, with the access token if there is one yet.
func (a *assistant) mcp(name string, holds claim, method string, params frames.Object) *frames.Exchange {
	return a.ask(name, a.address, withBearer(a.era.Call(a.client.NextID(), method, params), a.tokens.Access), holds)
}

func withBearer(r frames.Request, token string) frames.Request {
	if token != "" {
		r.Headers = r.Headers.With("Authorization", "Bearer "+token)
	}
	return r
}

func field(name, value string) frames.Header { return frames.Header{Name: name, Value: value} }

func bodyOf[T any](e *frames.Exchange) T { return decode[T]([]byte(e.Response.Body)) }
