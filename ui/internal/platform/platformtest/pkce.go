package platformtest

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
)

// NewPKCE fails if the page is Insecure.
func (b *Browser) NewPKCE() (verifier, challenge string, ok bool) {
	if b.Insecure {
		return "", "", false
	}
	verifier = rand.Text() + rand.Text()
	sum := sha256.Sum256([]byte(verifier))
	return verifier, base64.RawURLEncoding.EncodeToString(sum[:]), true
}
