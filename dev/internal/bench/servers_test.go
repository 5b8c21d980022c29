//go:build e2e

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tizon-mcp/tizon/dev/internal/bench/usage"
	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/e2e/rig/postgres"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// frozen is the clock of every kitchen whose answers are compared: a Saturday
// evening in Mexico City.
const frozen = "2026-03-15T02:30:00Z"

// command prepares a program whose environment holds none of the caller's
// settings for Tizón, Go or Node.
func command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "NODE_ENV=production"}
	return cmd
}

func tizon(t *testing.T, args ...string) *exec.Cmd {
	return command(rig.Executable(rig.Dist(t)), args...)
}

// serve runs `tizon serve` on a free port.
func serve(t *testing.T, args ...string) (*rig.Server, rig.Client) {
	server := rig.Start(t, tizon(t, append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...))
	return server, client(t, server)
}

// client asks for no compression, which only some of the rivals would pay for.
func client(t *testing.T, server *rig.Server) rig.Client {
	return rig.NewClient(t, server.URL).With("Accept-Encoding", "identity")
}

// cpuPerCall returns the microseconds of CPU that a server spends on each call of a load.
func cpuPerCall(server *rig.Server, load func() (calls int)) float64 {
	before := testkit.Must(usage.Of(server.Pid()))
	calls := load()
	return (testkit.Must(usage.Of(server.Pid())).CPU - before.CPU).Seconds() * 1e6 / float64(calls)
}

// An engine makes empty databases, and returns what --db takes.
type engine struct {
	name   string
	create func(testing.TB) string
}

var sqlite = engine{"SQLite", func(t testing.TB) string { return filepath.Join(t.TempDir(), "kitchen.db") }}

func engines(t *testing.T) []engine { return []engine{sqlite, {"Postgres", postgres.New(t).Database}} }

const typeScriptSDK = "TypeScript SDK"

// A rival is a server that takes turns with the others.
type rival struct {
	name    string
	command func() *exec.Cmd
}

// rivals returns the servers to compare on "http" or "stdio". The first three do the
// same work: each plays the recording, and so pays only for its way of serving MCP.
// The last is tizon itself, which works out the same answers from its kitchen.
func rivals(t *testing.T, s script, transport string) []rival {
	peers := t.TempDir()
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", peers, "./peers/...")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	// Every Go server gets the collector's settings that tizon would choose for itself.
	args, gogc := []string{"serve", "--addr", "127.0.0.1:0"}, "GOGC=400"
	if transport == "stdio" {
		args, gogc = []string{"stdio"}, "GOGC=200"
	}
	running := func(program string, args ...string) func() *exec.Cmd {
		return func() *exec.Cmd {
			cmd := command(program, args...)
			cmd.Env = append(cmd.Env, gogc, "GOMEMLIMIT=256MiB", "RECORDING="+s.path)
			return cmd
		}
	}
	return []rival{
		{"Tizón's host", running(filepath.Join(peers, "tizonhost"), args...)},
		{"Go SDK", running(filepath.Join(peers, "gosdk"), transport)},
		{typeScriptSDK, running("node", "peers/sdk-"+transport+".js")},
		{"`tizon`, with its kitchen", running(rig.Executable(rig.Dist(t)), append(args, "--now", frozen)...)},
	}
}
