//go:build e2e

package review

import (
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

// everything serves @modelcontextprotocol/server-everything, and returns its endpoint.
func everything(t *testing.T) string {
	cmd := exec.Command("node", filepath.Join(rig.Root(), "e2e", "playground", "everything.js"))
	cmd.Env = []string{} // one of its tools gives the environment to whoever asks
	return rig.Start(t, cmd).URL + "/mcp"
}

func TestServerEverythingOverStdioAndHTTP(t *testing.T) {
	program := filepath.Join(rig.Root(), "node_modules", "@modelcontextprotocol", "server-everything", "dist", "index.js")
	overStdio, overHTTP := reviewed(t, 0, "--", "node", program, "stdio"), reviewed(t, 0, everything(t))
	if overStdio.Tools < 10 || overStdio.places("hatch") != nil || overStdio.places("no-when") == nil {
		t.Errorf("got %+v", overStdio)
	}
	if !reflect.DeepEqual(overStdio, overHTTP) {
		t.Errorf("over stdio: %+v\nover HTTP: %+v", overStdio, overHTTP)
	}
}

// CI runs the benchmark, so that it keeps working. It judges no time, which a busy machine would spoil.
func TestTheBenchmarkRuns(t *testing.T) {
	result := testing.Benchmark(BenchmarkTenTimesTheTools)
	if result.N == 0 {
		t.Fatal("the benchmark failed")
	}
	t.Log(result)
}
