//go:build e2e

package main

import (
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

// shoot runs the task as a user does, and returns the picture's size and what was printed.
func shoot(t *testing.T, env []string, url string, flags ...string) (size image.Point, stdout, stderr string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "página nueva.png")
	cmd := exec.Command("go", append([]string{"run", "./dev", "shot", url, path, "--timeout", rig.Patience.String()}, flags...)...)
	var out, warnings strings.Builder
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = rig.Root(), append(os.Environ(), env...), &out, &warnings
	if err := cmd.Run(); err != nil {
		t.Fatalf("%v\n%s", err, &warnings)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	config, err := png.DecodeConfig(file)
	if err != nil {
		t.Fatal(err)
	}
	return image.Pt(config.Width, config.Height), out.String(), warnings.String()
}

func TestWholePageAtDoubleScaleWithAWarning(t *testing.T) {
	dir := t.TempDir()
	const page = `<!doctype html><body style="margin:0"><main><div id="wide" style="width:500px;height:1500px"></div></main>`
	if err := os.WriteFile(filepath.Join(dir, "index.html"), []byte(page), 0o644); err != nil {
		t.Fatal(err)
	}
	env := []string{"ESCALA=2", `EVAL=Promise.resolve([innerWidth, navigator.language, matchMedia("(prefers-color-scheme: dark)").matches])`}
	size, stdout, stderr := shoot(t, env, rig.Static(t, dir, "/"), "--width", "360", "--theme", "dark", "--lang", "en-US")
	if size != image.Pt(1000, 3000) || stdout != `[360,"en-US",true]`+"\n" {
		t.Errorf("got a picture of %v and printed %q", size, stdout)
	}
	if !strings.Contains(stderr, "500 px wide in a window of 360; sticking out: div#wide") {
		t.Errorf("the warning is %q", stderr)
	}
}

func TestWaitsForAScreenThatShowsNoTicket(t *testing.T) {
	site := rig.Static(t, rig.Site(t), "/")
	_, stdout, stderr := shoot(t, nil, site+"#carta", "--eval", `document.body.innerText.includes("Arrachera")`)
	if stdout != "true\n" || strings.Contains(stderr, "warning") {
		t.Errorf("printed %q and %q", stdout, stderr)
	}
}
