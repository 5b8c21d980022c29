//go:build e2e

package review

import (
	"encoding/json"
	"io/fs"
	"math"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/tokens"
)

// In a text shorter than this, a few tokens either way are already 15%.
const shortestSample = 200

// samples returns texts by their kind: the manual's pages, and every answer, resource
// and list of tools in the transcripts, in whichever language they have.
func samples(t *testing.T) map[string][]string {
	texts := map[string][]string{}
	add := func(kind, text string) {
		if len(text) >= shortestSample {
			texts[kind] = append(texts[kind], text)
		}
	}
	for _, page := range testkit.Must(filepath.Glob(filepath.Join(rig.Root(), "docs", "*.md"))) {
		add("prose", testkit.ReadFile(t, page))
	}
	testkit.NoError(t, filepath.WalkDir(filepath.Join(rig.Root(), "e2e", "protocol", "testdata"), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) != ".txtar" {
			return err
		}
		for line := range strings.Lines(testkit.ReadFile(t, path)) {
			var reply struct {
				Result struct {
					Content, Contents []struct{ Text string }
					Tools             json.RawMessage
				}
			}
			if json.Unmarshal([]byte(line), &reply) != nil {
				continue // a heading, a batch, or a message that is malformed on purpose
			}
			add("tools/list", string(reply.Result.Tools))
			for _, part := range reply.Result.Content {
				add("answers", part.Text)
			}
			for _, part := range reply.Result.Contents {
				add("resources", part.Text)
			}
		}
		return err
	}))
	return texts
}

func TestTheEstimateIsWithin15PercentOfARealTokenizer(t *testing.T) {
	all := samples(t)
	for _, kind := range []string{"prose", "answers", "resources", "tools/list"} {
		texts := all[kind]
		node := rig.Run(t, exec.Command("node", "tokens.js"), string(testkit.Must(json.Marshal(texts))))
		if node.Status != 0 || len(texts) == 0 {
			t.Fatalf("could not count %d samples of %s: %s", len(texts), kind, node.Stderr)
		}
		worst := 0.0
		for i, counted := range testkit.Decode[[]int](t, node.Stdout) {
			estimate := tokens.Estimate(texts[i])
			off := math.Abs(float64(estimate)/float64(counted) - 1)
			if worst = max(worst, off); off > 0.15 {
				t.Errorf("%s: estimated %d tokens, and o200k counts %d, in %.200q", kind, estimate, counted, texts[i])
			}
		}
		t.Logf("%s: %d samples, at worst %.0f%% off", kind, len(texts), 100*worst)
	}
}
