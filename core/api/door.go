package api

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access/credential"
	"github.com/tizon-mcp/tizon/core/mcp/access/oauth"
	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// A door decides whether one request may pass, and answers those about access itself.
type door struct {
	*Access
	w http.ResponseWriter
	r *http.Request

	expires    time.Time // of the caller's access token, if it has one
	suspension error     // why the caller's key is refused, if it is only suspended
}

type doorKey struct{}

var (
	errNoCredential = newProblem(http.StatusUnauthorized, protocol.NoCredentialCode,
		"Falta el token o la llave de esta cocina, o no es válido. Envíalo en la cabecera Authorization: Bearer TOKEN.")
	errNoToken = newProblem(http.StatusConflict, protocol.NoTokenCode,
		"Esta cocina no tiene token, así que no pide llaves. Para usarlas, inicia el servidor con TIZON_TOKEN.")
	errElsewhere = newProblem(http.StatusMisdirectedRequest, "cocina_en_otra_parte", "La credencial es buena, pero esta no es su cocina.")
)

// admit holds the caller to the role that its route needs, and then answers the
// request or passes it to next.
func (d *door) admit(next http.Handler) error {
	principal, err := d.verify(d.bearer())
	if err != nil {
		return err
	}
	if d.Token != "" && principal.Role != protocol.Anyone {
		d.w.Header().Set(protocol.RoleHeader, string(principal.Role))
	}
	// The path is read both as sent and cleaned, so that the role holds however next reads it.
	route := Match(d.r.Method, d.r.URL.Path)
	for _, needed := range []protocol.Role{route.role, Match(d.r.Method, path.Clean(d.r.URL.Path)).role} {
		if !principal.Role.Includes(needed) {
			return d.refuse(principal.Role, needed)
		}
	}
	ctx := caller.WithPrincipal(d.r.Context(), principal)
	if principal.Key != "" {
		ctx = context.WithValue(ctx, doorKey{}, d)
	}
	d.r = d.r.WithContext(ctx)

	serve, isOurs := route.serve.(func(*door, http.ResponseWriter, request) error)
	if !isOurs {
		next.ServeHTTP(d.w, d.r)
		return nil
	}
	defer recoverFrom(d.w, d.Log)
	setReplyHeaders(d.w)
	return serve(d, d.w, route.request(d.r))
}

func (d *door) bearer() string {
	scheme, given, _ := strings.Cut(d.r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(given)
}

// verify returns whom a secret proves the caller to be, which for a wrong, dead or
// suspended one is protocol.Anyone. Only a secret that is ours leads to the kitchen.
func (d *door) verify(secret string) (caller.Principal, error) {
	switch {
	case d.Token != "" && !isSame(secret, d.Token):
		return d.verifyKey(secret)
	case d.Elsewhere:
		return caller.Principal{}, errElsewhere
	}
	return caller.Principal{Role: protocol.Owner}, nil
}

// isSame compares digests, so that timing tells nothing of the token's length either.
func isSame(a, b string) bool {
	aSum, bSum := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(aSum[:], bSum[:]) == 1
}

func (d *door) verifyKey(secret string) (caller.Principal, error) {
	kind := credential.Key
	if strings.HasPrefix(secret, string(credential.Access)) {
		kind = credential.Access
	}
	claims, err := d.signer().Verify(kind, secret, d.issuer().Resource())
	if errors.Is(err, credential.ErrForged) && secret != "" {
		d.SlowGuess()
	}
	isForRoute := kind == credential.Key || d.isForMCP()
	if err != nil || !isForRoute || d.Kitchen == nil {
		return caller.Principal{}, nil //nolint:nilerr // a wrong secret proves nobody, which is no failure of ours
	}

	// The limit comes first, so that it also keeps a revoked key from busying the store.
	if err := d.LimitRequests(claims.Key); err != nil {
		return caller.Principal{}, err
	}
	key, err := d.liveKey(d.r.Context(), claims.Key)
	switch {
	case isSuspended(err):
		d.suspension = newProblem(http.StatusUnauthorized, protocol.SuspendedCode, "%s", err)
		return caller.Principal{}, nil
	case isDead(err):
		return caller.Principal{}, nil
	case err != nil:
		return caller.Principal{}, err
	}
	principal := caller.Principal{Role: key.Role.Word(), Key: key.ID}
	if kind == credential.Access {
		principal.Role, d.expires = claims.Role, claims.Expires
	}
	return principal, nil
}

func (d *door) liveKey(ctx context.Context, id string) (kitchen.Key, error) {
	k, err := d.OpenKitchen()
	if err != nil {
		return kitchen.Key{}, err
	}
	return k.Key(ctx, id)
}

func isDead(err error) bool      { return isRefusal(err, kitchen.CodeDeadKey) }
func isSuspended(err error) bool { return isRefusal(err, kitchen.CodeSuspendedKey) }

func isRefusal(err error, code teach.Code) bool {
	refusal, ok := errors.AsType[*teach.Refusal](err)
	return ok && refusal.Code == code
}

// OpenKitchen implements oauth.Host.
func (d *door) OpenKitchen() (*kitchen.Kitchen, error) {
	switch {
	case d.Elsewhere:
		return nil, errElsewhere
	case d.Kitchen == nil:
		return nil, errNoToken
	}
	return d.Kitchen()
}

func (d *door) signer() credential.Signer {
	return credential.Signer{Token: d.Token, Kitchen: d.Name, Now: d.Now}
}

func (d *door) isForMCP() bool { return strings.TrimSuffix(d.r.URL.Path, "/") == oauth.ResourcePath }

// refuse returns the problem of a caller whose role is too small.
func (d *door) refuse(has, needed protocol.Role) error {
	if has == protocol.Anyone {
		failure := ""
		if d.bearer() != "" {
			failure = "invalid_token"
		}
		// Many clients never ask for more than they were first told to, so both scopes
		// are named whatever the call needs. The owner can narrow them when consenting.
		d.challenge(failure, protocol.Service)
		return cmp.Or[error](d.suspension, errNoCredential)
	}
	return &protocol.Problem{Status: http.StatusForbidden, Code: protocol.SmallRoleCode, Role: needed,
		Detail: fmt.Sprintf("Esto requiere el rol %s, y esta llave tiene el rol %s. Nada cambió. Pide otra a quien administra la cocina.", needed, has)}
}

// challenge says why a bearer token was refused, if one was, and tells an MCP client where
// to get one for a role, if OAuth is on.
func (d *door) challenge(failure string, role protocol.Role) {
	parameters := []string{plainChallenge}
	if issuer := d.issuer(); issuer != "" && d.isForMCP() {
		parameters = append(parameters, issuer.Challenge(d.r.URL, role))
	}
	if failure != "" {
		parameters = append(parameters, fmt.Sprintf("error=%q", failure))
	}
	if d.suspension != nil {
		parameters = append(parameters, fmt.Sprintf("error_description=%q", oauth.SuspendedDescription))
	}
	d.w.Header().Set("WWW-Authenticate", strings.Join(parameters, ", "))
}

// IsRevoked reports whether the credential that Guard admitted a request with has
// died since. Whoever holds a request asks it before each answer.
func IsRevoked(ctx context.Context) bool {
	d, hasKey := ctx.Value(doorKey{}).(*door)
	if !hasKey {
		return false
	}
	_, err := d.liveKey(ctx, caller.PrincipalOf(ctx).Key)
	return isDead(err) || isSuspended(err) || !d.expires.IsZero() && !d.Now().Before(d.expires)
}

// RefuseRevoked answers a held request for which IsRevoked is true.
func RefuseRevoked(w http.ResponseWriter) { writeProblem(w, *errNoCredential) }
