// Package boardapp is the board as an MCP App: one HTML document that a host
// shows, in a sandboxed frame, beside the answer of pedidos_activos.
//
// The document reads tizon://tablero and calls avanzar_pedido, both through its
// host. States, lateness, allergies and order come from the server. It is plain
// JavaScript, because a host's default policy forbids WebAssembly and the network.
package boardapp

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"io/fs"
	"regexp"
	"strings"
	"sync"

	"github.com/tizon-mcp/tizon/core/release"
	"github.com/tizon-mcp/tizon/internal/lang"
)

// The App's address, and the media type by which a host knows it for one.
const (
	URI       = "ui://tizon/tablero"
	MediaType = "text/html;profile=mcp-app"
)

//go:embed *.html *.css *.js
var sources embed.FS

// HTML returns the whole document. Its script holds both languages, and picks the one
// in the document's lang attribute, so only that attribute differs between them.
func HTML(l lang.Language) string { return strings.Replace(document(), "{lang}", l.String(), 1) }

var document = sync.OnceValue(func() string { return assemble(sources) })

// Hashes returns the Content-Security-Policy sources that allow exactly the
// document's script and its style.
func Hashes() (scriptHash, styleHash string) { return hash(script(sources)), hash(style(sources)) }

func assemble(files fs.FS) string {
	return strings.NewReplacer(
		`{version}`, release.Version,
		`<link rel="stylesheet" href="board.css">`, "<style>"+style(files)+"</style>",
		`<script type="module" src="board.js"></script>`, `<script type="module">`+script(files)+"</script>",
	).Replace(read(files, "board.html"))
}

func style(files fs.FS) string { return read(files, "board.css") }

// script joins the modules into one, each after those that it imports. Their
// top-level names must therefore differ.
func script(files fs.FS) string {
	importLine := regexp.MustCompile(`(?m)^import .*\n`)
	return importLine.ReplaceAllString(read(files, "words.js")+read(files, "host.js")+read(files, "ticket.js")+read(files, "board.js"), "")
}

// read gives the same text whichever line endings the checkout has.
func read(files fs.FS, name string) string {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		panic(err) // the files are compiled in
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
