package protocol

import (
	"slices"
	"time"
)

// A Role is how much a caller may do. Each includes those before it.
type Role string

// The roles.
const (
	Anyone  Role = ""         // no credential
	Reader  Role = "lectura"  // reads, and calls the tools that are marked read-only
	Service Role = "servicio" // also makes everyday changes, and calls every tool
	Owner   Role = "dueno"    // also sets the server up, backs it up, and manages keys
)

// Roles lists those that a key can have, the smallest first.
var Roles = []Role{Reader, Service, Owner}

// Includes reports whether r may do all that other may.
func (r Role) Includes(other Role) bool { return slices.Index(Roles, r) >= slices.Index(Roles, other) }

// RoleHeader tells a caller its own role, on each reply of a server that has a
// token. Without it, the caller is the owner.
const RoleHeader = "Tizon-Rol"

// The limits of keys.
const (
	MaxKeys          = 200 // of one server, counting grants, suspended keys and unused links
	MaxKeyNameLength = 80
	MinTokenLength   = 20 // of a strong TIZON_TOKEN
	PairingMinutes   = 10
)

// TokenRecipe is a command that prints a strong token.
const TokenRecipe = "openssl rand -hex 24" //nolint:gosec // it is no secret

// PairingFragment starts the fragment of a pairing link. The code follows it.
const PairingFragment = "#emparejar="

// A KeyRequest is the body of POST /api/llaves and POST /api/enlaces.
type KeyRequest struct {
	Name   string `json:"nombre"`
	Role   Role   `json:"rol"`
	Screen string `json:"pantalla,omitempty"` // the page's own name for where a paired device opens
}

// A Key is a device's key or an assistant's OAuth grant.
type Key struct {
	ID      string    `json:"id"`
	Name    string    `json:"nombre"`
	Role    Role      `json:"rol"`
	Screen  string    `json:"pantalla,omitempty"`
	Client  string    `json:"cliente,omitempty"` // of a grant: the host, or the app's scheme, to which its code was sent
	Created time.Time `json:"creada"`
	Pending bool      `json:"pendiente,omitempty"`  // its link or code has not been used yet
	Expires time.Time `json:"vence,omitzero"`       // unless it is used, or renewed, before then
	Useless bool      `json:"inservible,omitempty"` // it was made with another TIZON_TOKEN, or for another server

	// A Suspended key came from a backup, and opens nothing until the owner admits it.
	Suspended bool `json:"suspendida,omitempty"`

	// Reused is when a grant was revoked because a spent code or refresh token of it came back.
	Reused time.Time `json:"reutilizada,omitzero"`

	Secret string   `json:"llave,omitempty"`   // only in the reply that makes or pairs it
	Code   string   `json:"codigo,omitempty"`  // only in the reply to POST /api/enlaces
	Links  []string `json:"enlaces,omitempty"` // of that code, at each address that another device can reach
}

// Keys is the reply to GET /api/llaves.
type Keys struct {
	Keys []Key `json:"llaves"`

	// Reused lists the grants that were lately revoked for reuse. Deleting one removes it from here.
	Reused []Key `json:"reutilizadas,omitempty"`

	// Unavailable is why no key can be made: NoTokenCode or WeakTokenCode.
	Unavailable string `json:"no_disponible,omitempty"`

	// OAuthURL is what to give an assistant. It is empty when OAuth is off.
	OAuthURL string `json:"url_oauth,omitempty"`
}

// A Pairing is the body of POST /api/emparejar, which answers with the Key.
type Pairing struct {
	Code string `json:"codigo"`
}

// The codes of problems with access.
const (
	NoCredentialCode = "token_requerido"  // 401
	SmallRoleCode    = "rol_insuficiente" // 403, with Problem.Role
	SuspendedCode    = "llave_suspendida" // 401: the same credential works once the owner admits it
	NoTokenCode      = "sin_token"        // 409 for a route of keys; 403 for a caller from beyond loopback
	WeakTokenCode    = "token_debil"      // the same
	DeadLinkCode     = "enlace_invalido"  // 401: used, expired, revoked or not ours
)
