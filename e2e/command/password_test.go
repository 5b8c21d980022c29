//go:build e2e && unix

package command

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/e2e/rig/postgres"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestASetUpLogsInWithNoPasswordInItsArguments(t *testing.T) {
	server := postgres.New(t)
	t.Setenv("TIZON_DB", server.Database(t))
	config := func(t *testing.T, host string) rig.Outcome {
		out := run(t, "", "", rig.Binary(t), "config", host)
		testkit.Says(t, out.Stderr, "PGPASSWORD")
		if strings.Contains(out.Stderr, server.Password) {
			t.Errorf("the advice holds the password: %s", out.Stderr)
		}
		return out
	}
	// start runs a command as a host would, first without the password's variable and then with it.
	start := func(t *testing.T, command []string, variable string) {
		if strings.Contains(strings.Join(command, " "), server.Password) {
			t.Errorf("the arguments hold the password: %v", command)
		}
		with := func(env string) rig.Outcome {
			cmd := exec.Command(command[0], command[1:]...)
			cmd.Env = []string{"HOME=" + t.TempDir(), env}
			return rig.Run(t, cmd, testkit.ToolCall("consultar_carta", "{}"))
		}
		testkit.Says(t, with("PGPASSWORD=").Stderr, "password authentication failed")
		testkit.Says(t, with(variable).Stdout, "La carta está vacía")
	}

	for host, want := range map[string]string{"claude-desktop": server.Password, "cursor": "${env:PGPASSWORD}", "vscode": "${input:tizon-pgpassword}"} {
		t.Run(host, func(t *testing.T) {
			var file struct {
				Servers, MCPServers map[string]struct {
					Command string
					Args    []string
					Env     map[string]string
				}
				Inputs []struct {
					ID, Type string
					Password bool
				}
			}
			printed := config(t, host).Stdout
			testkit.NoError(t, json.Unmarshal([]byte(printed), &file))
			tizon := file.MCPServers["tizon"]
			if host == "vscode" {
				tizon = file.Servers["tizon"]
				if in := file.Inputs; len(in) != 1 || in[0].ID != "tizon-pgpassword" || in[0].Type != "promptString" || !in[0].Password {
					t.Errorf("inputs: %+v", in)
				}
			}
			if tizon.Env["PGPASSWORD"] != want || strings.Contains(printed, server.Password) != (want == server.Password) {
				t.Errorf("want PGPASSWORD=%s, and no other copy of the password:\n%s", want, printed)
			}
			start(t, append([]string{tizon.Command}, tizon.Args...), "PGPASSWORD="+server.Password)
		})
	}

	t.Run("claude-code", func(t *testing.T) {
		const claude = `claude() { printf '%s\n' "$@"; }; `
		words := strings.TrimSpace(run(t, "", "", "/bin/sh", "-c", claude+config(t, "claude-code").Stdout).Stdout)
		variable, command, _ := strings.Cut(strings.TrimPrefix(words, "mcp\nadd\n--env\n"), "\n--transport\nstdio\ntizon\n--\n")
		start(t, strings.Split(command, "\n"), variable)
	})
}
