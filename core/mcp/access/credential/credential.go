// Package credential signs and verifies what callers present in place of the owner's
// token. Each is a JWT, whose signing key is derived from that token, the credential's
// kind and the server's name. So no secret is stored, every replica can verify one before
// reading anything, and none is good for another purpose or server.
//
// A valid signature does not say that a key is still alive. The store of keys does.
package credential

import (
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

// A Kind is what a credential is for. Its value starts the credential's text.
type Kind string

// The kinds.
const (
	Key     Kind = "tzk_" // a device's bearer token
	Link    Kind = "tzl_" // pairs a device, once
	Code    Kind = "tzc_" // OAuth's authorization code
	Access  Kind = "tza_" // OAuth's access token
	Refresh Kind = "tzr_" // OAuth's refresh token
)

// maxLength bounds what is parsed for a stranger. The longest is a Code.
const maxLength = 2048

// Claims are what a credential says. Only OAuth's have more than Key.
type Claims struct {
	Key      string    // the id of the key or grant
	Audience string    // the MCP endpoint that it opens
	Expires  time.Time // zero if only the store ends it
	Details
}

// Details are the claims that JWT has no name for.
type Details struct {
	Role      protocol.Role `json:"role,omitempty"`
	Number    int           `json:"turn,omitempty"`      // see keystore.Renewal
	Client    string        `json:"client,omitempty"`    // a digest of the client's id
	Redirect  string        `json:"redirect,omitempty"`  // a digest of where the code was sent
	Challenge string        `json:"challenge,omitempty"` // a digest of PKCE's
	Replace   bool          `json:"replace,omitempty"`   // see keystore.Renewal
}

type payload struct {
	jwt.RegisteredClaims
	Details
}

// The ways in which Verify fails.
var (
	ErrForged = errors.New("not a credential of this server")
	ErrUnfit  = errors.New("the credential has expired, or is for another audience")
)

// A Signer makes and checks one server's credentials.
type Signer struct {
	Token  string // the owner's
	Server string // its name
	Now    func() time.Time
}

// IsStrong reports whether credentials may be made from a token. Whoever holds
// one can test guesses of the token offline, so it must be beyond guessing.
func IsStrong(token string) bool {
	const minDistinct = 8
	distinct := map[rune]bool{}
	for _, r := range token {
		distinct[r] = true
	}
	return len(token) >= protocol.MinTokenLength && len(distinct) >= minDistinct
}

// Sign returns a new credential.
func (s Signer) Sign(kind Kind, c Claims) (string, error) {
	p := payload{jwt.RegisteredClaims{Subject: c.Key}, c.Details}
	if c.Audience != "" {
		p.Audience, p.ID = jwt.ClaimStrings{c.Audience}, rand.Text()
	}
	if !c.Expires.IsZero() {
		p.ExpiresAt = jwt.NewNumericDate(c.Expires)
	}
	signed, err := jwt.NewWithClaims(jwt.SigningMethodHS256, p).SignedString(s.derive(string(kind)))
	return string(kind) + signed, err
}

// Verify returns the claims of a credential of that kind. The audience is empty
// for a Key or a Link.
func (s Signer) Verify(kind Kind, text, audience string) (Claims, error) {
	signed, isKind := strings.CutPrefix(text, string(kind))
	if !isKind || len(text) > maxLength || !IsStrong(s.Token) {
		return Claims{}, ErrForged
	}
	options := []jwt.ParserOption{jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name}), jwt.WithStrictDecoding(), jwt.WithTimeFunc(s.Now)}
	if kind != Key && kind != Link {
		options = append(options, jwt.WithAudience(audience))
	}
	var p payload
	_, err := jwt.ParseWithClaims(signed, &p, func(*jwt.Token) (any, error) { return s.derive(string(kind)), nil }, options...)
	switch {
	case errors.Is(err, jwt.ErrTokenInvalidClaims):
		return Claims{}, ErrUnfit
	case err != nil:
		return Claims{}, ErrForged
	}
	claims := Claims{Key: p.Subject, Audience: audience, Details: p.Details}
	if p.ExpiresAt != nil {
		claims.Expires = p.ExpiresAt.Time
	}
	return claims, nil
}

// Fingerprint is stored with each key, to tell those that this Signer made from those of
// an earlier token or another server. It is too short to confirm a guess of the token.
func (s Signer) Fingerprint() string { return hex.EncodeToString(s.derive("seal")[:2]) }

// derive returns the signing key for a purpose. Any change to it would invalidate every
// credential that has been issued.
func (s Signer) derive(purpose string) []byte {
	key, _ := hkdf.Key(sha256.New, []byte(s.Token), nil, "tizon "+purpose+" "+s.Server, sha256.Size) // it fails only for a longer key
	return key
}
