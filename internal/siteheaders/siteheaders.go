// Package siteheaders is the one statement of the playground's security and
// cache headers, for the binary that serves it and the build that hands it to
// other hosts.
package siteheaders

import (
	"sync"

	"github.com/tizon-mcp/tizon/core/surface"
)

// PagePolicy lets the page run only its own scripts, styles and modules. Those
// of this build's MCP App are inline, in a sandboxed frame that inherits the
// policy, so they are named by their hashes. The page may connect anywhere,
// because the user chooses which server to talk to. Every directive here is also
// valid in a <meta> tag.
var PagePolicy = sync.OnceValue(func() string { return pagePolicy(surface.AppHashes()) })

func pagePolicy(appScript, appStyle string) string {
	return "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' " + appScript + "; style-src 'self' " + appStyle + "; " +
		"img-src 'self' data:; manifest-src 'self'; worker-src 'self'; connect-src 'self' http: https:; " +
		"base-uri 'none'; form-action 'none'"
}

// CacheForever is the Cache-Control of a file whose address holds its hash.
const CacheForever = "public, max-age=31536000, immutable"

// Header is one response header.
type Header struct{ Name, Value string }

// Security returns the headers that every file of the site is served with.
func Security() []Header {
	return []Header{
		{"Content-Security-Policy", PagePolicy() + "; frame-ancestors 'none'"},
		{"X-Content-Type-Options", "nosniff"},
		{"Referrer-Policy", "no-referrer"},
	}
}
