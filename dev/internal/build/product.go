package build

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/surface"
	"github.com/tizon-mcp/tizon/dev/internal/art"
	"github.com/tizon-mcp/tizon/dev/internal/repo"
	"github.com/tizon-mcp/tizon/internal/siteheaders"
	"github.com/tizon-mcp/tizon/ui/shell"
)

// A product is all that differs between a build of Tizón and one of someone's own server.
type product struct {
	name string
	dir  repo.Root // where the go command finds the packages below, and dist goes

	binary     string   // the main package of the native program
	worker     string   // that of the Worker's module
	tabModules []module // the first is server.wasm

	// These are in the checkout.
	page        string   // the main package of ui.wasm
	siteScripts []string // the folders of its own scripts and styles, such as tab-worker.js
	workerEntry string   // the folder of the Worker's index.js
	embedDir    string   // where native/site looks for the playground, as the go command spells it

	render   func(w io.Writer, assets string) error // writes index.html
	topFiles func() (Files, error)                  // its icons and manifest
	app      siteheaders.App

	routes    *web.Router // which paths the Worker gives to Go, and the default language
	variables string      // the Worker gives Go the variables whose names start with this
}

// A module is a WebAssembly file, and its main package.
type module struct{ file, pkg string }

// embedFolder exists only in the overlay that the compiler is given.
const embedFolder = "files/playground"

func tizon(root repo.Root) product {
	p := product{
		name: "tizon", dir: root, binary: "./native/cmd/tizon", worker: "./worker/cmd/tizon",
		tabModules: []module{{"server.wasm", "./wasm/cmd/tizon"}, {"lab.wasm", "./wasm/lab"}, {"reader.wasm", "./wasm/reader"}},
		page:       "./ui", siteScripts: []string{"wasm/cmd/tizon", "ui/manual"}, workerEntry: "worker/cmd/tizon", embedDir: root.Path("native/site/" + embedFolder),
		render: shell.Render,
		topFiles: func() (Files, error) {
			files, err := art.Files()
			if err != nil {
				return nil, err
			}
			files["manifest.webmanifest"], err = os.ReadFile(root.Path("ui/web/manifest.webmanifest"))
			return files, err
		},
		routes:    api.Service(nil, api.Options{}).Router(service.Host{Keys: access.Routes()}),
		variables: "TIZON_",
	}
	p.app.Script, p.app.Style = surface.AppHashes()
	return p
}

// ownServer describes the program in dir, which calls host.Run. It may be a module of its own.
func ownServer(root repo.Root, dir string) (product, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return product{}, err
	}
	sitePackage, err := checkServer(root, dir)
	if err != nil {
		return product{}, err
	}
	name := serverName(dir)
	return product{
		name: name, dir: repo.Root(dir), binary: ".", worker: ".", tabModules: []module{{"server.wasm", "."}},
		page: "./ui/plain", siteScripts: []string{"wasm/plain"}, workerEntry: "worker/plain", embedDir: repo.Root(sitePackage).Path(embedFolder),
		render:   func(w io.Writer, assets string) error { return shell.RenderPlain(w, assets, name) },
		topFiles: func() (Files, error) { return plainTopFiles(name) },
		routes:   service.Service{}.Router(service.Host{}),
	}, nil
}

// checkServer refuses a folder that cannot be built, and returns where its module finds native/site.
// That must be in this checkout, since the JavaScript and the page are taken from here.
func checkServer(root repo.Root, dir string) (sitePackage string, err error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", fmt.Errorf("--server: %s is not a folder", dir)
	}
	listed, err := repo.Output(repo.Root(dir).Go("list", "-buildvcs=false", "-f", `{{.Name}} {{join .Deps " "}}`, "."))
	if err != nil {
		return "", fmt.Errorf("--server: the go command cannot load %s; docs/own-server.md shows how to make it a module\n%w", dir, err)
	}
	if words := strings.Fields(listed); words[0] != "main" || !slices.Contains(words, repo.Module+"/host") {
		return "", fmt.Errorf("--server: %s is not a main package that calls host.Run, as examples/starter is", dir)
	}
	if sitePackage, err = repo.Output(repo.Root(dir).Go("list", "-f", "{{.Dir}}", repo.Module+"/native/site")); err != nil {
		return "", err
	}
	theirs, _ := os.Stat(sitePackage) // SameFile is false if either is missing
	if ours, _ := os.Stat(root.Path("native/site")); !os.SameFile(ours, theirs) {
		return "", fmt.Errorf("--server: %s uses another copy of Tizón; to use this one, run there: go mod edit -replace %q", dir, repo.Module+"="+string(root))
	}
	return sitePackage, nil
}

var notInAName = regexp.MustCompile(`[^a-z0-9]+`)

// serverName makes of a folder's name one that suits both a binary and a Worker.
func serverName(dir string) string {
	name := strings.Trim(notInAName.ReplaceAllString(strings.ToLower(filepath.Base(dir)), "-"), "-")
	if name == "" || slices.Contains(Targets, name) { // the binary lies beside the folders site and worker
		return "server"
	}
	return name
}

func plainTopFiles(name string) (Files, error) {
	files, err := art.Files()
	if err != nil {
		return nil, err
	}
	delete(files, "og.png") // it shows the kitchen
	files["manifest.webmanifest"], err = json.Marshal(map[string]any{
		"name": name, "start_url": "./", "scope": "./", "display": "standalone",
		"icons": []map[string]string{
			{"src": "icon-192.png", "sizes": "192x192", "type": "image/png"},
			{"src": "icon-512.png", "sizes": "512x512", "type": "image/png"},
		},
	})
	return files, err
}
