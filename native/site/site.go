// Package site serves the playground from inside the binary.
//
// The dev task runner shows the compiler a built site at files/playground,
// through an overlay. A plain go build finds only files/missing.html, a page
// that says how to add the playground.
package site

import (
	"embed"
	"io/fs"
	"net/http"

	"github.com/tizon-mcp/tizon/internal/siteheaders"
)

//go:embed files
var files embed.FS

const (
	playgroundDir = "files/playground"
	missingPage   = "files/missing.html"
)

// isEmbedded reports whether this binary holds the playground.
func isEmbedded() bool {
	_, err := fs.Stat(files, playgroundDir)
	return err == nil
}

// Handler answers GET and HEAD for the page and its files, and 404 for any
// other path. Files are sent as they were compressed at build time.
func Handler(app siteheaders.App) http.Handler {
	h := handler{files: files, dir: playgroundDir, page: missingPage, late: lateDir, security: siteheaders.Security(app)}
	if isEmbedded() {
		h.page = playgroundDir + "/index.html"
	}
	return h
}
