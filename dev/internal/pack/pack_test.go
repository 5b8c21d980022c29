package pack

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"testing"

	"github.com/tizon-mcp/tizon/dev/internal/build"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestChoose(t *testing.T) {
	for want, names := range map[string][]string{
		"[linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64]": nil,
		"[linux/arm64 windows/amd64]": {"windows/amd64", "linux/arm64", "windows/amd64"},
	} {
		if got, err := Choose(names); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%v: got %v, %v; want %s", names, got, err, want)
		}
	}
}

func TestEveryBundleNamesARunnableBinaryForItsSystem(t *testing.T) {
	want := map[string]string{
		"linux":   "[linux] server/tizon /bin/sh",
		"darwin":  "[darwin] server/tizon /bin/sh",
		"windows": "[win32] server/tizon.exe ${__dirname}/server/tizon.exe",
	}
	for _, p := range platforms {
		data, err := bundle("1.2.3", p, []byte("binary"), []byte("icon"), nil)
		if err != nil {
			t.Fatal(err)
		}
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			t.Fatal(err)
		}
		var m struct {
			Compatibility struct{ Platforms []string }
			Settings      map[string]struct{ Sensitive bool } `json:"user_config"`
			Server        struct {
				Entry string                   `json:"entry_point"`
				Start struct{ Command string } `json:"mcp_config"`
			}
		}
		text, _ := fs.ReadFile(archive, "manifest.json")
		if err := json.Unmarshal(text, &m); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(m.Compatibility.Platforms, " ", m.Server.Entry, " ", m.Server.Start.Command); got != want[p.OS] {
			t.Errorf("%s: got %s, want %s", p, got, want[p.OS])
		}
		if !m.Settings["db"].Sensitive {
			t.Errorf("%s: the database's URL may hold a password, and is not marked sensitive", p)
		}
		if info, err := fs.Stat(archive, m.Server.Entry); err != nil || info.Mode() != 0o755 {
			t.Errorf("%s: the entry point is %v, %v", p, info, err)
		}
	}
}

func TestARegistryEntryNamesOnlyAddressesThatItKnows(t *testing.T) {
	for repository, want := range map[string]string{
		"":                            "{io.github.tizon-mcp/tizon []}",
		"https://git.example.com/a/b": "{com.example.git/tizon [{https://git.example.com/a/b/releases/download/v1.2.3/x.mcpb}]}",
	} {
		var entry struct {
			Name     string
			Packages []struct{ Identifier string }
		}
		testkit.NoError(t, json.Unmarshal(testkit.Must(registryEntry("1.2.3", repository, build.Files{"x.mcpb": nil, "x.zip": nil})), &entry))
		if got := fmt.Sprint(entry); got != want {
			t.Errorf("%q: got %s, want %s", repository, got, want)
		}
	}
}
