package access

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/access/credential"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/core/mcp/access/oauth"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

func (v *visit) getKeys(w http.ResponseWriter, r *http.Request) error {
	store, err := v.OpenKeys()
	if err != nil {
		return err
	}
	keys, err := store.Keys(r.Context())
	if err != nil {
		return err
	}
	reply := protocol.Keys{Keys: []protocol.Key{}}
	for _, key := range keys {
		if key.Reused.IsZero() {
			reply.Keys = append(reply.Keys, v.present(key))
		} else {
			reply.Reused = append(reply.Reused, v.present(key))
		}
	}
	if problem := v.whyNoKeys(); problem != nil {
		reply.Unavailable = string(problem.Code)
	} else if issuer := v.issuer(); issuer != "" {
		reply.OAuthURL = issuer.Resource()
	}
	return web.WriteJSON(w, http.StatusOK, reply)
}

func (v *visit) postKey(w http.ResponseWriter, r *http.Request) error {
	key, err := v.issue(r, 0)
	if err != nil {
		return err
	}
	return v.writeKey(w, http.StatusCreated, key)
}

// postLink makes a key that waits for a device to open its link.
func (v *visit) postLink(w http.ResponseWriter, r *http.Request) error {
	key, err := v.issue(r, protocol.PairingMinutes*time.Minute)
	if err != nil {
		return err
	}
	reply := v.present(key)
	reply.Code, err = v.signer().Sign(credential.Link, credential.Claims{Key: key.ID})
	if err != nil {
		return err
	}
	for _, address := range v.reachableAt() {
		reply.Links = append(reply.Links, address+"/"+protocol.PairingFragment+reply.Code)
	}
	return web.WriteJSON(w, http.StatusCreated, reply)
}

func (v *visit) deadLink() error {
	return web.Errorf(http.StatusUnauthorized, protocol.DeadLinkCode,
		"Ese enlace ya se usó, venció o no es de este servidor. Cada uno sirve una vez, durante %d minutos: pide otro en %s.",
		"That link was already used, has expired or is not this server's. Each works once, for %d minutes: ask for another in %s.",
		protocol.PairingMinutes, oauth.WithDefaults(v.Consent).KeysPage)
}

// postPairing trades a link's code for its key.
func (v *visit) postPairing(w http.ResponseWriter, r *http.Request) error {
	var pairing protocol.Pairing
	if err := web.ReadJSON(r, &pairing, `{"codigo":"tzl_…"}`); err != nil {
		return err
	}
	link, err := v.signer().Verify(credential.Link, pairing.Code, "")
	if err != nil {
		v.SlowGuess()
		return v.deadLink()
	}
	store, err := v.OpenKeys()
	if err != nil {
		return err
	}
	key, err := store.RedeemLink(r.Context(), link.Key)
	if isUnusable(err) {
		return v.deadLink()
	}
	if err != nil {
		return err
	}
	return v.writeKey(w, http.StatusOK, key)
}

func (v *visit) deleteKey(w http.ResponseWriter, r *http.Request) error {
	store, err := v.OpenKeys()
	if err != nil {
		return err
	}
	if err := store.RevokeKey(r.Context(), r.PathValue("id")); err != nil {
		return asNotFound(err)
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

// postReactivation admits a key that a restore suspended.
func (v *visit) postReactivation(w http.ResponseWriter, r *http.Request) error {
	store, err := v.OpenKeys()
	if err != nil {
		return err
	}
	key, err := store.ReactivateKey(r.Context(), r.PathValue("id"))
	if err != nil {
		return asNotFound(err)
	}
	return web.WriteJSON(w, http.StatusOK, v.present(key))
}

// asNotFound gives the status 404 to a store's refusal of an unknown key.
func asNotFound(err error) error {
	if refusal, ok := errors.AsType[*teach.Refusal](err); ok && refusal.Code == keystore.CodeUnknown {
		return web.Refused(http.StatusNotFound, refusal)
	}
	return err
}

func (v *visit) issue(r *http.Request, redeemWithin time.Duration) (keystore.Key, error) {
	if problem := v.whyNoKeys(); problem != nil {
		return keystore.Key{}, problem
	}
	var asked protocol.KeyRequest
	if err := web.ReadJSON(r, &asked, `{"nombre":"Tableta","rol":"servicio"}`); err != nil {
		return keystore.Key{}, err
	}
	role := protocol.Role(prose.Fold(string(asked.Role)))
	if !slices.Contains(protocol.Roles, role) {
		return keystore.Key{}, teach.Refuse(teach.CodeInvalid, "%s no es un rol. Los roles son: %s, %s y %s.", "%s is not a role. The roles are: %s, %s and %s.",
			prose.Echo(string(asked.Role)), protocol.Reader, protocol.Service, protocol.Owner)
	}
	store, err := v.OpenKeys()
	if err != nil {
		return keystore.Key{}, err
	}
	return store.IssueKey(r.Context(), keystore.Key{Name: asked.Name, Role: role, Screen: asked.Screen, Signer: v.signer().Fingerprint()}, redeemWithin)
}

// whyNoKeys returns nil when keys can be made.
func (v *visit) whyNoKeys() *web.Problem {
	switch {
	case v.Token == "":
		return web.ErrNoToken
	case !IsStrongToken(v.Token):
		return web.Errorf(http.StatusConflict, protocol.WeakTokenCode,
			"Las llaves se firman con TIZON_TOKEN, y el de este servidor es fácil de adivinar. Cámbialo por %d o más caracteres al azar, como los que da: %s",
			"Keys are signed with TIZON_TOKEN, and this server's is easy to guess. Change it to %d or more random characters, such as those from: %s",
			protocol.MinTokenLength, protocol.TokenRecipe)
	}
	return nil
}

// writeKey answers with a key and its secret, which is never shown again.
func (v *visit) writeKey(w http.ResponseWriter, status int, key keystore.Key) error {
	secret, err := v.signer().Sign(credential.Key, credential.Claims{Key: key.ID})
	if err != nil {
		return err
	}
	reply := v.present(key)
	reply.Secret = secret
	return web.WriteJSON(w, status, reply)
}

func (v *visit) present(key keystore.Key) protocol.Key {
	return protocol.Key{
		ID: key.ID, Name: key.Name, Role: key.Role, Screen: key.Screen, Client: key.Client,
		Created: key.Created, Pending: key.Pending, Expires: key.Expires, Useless: key.Signer != v.signer().Fingerprint(),
		Suspended: key.Suspended, Reused: key.Reused,
	}
}

// reachableAt returns the addresses at which another device may find this
// server. The one that the owner called will do, unless it is loopback.
func (v *visit) reachableAt() []string {
	origin, isShared := v.r.Header.Get("Origin"), !isOwnMachine(v.r.Host)
	switch {
	case v.PublicURL != "":
		return []string{v.PublicURL}
	case isShared && strings.HasSuffix(origin, "://"+v.r.Host):
		return []string{origin} // which shows whether a proxy ends TLS
	case isShared:
		return []string{"http://" + v.r.Host}
	case v.Addresses != nil:
		return v.Addresses()
	}
	return nil
}
