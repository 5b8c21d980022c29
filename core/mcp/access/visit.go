package access

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/access/credential"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/core/mcp/access/oauth"
	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// A visit is one request on its way through the guard.
type visit struct {
	*Config
	router *web.Router
	w      http.ResponseWriter
	r      *http.Request

	key        string    // the id of the caller's key or grant, if it has one
	expires    time.Time // of the caller's access token, if it has one
	suspension error     // why the caller's key is refused, if it is only suspended
}

type visitKey struct{}

var (
	errElsewhere = web.Errorf(http.StatusMisdirectedRequest, "en_otra_parte",
		"La credencial es buena, pero sus datos están en otra parte.", "The credential is good, but its data is elsewhere.")
	errNoKeyStore = web.Errorf(http.StatusConflict, protocol.NoTokenCode,
		"Este servidor no usa llaves: solo acepta su token.", "This server has no keys: it takes only its token.")
)

// admit refuses a caller whose role is too small for the route, and passes on any other.
func (v *visit) admit(next http.Handler) error {
	principal, err := v.verify(v.bearer())
	if err != nil {
		return err
	}
	if v.Token != "" && principal.Role != protocol.Anyone {
		v.w.Header().Set(protocol.RoleHeader, string(principal.Role))
	}
	route := v.router.Match(v.r)
	for _, needed := range []protocol.Role{route.Role, v.roleOfCleanPath()} {
		if !principal.Role.Includes(needed) {
			return v.refuse(principal.Role, needed)
		}
	}
	ctx := caller.WithPrincipal(v.r.Context(), principal)
	if v.key = principal.Key; v.key != "" {
		ctx = caller.WithCredential(ctx, v)
	}
	if isOwnRoute(route) {
		ctx, next = context.WithValue(ctx, visitKey{}, v), v.router
	}
	next.ServeHTTP(v.w, v.r.WithContext(ctx))
	return nil
}

// roleOfCleanPath returns the role for an oddly written path, such as //api/x or
// /y/../api/x, once it is tidied. So the role holds even if next tidies paths.
func (v *visit) roleOfCleanPath() protocol.Role {
	clean := path.Clean(v.r.URL.Path)
	if clean == v.r.URL.Path && v.r.URL.RawPath == "" {
		return protocol.Anyone
	}
	return v.router.Match(&http.Request{Method: v.r.Method, URL: &url.URL{Path: clean}}).Role
}

func (v *visit) bearer() string {
	scheme, given, _ := strings.Cut(v.r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(given)
}

// verify returns whom a secret proves the caller to be. A wrong, dead or suspended one
// proves nobody, and gives the role protocol.Anyone. Without a Token, everyone is the owner.
func (v *visit) verify(secret string) (caller.Principal, error) {
	switch {
	case v.Token != "" && !isSame(secret, v.Token):
		return v.verifyKey(secret)
	case v.Elsewhere:
		return caller.Principal{}, errElsewhere
	}
	return caller.Principal{Role: protocol.Owner}, nil
}

// isSame compares digests, so that timing tells nothing of the token's length either.
func isSame(a, b string) bool {
	aSum, bSum := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(aSum[:], bSum[:]) == 1
}

func (v *visit) verifyKey(secret string) (caller.Principal, error) {
	kind := credential.Key
	if strings.HasPrefix(secret, string(credential.Access)) {
		kind = credential.Access
	}
	claims, err := v.signer().Verify(kind, secret, v.issuer().Resource())
	if errors.Is(err, credential.ErrForged) && secret != "" {
		v.SlowGuess()
	}
	isForRoute := kind == credential.Key || v.isForMCP()
	if err != nil || !isForRoute || v.Keys == nil {
		return caller.Principal{}, nil //nolint:nilerr // a wrong secret proves nobody, which is no failure of ours
	}

	// The limit comes first, so that it also keeps a revoked key from busying the store.
	if err := v.LimitRequests(claims.Key); err != nil {
		return caller.Principal{}, err
	}
	key, err := v.liveKey(v.r.Context(), claims.Key)
	switch refusal, _ := errors.AsType[*teach.Refusal](err); {
	case teach.CodeOf(err) == keystore.CodeSuspended:
		v.suspension = web.Refused(http.StatusUnauthorized, refusal)
		return caller.Principal{}, nil
	case teach.CodeOf(err) == keystore.CodeDead:
		return caller.Principal{}, nil
	case err != nil:
		return caller.Principal{}, err
	}
	principal := caller.Principal{Role: key.Role, Key: key.ID}
	if kind == credential.Access {
		principal.Role, v.expires = claims.Role, claims.Expires
	}
	return principal, nil
}

func (v *visit) liveKey(ctx context.Context, id string) (keystore.Key, error) {
	store, err := v.OpenKeys()
	if err != nil {
		return keystore.Key{}, err
	}
	return store.Key(ctx, id)
}

// isUnusable reports whether a store has refused a key as dead or suspended.
func isUnusable(err error) bool {
	code := teach.CodeOf(err)
	return code == keystore.CodeDead || code == keystore.CodeSuspended
}

// OpenKeys implements oauth.Host.
func (v *visit) OpenKeys() (keystore.Store, error) {
	switch {
	case v.Elsewhere:
		return nil, errElsewhere
	case v.Keys != nil:
		return v.Keys()
	case v.Token == "":
		return nil, web.ErrNoToken
	}
	return nil, errNoKeyStore
}

func (v *visit) signer() credential.Signer {
	return credential.Signer{Token: v.Token, Server: v.Name, Now: v.Now}
}

func (v *visit) isForMCP() bool { return strings.TrimSuffix(v.r.URL.Path, "/") == oauth.ResourcePath }

// refuse returns the problem of a caller whose role is too small.
func (v *visit) refuse(has, needed protocol.Role) error {
	if has == protocol.Anyone {
		failure := ""
		if v.bearer() != "" {
			failure = "invalid_token"
		}
		// Many clients never ask for more than they were first told to, so both scopes
		// are named whatever the call needs. The owner can narrow them when consenting.
		v.challenge(failure, protocol.Service)
		return cmp.Or[error](v.suspension, web.ErrNoCredential)
	}
	v.AskForRole(needed)
	return &web.Problem{Status: http.StatusForbidden, Code: protocol.SmallRoleCode, Role: needed, Detail: lang.F(
		"Esto requiere el rol %s, y esta llave tiene el rol %s. Nada cambió. Pide otra a quien administra el servidor.",
		"This needs the role %s, and this key has the role %s. Nothing changed. Ask whoever runs the server for another.", needed, has)}
}

// challenge sets WWW-Authenticate. It gives OAuth's code for the failure, unless that is
// empty. If OAuth is on, it also tells an MCP client where to get a token for the role.
func (v *visit) challenge(failure string, role protocol.Role) {
	parameters := []string{web.Challenge}
	if v.issuer() != "" && v.isForMCP() {
		parameters = append(parameters, v.oauth().Challenge(v.r.URL, role))
	}
	if failure != "" {
		parameters = append(parameters, fmt.Sprintf("error=%q", failure))
	}
	if v.suspension != nil {
		parameters = append(parameters, fmt.Sprintf("error_description=%q", v.oauth().SuspendedDescription().In(web.Language(v.r))))
	}
	v.w.Header().Set("WWW-Authenticate", strings.Join(parameters, ", "))
}

// AskForRole implements caller.Credential.
func (v *visit) AskForRole(needed protocol.Role) { v.challenge("insufficient_scope", needed) }

// IsRevoked implements caller.Credential.
func (v *visit) IsRevoked(ctx context.Context) bool {
	_, err := v.liveKey(ctx, v.key)
	return isUnusable(err) || !v.expires.IsZero() && !v.Now().Before(v.expires)
}
