//go:build e2e

package protocol

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const setZone = `{"zona":"` + zone + `"}`

func TestTranscriptsInChromium(t *testing.T) {
	site := rig.Static(t, filepath.Join(rig.Dist(t), "site"), "")
	page := rig.Open(t, site+"?servidor=tab&ahora="+frozenNow, rig.PageOptions{TimeZone: "Asia/Tokyo"})
	page.WaitFor("[data-folio]")

	fetch := func(method, path, body string, headers map[string]string) string {
		init := testkit.Must(json.Marshal(map[string]any{"method": method, "body": body, "headers": headers}))
		return rig.Eval[string](page, fmt.Sprintf(`tizon.tab.fetch(%q, %s).then((r) => r.text())`, path, init))
	}
	replayAll(t, func(t *testing.T, messages []string) []string {
		fetch(http.MethodPost, "/tab/reiniciar", `{"ahora":"`+frozenNow+`"}`, map[string]string{})
		testkit.Says(t, fetch(http.MethodPut, "/api/ajustes", setZone, map[string]string{}), zone)
		return converse(messages, func(message string, headers map[string]string) string {
			return fetch(http.MethodPost, "/api/mcp", message, headers)
		})
	}, false)
}

func TestTranscriptsInWorkerd(t *testing.T) {
	worker := rig.Worker(t, rig.WorkerOptions{Vars: map[string]string{"TIZON_NOW": frozenNow, "TIZON_TZ": zone}})
	kitchens := 0
	replayAll(t, func(t *testing.T, messages []string) []string {
		kitchens++
		return overHTTP(t, fmt.Sprintf("%s/cocinas/guion-%d", worker.URL, kitchens), messages)
	}, false)
}
