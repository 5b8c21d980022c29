package api

import (
	"net/http"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access/credential"
	"github.com/tizon-mcp/tizon/core/present"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

func (d *door) getKeys(w http.ResponseWriter, r request) error {
	k, err := d.OpenKitchen()
	if err != nil {
		return err
	}
	keys, err := k.Keys(r.Context())
	if err != nil {
		return err
	}
	reused, err := k.ReusedGrants(r.Context())
	if err != nil {
		return err
	}
	reply := protocol.Keys{Keys: present.Each(keys, d.present), Reused: present.Each(reused, d.present)}
	if problem := d.whyNoKeys(); problem != nil {
		reply.Unavailable = problem.Code
	} else if issuer := d.issuer(); issuer != "" {
		reply.OAuthURL = issuer.Resource()
	}
	return writeJSON(w, http.StatusOK, reply)
}

func (d *door) postKey(w http.ResponseWriter, r request) error {
	key, err := d.issue(r, 0)
	if err != nil {
		return err
	}
	return d.writeKey(w, http.StatusCreated, key)
}

// postLink makes a key that waits for a device to open its link.
func (d *door) postLink(w http.ResponseWriter, r request) error {
	key, err := d.issue(r, protocol.PairingMinutes*time.Minute)
	if err != nil {
		return err
	}
	reply := d.present(key)
	reply.Code, err = d.signer().Sign(credential.Link, credential.Claims{Key: key.ID})
	if err != nil {
		return err
	}
	for _, address := range d.reachableAt() {
		reply.Links = append(reply.Links, address+"/"+protocol.PairingFragment+reply.Code)
	}
	return writeJSON(w, http.StatusCreated, reply)
}

var errDeadLink = newProblem(http.StatusUnauthorized, protocol.DeadLinkCode,
	"Ese enlace ya se usó, venció o no es de esta cocina. Cada uno sirve una vez, durante %d minutos: pide otro en Ajustes.", protocol.PairingMinutes)

// postPairing trades a link's code for its key.
func (d *door) postPairing(w http.ResponseWriter, r request) error {
	var pairing protocol.Pairing
	if err := r.readJSON(&pairing, `{"codigo":"tzl_…"}`); err != nil {
		return err
	}
	link, err := d.signer().Verify(credential.Link, pairing.Code, "")
	if err != nil {
		d.SlowGuess()
		return errDeadLink
	}
	k, err := d.OpenKitchen()
	if err != nil {
		return err
	}
	key, err := k.RedeemLink(r.Context(), link.Key)
	if isDead(err) || isSuspended(err) {
		return errDeadLink
	}
	if err != nil {
		return err
	}
	return d.writeKey(w, http.StatusOK, key)
}

func (d *door) deleteKey(w http.ResponseWriter, r request) error {
	k, err := d.OpenKitchen()
	if err != nil {
		return err
	}
	if err := k.RevokeKey(r.Context(), r.PathValue("id")); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

// postReactivation admits a key that a restore suspended.
func (d *door) postReactivation(w http.ResponseWriter, r request) error {
	k, err := d.OpenKitchen()
	if err != nil {
		return err
	}
	key, err := k.ReactivateKey(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, d.present(key))
}

func (d *door) issue(r request, redeemWithin time.Duration) (kitchen.Key, error) {
	if problem := d.whyNoKeys(); problem != nil {
		return kitchen.Key{}, problem
	}
	var asked protocol.KeyRequest
	if err := r.readJSON(&asked, `{"nombre":"Parrilla","rol":"servicio"}`); err != nil {
		return kitchen.Key{}, err
	}
	role, err := kitchen.ParseRole(asked.Role)
	if err != nil {
		return kitchen.Key{}, err
	}
	k, err := d.OpenKitchen()
	if err != nil {
		return kitchen.Key{}, err
	}
	return k.IssueKey(r.Context(), kitchen.Key{Name: asked.Name, Role: role, Screen: asked.Screen, Seal: d.signer().Seal()}, redeemWithin)
}

// whyNoKeys returns nil when keys can be made.
func (d *door) whyNoKeys() *protocol.Problem {
	switch {
	case d.Token == "":
		return errNoToken
	case !IsStrongToken(d.Token):
		return newProblem(http.StatusConflict, protocol.WeakTokenCode,
			"Las llaves se firman con TIZON_TOKEN, y el de esta cocina es fácil de adivinar. Cámbialo por %d o más caracteres al azar, como los que da: %s",
			protocol.MinTokenLength, protocol.TokenRecipe)
	}
	return nil
}

// writeKey answers with a key and its secret, which is never shown again.
func (d *door) writeKey(w http.ResponseWriter, status int, key kitchen.Key) error {
	secret, err := d.signer().Sign(credential.Key, credential.Claims{Key: key.ID})
	if err != nil {
		return err
	}
	reply := d.present(key)
	reply.Secret = secret
	return writeJSON(w, status, reply)
}

func (d *door) present(key kitchen.Key) protocol.Key {
	return protocol.Key{
		ID: key.ID, Name: key.Name, Role: key.Role.Word(), Screen: key.Screen, Client: key.Client,
		Created: key.Created, Pending: key.IsPending(), Expires: key.Expires, Useless: key.Seal != d.signer().Seal(),
		Suspended: key.Suspended, Reused: key.Reused,
	}
}

// reachableAt returns the addresses at which another device may find this
// kitchen. The owner's own is one of them, unless it is loopback.
func (d *door) reachableAt() []string {
	origin, isShared := d.r.Header.Get("Origin"), !isOwnMachine(d.r.Host)
	switch {
	case d.PublicURL != "":
		return []string{d.PublicURL}
	case isShared && strings.HasSuffix(origin, "://"+d.r.Host):
		return []string{origin} // which shows whether a proxy ends TLS
	case isShared:
		return []string{"http://" + d.r.Host}
	case d.Addresses != nil:
		return d.Addresses()
	}
	return nil
}
