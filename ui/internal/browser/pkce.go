//go:build js && wasm

package browser

import (
	"encoding/base64"
	"syscall/js"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
)

// NewPKCE uses Web Crypto, since crypto/sha256 would add over 40 KB to the page's download.
func (b *Browser) NewPKCE() (verifier, challenge string, ok bool) {
	const size = 32 // bytes, of the randomness and of a SHA-256
	crypto, bytes := b.window.Get("crypto"), b.window.Get("Uint8Array")
	if !crypto.Get("subtle").Truthy() {
		return "", "", false
	}
	encode := func(array js.Value) string {
		data := make([]byte, size)
		js.CopyBytesToGo(data, array)
		return base64.RawURLEncoding.EncodeToString(data)
	}
	verifier = encode(crypto.Call("getRandomValues", bytes.New(size)))
	sum, err := dom.Await(crypto.Get("subtle").Call("digest", "SHA-256", b.window.Get("TextEncoder").New().Call("encode", verifier)))
	if err != nil {
		return "", "", false
	}
	return verifier, encode(bytes.New(sum)), true
}
