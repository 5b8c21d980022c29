package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestMistakesAreExplainedBeforeAnythingIsBuilt(t *testing.T) {
	for _, c := range []struct {
		args string
		code int
		want string
	}{
		{"", 2, "release"},
		{"help", 0, "release"},
		{"deploy", 2, `no task "deploy"`},
		{"build site docs", 1, `no target "docs"; choose from site, native, worker`},
		{"build --version latest", 1, "must look like 1.2.3"},
		{"build --url example.com", 1, "must look like https://"},
		{"release linux/amd64 plan9/386", 1, `no platform "plan9/386"`},
		{"release --version ../1.0.0", 1, "must look like 1.2.3"},
		{"check vet style", 1, `no step "style"`},
		{"serve --server", 1, "needs a folder"},
		{"serve --addr 3001 --server=nowhere", 1, "nowhere is not a folder"},
		{"build --server .", 1, "not a main package that calls host.Run"},
		{"build --server ../examples/starter --version 1.0.0", 1, "cannot go with --server"},
		{"install now", 1, "takes no argument"},
	} {
		var stderr strings.Builder
		if code := run(strings.Fields(c.args), &stderr); code != c.code || !strings.Contains(stderr.String(), c.want) {
			t.Errorf("dev %s: status %d and %q, want %d and %q", c.args, code, stderr.String(), c.code, c.want)
		}
	}
}

func TestFlagsMayFollowArguments(t *testing.T) {
	flags := newFlags("")
	out := flags.String("out", "", "")
	names, err := parse(flags, []string{"site", "--out", "año nuevo", "worker"})
	if err != nil || *out != "año nuevo" || !slices.Equal(names, []string{"site", "worker"}) {
		t.Errorf("got %q, --out %q, %v", names, *out, err)
	}
}

func TestInstallGoesWhereGoInstallWould(t *testing.T) {
	first, second := t.TempDir(), t.TempDir()
	t.Setenv("GOENV", "off")
	t.Setenv("GOPATH", first+string(filepath.ListSeparator)+second)
	for gobin, want := range map[string]string{"": filepath.Join(first, "bin"), second: second, "relative": ""} {
		t.Setenv("GOBIN", gobin)
		if dir, err := goBin(""); dir != want || (err != nil) != (want == "") {
			t.Errorf("GOBIN=%q: got %q, %v; want %q", gobin, dir, err, want)
		}
	}
}
