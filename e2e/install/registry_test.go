//go:build e2e

package install

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// registrySchema returns the schema of server.json, from the MCP registry's own Go module.
func registrySchema(t *testing.T) *jsonschema.Resolved {
	download := exec.Command("go", "mod", "download", "-json", "github.com/modelcontextprotocol/registry@v1.8.0")
	download.Dir = t.TempDir()
	var module struct{ Dir string }
	testkit.NoError(t, json.Unmarshal([]byte(run(t, download)), &module))
	var schema jsonschema.Schema
	testkit.NoError(t, json.Unmarshal(testkit.Must(os.ReadFile(filepath.Join(module.Dir, "internal/validators/schemas/2025-12-11.json"))), &schema))
	return testkit.Must(schema.Resolve(nil))
}

func checkRegistryEntry(t *testing.T, path, downloads, bundle string) {
	text, schema := testkit.Must(os.ReadFile(path)), registrySchema(t)
	var entry map[string]any
	testkit.NoError(t, json.Unmarshal(text, &entry))
	testkit.NoError(t, schema.Validate(entry))
	testkit.Says(t, string(text), `"io.github.some-owner/tizon"`, downloads+filepath.Base(bundle), fmt.Sprintf("%x", sha256.Sum256(testkit.Must(os.ReadFile(bundle)))))

	entry["name"] = "no namespace"
	if schema.Validate(entry) == nil {
		t.Error("the schema accepts an entry that is wrong")
	}
}
