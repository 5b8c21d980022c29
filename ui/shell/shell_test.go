package shell

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheShellHoldsWhatTheLoaderNeeds(t *testing.T) {
	var b strings.Builder
	if err := Render(&b, "assets/abc/"); err != nil {
		t.Fatal(err)
	}
	wanted := []string{`src="assets/abc/boot.js"`, `id="app"`, `id="boot"`, `id="boot-progress"`, `id="boot-status"`, `id="boot-error"`, `"og:image"`, `name="description"`}
	files, err := os.ReadDir("../web")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".css" {
			wanted = append(wanted, `href="assets/abc/`+file.Name()+`"`)
		}
	}
	for _, part := range wanted {
		if !strings.Contains(b.String(), part) {
			t.Errorf("the shell lacks %s", part)
		}
	}
	for _, part := range []string{`="/`, "://", "style=", "<style"} {
		if strings.Contains(b.String(), part) {
			t.Errorf("the shell holds %s, which breaks a sub-path or the content policy", part)
		}
	}
}
