// Package siteheaders is the one statement of the playground's security and
// cache headers, for the binary that serves it and the build that hands it to
// other hosts.
package siteheaders

// An App holds the hashes of an MCP App's inline script and style, as sources of a
// content policy. The zero value is for a server that has no App.
type App struct{ Script, Style string }

// PagePolicy lets the page run only its own scripts, styles and modules, and the App's.
// The App runs in a sandboxed frame that inherits the policy, so it has to be named here.
// The page may connect anywhere, because the user chooses which server to talk to. Every
// directive is also valid in a <meta> tag.
func PagePolicy(app App) string {
	return "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' " + app.Script + "; style-src 'self' " + app.Style + "; " +
		"img-src 'self' data:; manifest-src 'self'; worker-src 'self'; connect-src 'self' http: https:; " +
		"base-uri 'none'; form-action 'none'"
}

// CacheForever is the Cache-Control of a file whose address holds its hash.
const CacheForever = "public, max-age=31536000, immutable"

// Header is one response header.
type Header struct{ Name, Value string }

// Security returns the headers that every file of the site is served with.
func Security(app App) []Header {
	return []Header{
		{"Content-Security-Policy", PagePolicy(app) + "; frame-ancestors 'none'"},
		{"X-Content-Type-Options", "nosniff"},
		{"Referrer-Policy", "no-referrer"},
	}
}
