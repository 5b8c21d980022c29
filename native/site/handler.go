package site

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/internal/siteheaders"
)

// contentTypes is also the list of what may be served. The system's own table
// is not asked, because on Windows it often calls JavaScript plain text.
var contentTypes = map[string]string{
	".css":         "text/css; charset=utf-8",
	".csv":         "text/csv; charset=utf-8",
	".html":        "text/html; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".json":        "application/json",
	".png":         "image/png",
	".svg":         "image/svg+xml",
	".txt":         "text/plain; charset=utf-8",
	".wasm":        "application/wasm",
	".webmanifest": "application/manifest+json",
}

type handler struct {
	files fs.FS
	dir   string // holds the site; each asset is there only as .br and .gz
	page  string // answers for /
	late  string // see lateDir

	security []siteheaders.Header
}

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for _, header := range h.security {
		w.Header().Set(header.Name, header.Value)
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		web.WriteProblem(w, r, web.Errorf(http.StatusMethodNotAllowed, "metodo_no_permitido",
			"Aquí solo se sirve la página. El servidor MCP está en /api/mcp.", "Only the page is served here. The MCP server is at /api/mcp."))
		return
	}
	switch name := strings.TrimPrefix(r.URL.Path, "/"); {
	case name == "" || name == "index.html":
		h.serveFile(w, r, h.page)
	case h.hasPage(strings.TrimSuffix(name, "/")):
		h.serveFolder(w, r, name)
	case !fs.ValidPath(name) || contentTypes[path.Ext(name)] == "":
		notFound(w, r)
	case name == "host.json":
		serveRevalidated(w, r, name, []byte(`{"host":"native"}`+"\n"))
	case strings.HasPrefix(name, "assets/"):
		h.serveAsset(w, r, path.Join(h.dir, name))
	default:
		h.serveFile(w, r, path.Join(h.dir, name))
	}
}

// hasPage reports whether the site has a folder with an index.html, as each page of the manual is.
func (h handler) hasPage(folder string) bool {
	_, err := fs.Stat(h.files, h.dir+"/"+folder+"/index.html")
	return err == nil
}

// serveFolder adds a missing final slash, without which the page's relative links would break.
func (h handler) serveFolder(w http.ResponseWriter, r *http.Request, name string) {
	if strings.HasSuffix(name, "/") {
		h.serveFile(w, r, path.Join(h.dir, name, "index.html"))
	} else {
		http.Redirect(w, r, "/"+name+"/", http.StatusFound)
	}
}

func notFound(w http.ResponseWriter, r *http.Request) {
	web.WriteProblem(w, r, web.Errorf(http.StatusNotFound, "ruta_desconocida",
		"No existe esa dirección. La página está en / y el servidor MCP en /api/mcp.", "There is no such address. The page is at /, and the MCP server at /api/mcp."))
}

func (h handler) serveFile(w http.ResponseWriter, r *http.Request, name string) {
	data, err := fs.ReadFile(h.files, name)
	if err != nil {
		notFound(w, r)
		return
	}
	serveRevalidated(w, r, name, data)
}

// serveRevalidated sends a small file that has no hash in its address, so a browser must ask each time whether it has changed.
func serveRevalidated(w http.ResponseWriter, r *http.Request, name string, data []byte) {
	sum := sha256.Sum256(data)
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sum[:8]))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}

// serveAsset streams a content-hashed file in the best encoding that the client
// accepts, inflating the gzip copy for one that accepts none.
func (h handler) serveAsset(w http.ResponseWriter, r *http.Request, name string) {
	encoding, ext := "", ".gz"
	if web.AcceptsEncoding(r, "br") {
		encoding, ext = "br", ".br"
	} else if web.AcceptsEncoding(r, "gzip") {
		encoding = "gzip"
	}
	caching := siteheaders.CacheForever
	file, err := h.files.Open(name + ext)
	if err != nil && h.late != "" && path.Ext(name) == ".wasm" {
		// The address's hash does not cover such a module, and the compiler may take minutes.
		caching = "no-store"
		control := http.NewResponseController(w)
		_, _ = control.SetReadDeadline(time.Time{}), control.SetWriteDeadline(time.Time{})
		file, err = openLate(r.Context(), h.late, path.Base(name)+ext)
	}
	if err != nil {
		notFound(w, r)
		return
	}
	defer file.Close()
	body, err := encodedBody(w.Header(), file, encoding)
	if err != nil {
		web.WriteProblem(w, r, web.Errorf(http.StatusInternalServerError, "fallo_interno",
			"La copia de este archivo está dañada. Vuelve a instalar el servidor.", "This file's copy is damaged. Install the server again."))
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	w.Header().Set("Cache-Control", caching)
	w.Header().Add("Vary", "Accept-Encoding")
	if r.Method == http.MethodGet {
		_, _ = io.Copy(w, body) // A client that went away needs no answer.
	}
}

func encodedBody(header http.Header, file fs.File, encoding string) (io.Reader, error) {
	if encoding == "" {
		return gzip.NewReader(file)
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	header.Set("Content-Encoding", encoding)
	header.Set("Content-Length", strconv.FormatInt(info.Size(), 10))
	return file, nil
}
