package build

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/siteheaders"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestFlattenRewritesOnlyImportsOfOtherFolders(t *testing.T) {
	for source, want := range map[string]string{
		`import { a } from "../bridge/bridge.js";`:     `import { a } from "./bridge.js";`,
		`import "../wasm/bridge/wasm_exec.js";`:        `import "./wasm_exec.js";`,
		`await import("../../wasm/tab/tab-client.js")`: `await import("./tab-client.js")`,
		`import b from "./body.js";`:                   `import b from "./body.js";`,
		`new URL("../../sw.js", import.meta.url)`:      `new URL("../../sw.js", import.meta.url)`,
	} {
		if got := string(flatten([]byte(source))); got != want {
			t.Errorf("%s became %s, want %s", source, got, want)
		}
	}
}

func TestTwoScriptsCannotShareAName(t *testing.T) {
	dir := t.TempDir()
	testkit.NoError(t, Files{"boot.js": nil}.write(dir))
	if err := gather(Files{"boot.js": nil}, dir); err == nil || !strings.Contains(err.Error(), "another script is called boot.js") {
		t.Errorf("got %v", err)
	}
}

func TestStamp(t *testing.T) {
	files := Files{"a.js": []byte("// a\r\nconst build = { n: 0 };\r\nuse(build);"), "b.js": []byte("use(build);")}
	err := files.stamp("a.js", map[string]string{"n": "$1"})
	if want := "// a\r\nconst build = {\"n\":\"$1\"};\r\nuse(build);"; err != nil || string(files["a.js"]) != want {
		t.Errorf("got %q, %v; want %q", files["a.js"], err, want)
	}
	if files.stamp("b.js", nil) == nil {
		t.Error("a script without the line was accepted")
	}
}

func TestAServerIsNamedAfterItsFolder(t *testing.T) {
	for dir, want := range map[string]string{"starter": "starter", `My "Shop" 2`: "my-shop-2", "worker": "server", "ñ": "server"} {
		if got := serverName(filepath.Join("somewhere", dir)); got != want {
			t.Errorf("%s: got %q, want %q", dir, got, want)
		}
	}
}

func TestFingerprintSeesNamesAndBytes(t *testing.T) {
	seen := map[string]bool{}
	for _, files := range []Files{{"a": []byte("xy")}, {"b": []byte("xy")}, {"a": []byte("xz")}, {"a": []byte("x"), "y": nil}} {
		seen[fingerprint(files)] = true
	}
	if len(seen) != 4 || !seen[fingerprint(Files{"a": []byte("xy")})] {
		t.Errorf("fingerprints: %v", seen)
	}
}

func TestWriteFolderReplacesOnlyAnEarlierBuild(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "salida de año", "site")
	write := func(files Files, failure error) error {
		_, err := WriteFolder(func() (Files, error) { return files, failure }, dir, "mark")
		return err
	}
	expect := func(want ...string) {
		t.Helper()
		entries, err := os.ReadDir(dir)
		testkit.NoError(t, err)
		if !slices.EqualFunc(entries, want, func(e os.DirEntry, name string) bool { return e.Name() == name }) {
			t.Fatalf("the folder holds %v, want %v", entries, want)
		}
	}
	testkit.NoError(t, write(Files{"mark": nil, "old/a": nil}, nil))
	if write(nil, errors.New("no compiler")) == nil {
		t.Fatal("a failed build succeeded")
	}
	expect("mark", "old")
	testkit.NoError(t, write(Files{"mark": nil, "new": nil}, nil))
	expect("mark", "new")

	testkit.NoError(t, os.Remove(filepath.Join(dir, "mark")))
	if err := write(Files{"mark": nil}, nil); err == nil || !strings.Contains(err.Error(), "no build wrote") {
		t.Errorf("writing over someone's folder gave %v", err)
	}
	expect("new")
}

func TestCompressionSurvivesItsCache(t *testing.T) {
	c := newCompressor(true)
	c.cache = t.TempDir()
	files := Files{"big.wasm": bytes.Repeat([]byte("carbón "), cacheFrom), "small.js": []byte("let a;")}
	check := func() {
		t.Helper()
		twins, err := c.twins(files)
		testkit.NoError(t, err)
		for name, data := range files {
			for _, codec := range c.codecs {
				if !codec.decodesTo(twins[name+codec.ext], data) {
					t.Errorf("%s%s does not decode to the file", name, codec.ext)
				}
			}
		}
	}
	check()
	entries, err := filepath.Glob(filepath.Join(c.cache, "*"))
	if err != nil || len(entries) != 2 {
		t.Fatalf("cached %v, %v; want the large file's two", entries, err)
	}
	for _, entry := range entries {
		testkit.NoError(t, os.Truncate(entry, 10))
	}
	unused := filepath.Join(c.cache, "unused.br")
	testkit.NoError(t, os.WriteFile(unused, nil, 0o644))
	testkit.NoError(t, os.Chtimes(unused, time.Time{}, time.Now().Add(-2*cacheLife)))
	check()
	if _, err := os.Stat(unused); err == nil {
		t.Error("an old entry was kept")
	}
}

func TestCachedEntryIsUsed(t *testing.T) {
	c := compressor{cache: t.TempDir()}
	data := bytes.Repeat([]byte("brasa "), cacheFrom)
	codec := gzipCodec(1)
	first, err := c.compress(codec, "a", data)
	testkit.NoError(t, err)
	codec.writer = nil // Compressing again would panic.
	if second, err := c.compress(codec, "a", data); err != nil || !bytes.Equal(first, second) {
		t.Errorf("the second result differs: %v", err)
	}
}

func TestBinaryEmbedsEachAssetOnlyCompressed(t *testing.T) {
	site := Files{"index.html": nil, "host.json": nil, "_headers": nil, "assets/1/a.js": nil, "assets/1/a.js.br": nil, "assets/1/a.js.gz": nil}
	if got, want := embeddable(site).Names(), []string{"assets/1/a.js.br", "assets/1/a.js.gz", "index.html"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPageCarriesItsPolicyAndPreview(t *testing.T) {
	p := tizon("")
	rendered, err := p.renderPage("assets/1/", "https://example.com/a&b/")
	testkit.NoError(t, err)
	page := string(rendered)
	if at := strings.Index(page, siteheaders.PagePolicy(p.app)); at < 0 || at > strings.Index(page, "assets/1/") {
		t.Error("the content policy must come before anything that the page loads")
	}
	if !strings.Contains(page, `content="https://example.com/a&amp;b/og.png"`) {
		t.Errorf("the preview's address is not absolute:\n%s", page)
	}
}
