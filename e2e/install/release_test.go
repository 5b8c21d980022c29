//go:build e2e

package install

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const repository = "https://github.com/some-owner/tizon"

func TestRelease(t *testing.T) {
	const version = "900.1.2-rc.3"
	c := clone(t)
	out := filepath.Join(t.TempDir(), "versión nueva")
	run(t, c.goCommand("run", "./dev", "release", "--quick", "--version", "v"+version, "--repository", repository+".git", "--out", out, runtime.GOOS+"/"+runtime.GOARCH))
	c.remove()
	prefix := filepath.Join(out, "tizon_"+version+"_")
	platform := prefix + runtime.GOOS + "_" + runtime.GOARCH

	t.Run("checksums", func(t *testing.T) {
		entries, err := os.ReadDir(out)
		testkit.NoError(t, err)
		var want strings.Builder
		for _, entry := range entries {
			if data, _ := os.ReadFile(filepath.Join(out, entry.Name())); entry.Name() != "checksums.txt" {
				fmt.Fprintf(&want, "%x  %s\n", sha256.Sum256(data), entry.Name())
			}
		}
		if got, _ := os.ReadFile(filepath.Join(out, "checksums.txt")); len(entries) != 5 || string(got) != want.String() {
			t.Errorf("for %v, checksums.txt holds:\n%s\nwant:\n%s", entries, got, &want)
		}
	})

	t.Run("archive", func(t *testing.T) {
		dir, archive := t.TempDir(), platform+".tar.gz"
		if runtime.GOOS == "windows" {
			archive = platform + ".zip"
		}
		run(t, exec.Command("tar", "-xf", archive, "-C", dir))
		_, err := os.Stat(filepath.Join(dir, "docs", "static-site.md"))
		testkit.NoError(t, err)
		testkit.Says(t, string(testkit.Must(os.ReadFile(filepath.Join(dir, "notices.txt")))), "modernc.org/sqlite", "maragu.dev/gomponents", "Redistribution and use")
		server := checkBinary(t, rig.Executable(dir), version)
		checkLabAndManual(t, server.URL+"/", "git clone "+repository+" tizon")
		checkPlayground(t, server.URL, server.URL+"/?servidor=tab")
	})

	t.Run("site", func(t *testing.T) {
		archive, err := zip.OpenReader(prefix + "site.zip")
		testkit.NoError(t, err)
		defer archive.Close()
		dir := t.TempDir()
		testkit.NoError(t, os.CopyFS(dir, archive))
		checkPlayground(t, rig.Static(t, dir, "/tizon/"))
	})

	t.Run("server.json", func(t *testing.T) {
		checkRegistryEntry(t, filepath.Join(out, "server.json"), repository+"/releases/download/v"+version+"/", platform+".mcpb")
	})

	t.Run("bundle", func(t *testing.T) { checkBundle(t, platform+".mcpb", version) })
}

// hostScript prints the command that the bundle format's own library gives a
// host, for a user who has filled in no setting.
const hostScript = `
	import { readFileSync } from "node:fs";
	import { sep } from "node:path";
	import { getMcpConfigForManifest } from "@anthropic-ai/mcpb";
	const extensionPath = process.argv[1];
	const manifest = JSON.parse(readFileSync(extensionPath + "/manifest.json", "utf8"));
	const config = await getMcpConfigForManifest({ manifest, extensionPath, systemDirs: {}, userConfig: {}, pathSeparator: sep });
	console.log(JSON.stringify({ ...config, version: manifest.version }));`

func checkBundle(t *testing.T, bundle, version string) {
	node := func(args ...string) string {
		cmd := exec.Command("node", args...)
		cmd.Dir = rig.Root()
		return run(t, cmd)
	}
	const mcpb = "node_modules/@anthropic-ai/mcpb/dist/cli/cli.js"
	dir := filepath.Join(t.TempDir(), "Claude's Extensions")
	node(mcpb, "unpack", bundle, dir)
	if verdict := node(mcpb, "validate", filepath.Join(dir, "manifest.json")); !strings.Contains(verdict, "validation passes") {
		t.Errorf("the validator says: %s", verdict)
	}
	var config struct {
		Command, Version string
		Args             []string
		Env              map[string]string
	}
	testkit.NoError(t, json.Unmarshal([]byte(node("--input-type=module", "--eval", hostScript, dir)), &config))
	if config.Version != version {
		t.Errorf("the manifest's version is %s", config.Version)
	}
	// Some versions of Claude Desktop unpack every file with this mode.
	testkit.NoError(t, os.Chmod(rig.Executable(filepath.Join(dir, "server")), 0o600))
	cmd := exec.Command(config.Command, config.Args...)
	cmd.Dir, cmd.Env = t.TempDir(), []string{}
	for name, value := range config.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	checkClient(t, &mcp.CommandTransport{Command: cmd}, version)
}
