package pack

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/tizon-mcp/tizon/dev/internal/build"
)

type object = map[string]any

// settings are what Claude Desktop asks for. Each becomes the variable of the
// flag with the same name.
var settings = []struct {
	flag, kind, title, description string
	sensitive                      bool // the host masks it, and stores it with its secrets
}{
	{"menu", "file", "Carta", "Tu carta en .xlsx, CSV, TSV o JSON. Sin carta ni base de datos, la cocina es la de demostración.", false},
	{"db", "string", "Base de datos", "La ruta completa de un archivo SQLite, o una URL postgres://. Si la dejas vacía, la cocina se guarda junto a tu carta, en un archivo .db del mismo nombre. La de demostración no se guarda.", true},
	{"watch", "string", "Dirección del tablero", "Por ejemplo 127.0.0.1:3000, para ver en el navegador las comandas y las llamadas de Claude.", false},
}

// launcher starts the binary, whose path is $0, on macOS and Linux. Some
// versions of Claude Desktop unpack a bundle without its files' run bits.
const launcher = `[ -x "$0" ] || /bin/chmod u+x "$0"; exec "$0" stdio`

// bundle returns an MCP bundle (.mcpb). There is one for each platform because
// a manifest can choose a binary by system, but not by processor.
func bundle(version string, p build.Platform, binary, icon []byte, legal build.Files) ([]byte, error) {
	entry := "server/" + p.Executable()
	description, err := json.MarshalIndent(manifest(version, p, entry), "", "  ")
	if err != nil {
		return nil, err
	}
	files := build.Files{"manifest.json": description, "icon.png": icon, entry: binary}
	maps.Copy(files, legal)
	return zipped(files, entry)
}

func manifest(version string, p build.Platform, entry string) object {
	questions, env := object{}, object{}
	for _, s := range settings {
		// Without a default, a host passes an unanswered placeholder on as it is.
		questions[s.flag] = object{"type": s.kind, "title": s.title, "description": s.description, "default": "", "sensitive": s.sensitive}
		env["TIZON_"+strings.ToUpper(s.flag)] = "${user_config." + s.flag + "}"
	}
	binary := "${__dirname}/" + entry
	system, command, args := p.OS, "/bin/sh", []string{"-c", launcher, binary}
	if system == "windows" {
		system, command, args = "win32", binary, []string{"stdio"}
	}
	return object{
		"manifest_version": "0.3",
		"name":             "tizon",
		"display_name":     "Tizón",
		"version":          version,
		"description":      "La cocina de un restaurante: su carta, sus comandas y el resumen del turno.",
		"author":           object{"name": "Tizón"},
		"icon":             "icon.png",
		"compatibility":    object{"platforms": []string{system}},
		"user_config":      questions,
		"server": object{
			"type":        "binary",
			"entry_point": entry,
			"mcp_config":  object{"command": command, "args": args, "env": env},
		},
	}
}
