// Package keystore is what a server provides if it wants keys and OAuth as well as its
// one token: a Store that remembers which keys are alive, and the words of its consent page.
//
// A Store holds no secret. What a caller presents is signed by package credential, and
// names its key by id.
package keystore

import (
	"context"
	"time"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// The codes with which a Store refuses a key.
const (
	CodeDead      teach.Code = protocol.NoCredentialCode // it was revoked, expired or used up
	CodeSuspended teach.Code = protocol.SuspendedCode    // it works again once the owner admits it
	CodeUnknown   teach.Code = "llave_desconocida"       // the owner named an id that is not alive
)

// A Key is a device's key, or the grant of an assistant that connected by OAuth.
type Key struct {
	ID     string
	Name   string
	Role   protocol.Role
	Screen string // where a paired device opens
	Client string // who received a grant's code; empty for a device's key
	Signer string // the fingerprint of the token that signed it

	Created time.Time
	Expires time.Time // unless it is redeemed or renewed before then; zero for never
	Pending bool      // its pairing link or authorization code has not been used yet

	// Next is the number of the key's next single-use credential. The pairing link or
	// authorization code is 0, and a grant's refresh tokens count up from 1.
	Next int

	// A Suspended key came from a backup, which cannot know whether it was revoked later.
	Suspended bool

	// Reused is when a grant was revoked because a spent code or refresh token came back.
	Reused time.Time
}

// A Renewal is the use of a grant's authorization code, or of one of its refresh tokens.
type Renewal struct {
	ID      string // the grant's
	Number  int    // of the credential that is used, as in Key.Next
	Holder  string // the same text whenever the same client asks
	Replace bool   // also ends the other grants of that holder
}

// A Store remembers keys. It refuses with a *teach.Refusal, and any other error is a
// failure whose details the caller is not told.
type Store interface {
	// Key returns a key that may be used now, or refuses with CodeDead or CodeSuspended.
	Key(ctx context.Context, id string) (Key, error)

	// Keys returns what the owner is shown, oldest first: the keys that are alive or
	// suspended, and the grants that were lately revoked for reuse.
	Keys(ctx context.Context) ([]Key, error)

	// IssueKey adds a key with the Name, Role, Screen, Client and Signer given. If
	// redeemWithin is not zero, the key dies unless its link or code is used by then.
	IssueKey(ctx context.Context, key Key, redeemWithin time.Duration) (Key, error)

	// RedeemLink uses up a pairing link. It refuses a second use with CodeDead.
	RedeemLink(ctx context.Context, id string) (Key, error)

	// RevokeKey ends a key for the owner, and ReactivateKey admits a suspended one.
	// Both refuse with CodeUnknown.
	RevokeKey(ctx context.Context, id string) error
	ReactivateKey(ctx context.Context, id string) (Key, error)

	// RenewGrant uses up a code or a refresh token, or refuses as Key does. A credential
	// that comes back too long after its use may have been copied, so the grant is
	// revoked. It is then returned with Reused set, beside a refusal with CodeDead.
	RenewGrant(ctx context.Context, renewal Renewal) (Key, error)

	// EndGrant revokes a grant for its own client. It does nothing if the grant is dead.
	EndGrant(ctx context.Context, id string) error
}

// Consent is how a server presents itself to OAuth clients, and to its owner on the
// consent page. A field that is left empty gets words that suit any server.
type Consent struct {
	Product  string    // "Shelves"
	Question lang.Text // the page's heading: "Let an assistant use your library?"
	Label    lang.Text // beside the server's name and address: "Library"
	Noun     lang.Text // within a sentence: "this library"

	// KeysPage is where the owner makes and revokes keys, as it follows "in": "Settings".
	// OAuth's errors repeat it, so it must be ASCII.
	KeysPage lang.Text

	Read  Scope // gives protocol.Reader
	Write Scope // gives protocol.Service
}

// A Scope is a role as OAuth names it.
type Scope struct {
	Name string
	Help lang.Text // what it lets an assistant do
}
