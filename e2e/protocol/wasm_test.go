//go:build e2e

package protocol

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const setZone = `{"zona":"` + zone + `"}`

func TestTranscriptsInChromium(t *testing.T) {
	site := rig.Static(t, rig.Site(t), "")
	page := rig.Open(t, site+"?servidor=tab&ahora="+frozenNow, rig.PageOptions{TimeZone: "Asia/Tokyo"})
	page.WaitFor("[data-folio]")

	replayAll(t, func(t *testing.T, l lang.Language, messages, expected []string) []string {
		fetch := func(method, path, body string, headers map[string]string) *rig.Messages {
			return rig.ReadMessages(t, fetchInTab(page, path, map[string]any{"method": method, "body": body, "headers": headers}))
		}
		fetch(http.MethodPost, "/tab/reiniciar", `{"ahora":"`+frozenNow+`"}`, map[string]string{})
		testkit.Says(t, fetch(http.MethodPut, "/api/ajustes", setZone, map[string]string{}).Next(), zone)
		return converse(messages, expected, func(message string, headers map[string]string) *rig.Messages {
			return fetch(http.MethodPost, mcpPath(l), message, headers)
		})
	}, false)

	t.Run("a stream follows a restart, and ends when it is aborted", func(t *testing.T) {
		request := testkit.Listen("tizon://comandas/107")
		init := testkit.Must(json.Marshal(map[string]any{"method": "POST", "body": request, "headers": headersFor(request)}))
		heard := rig.Eval[string](page, fmt.Sprintf(`(async () => {
			const caller = new AbortController();
			const reader = (await tizon.tab.fetch("/api/mcp", { ...%s, signal: caller.signal })).body.getReader();
			await reader.read();
			await tizon.tab.fetch("/tab/reiniciar", { method: "POST", body: '{"ahora":"2026-03-14T20:30:00Z"}' });
			let text = "";
			while (!text.includes("data")) text += new TextDecoder().decode((await reader.read()).value);
			caller.abort();
			return text + await reader.read().catch((error) => error.name);
		})()`, init))
		testkit.Says(t, heard, `"uri":"tizon://comandas/107"`, "AbortError")
	})
}

// A tabBody is the body of a response from the tab's server, read as it arrives.
type tabBody struct {
	page   *rig.Page
	reader string // a JavaScript expression
	unread strings.Reader
}

func fetchInTab(page *rig.Page, path string, init map[string]any) *tabBody {
	count := rig.Eval[int](page, fmt.Sprintf(`tizon.tab.fetch(%q, %s).then(({ body }) =>
		(globalThis.readers ??= []).push((body ?? new Blob().stream()).pipeThrough(new TextDecoderStream()).getReader()))`, path, testkit.Must(json.Marshal(init))))
	return &tabBody{page: page, reader: fmt.Sprintf("readers[%d]", count-1)}
}

func (b *tabBody) Read(p []byte) (int, error) {
	if b.unread.Len() == 0 {
		b.unread.Reset(rig.Eval[string](b.page, b.reader+`.read().then(({ value }) => value ?? "")`))
	}
	return b.unread.Read(p)
}

func (b *tabBody) Close() error {
	b.page.Run(b.reader + ".cancel()")
	return nil
}

func TestTranscriptsInWorkerd(t *testing.T) {
	worker := rig.Worker(t, rig.WorkerOptions{Vars: map[string]string{"TIZON_NOW": frozenNow, "TIZON_TZ": zone}})
	kitchens := 0
	replayAll(t, func(t *testing.T, l lang.Language, messages, expected []string) []string {
		kitchens++
		return overHTTP(t, fmt.Sprintf("%s/cocinas/guion-%d%s", worker.URL, kitchens, mcpPath(l)), messages, expected)
	}, false)
}
