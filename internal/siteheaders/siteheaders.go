// Package siteheaders is the one statement of the playground's security and
// cache headers, for the binary that serves it and the build that hands it to
// other hosts.
package siteheaders

// PagePolicy lets the page run only its own scripts, styles and modules. It may
// connect anywhere, because the user chooses which server to talk to. Every
// directive here is also valid in a <meta> tag.
const PagePolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; " +
	"img-src 'self' data:; manifest-src 'self'; worker-src 'self'; connect-src 'self' http: https:; " +
	"base-uri 'none'; form-action 'none'"

// CacheForever is the Cache-Control of a file whose address holds its hash.
const CacheForever = "public, max-age=31536000, immutable"

// Header is one response header.
type Header struct{ Name, Value string }

// Security returns the headers that every file of the site is served with.
func Security() []Header {
	return []Header{
		{"Content-Security-Policy", PagePolicy + "; frame-ancestors 'none'"},
		{"X-Content-Type-Options", "nosniff"},
		{"Referrer-Policy", "no-referrer"},
	}
}
