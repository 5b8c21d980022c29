package build

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// scripts gathers the JavaScript and stylesheets of the bridge and of some source folders
// into one flat folder, with the wasm_exec.js of the toolchain in use.
func (b *Builder) scripts(dirs ...string) (Files, error) {
	loader, err := os.ReadFile(filepath.Join(b.goroot, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	files := Files{"wasm_exec.js": loader}
	for _, dir := range append(dirs, "wasm/bridge") {
		if err := gather(files, b.root.Path(dir)); err != nil {
			return nil, err
		}
	}
	return files, files.stamp("language.js", map[string]string{"language": b.product.routes.Language.String()})
}

func gather(files Files, dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := entry.Name()
		if ext := filepath.Ext(name); ext != ".js" && ext != ".css" {
			continue
		}
		path := filepath.Join(dir, name)
		if _, taken := files[name]; taken {
			return fmt.Errorf("%s: another script is called %s, and they are served from one folder", path, name)
		}
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		files[name] = flatten(source)
	}
	return nil
}

var importFromElsewhere = regexp.MustCompile(`\b((?:from|import)\s*\(?\s*")\.\./(?:[\w.-]+/)*([\w.-]+\.js")`)

// flatten points imports of other source folders at the importer's own.
func flatten(source []byte) []byte {
	return importFromElsewhere.ReplaceAll(source, []byte("${1}./${2}"))
}

var stampLine = regexp.MustCompile(`(?m)^const build = [^\r\n]*;`)

// stamp gives a script facts about the build, in place of the example value on
// its `const build = …;` line.
func (f Files) stamp(name string, facts any) error {
	source := f[name]
	value, err := json.Marshal(facts)
	if err != nil {
		return err
	}
	at := stampLine.FindIndex(source)
	if at == nil {
		return fmt.Errorf("%s has no `const build = …;` line to fill in", name)
	}
	f[name] = slices.Concat(source[:at[0]], []byte("const build = "), value, []byte(";"), source[at[1]:])
	return nil
}
