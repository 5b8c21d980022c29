//go:build e2e

package playground_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestThePageUsesServerEverything(t *testing.T) {
	cmd := exec.Command("node", "everything.js")
	cmd.Env = []string{} // one of its tools gives the environment to whoever asks
	everything := rig.Start(t, cmd)
	p := open(t, staticSite(t), rig.PageOptions{Script: fakeClipboard})
	connect(p, everything.URL+"/mcp")
	p.WaitFor("form[data-tool=get-sum]")
	p.WaitFor(`[data-era="2025-11-25"][aria-pressed=true]`)

	p.Fill(field("get-sum", "a"), "2")
	p.Fill(field("get-sum", "b"), "40")
	p.Click("form[data-tool=get-sum] [type=submit]")
	p.WaitText(openResponse, "is 42")
	testkit.Says(t, p.Text(".exchange.open"), "POST /mcp", "Mcp-Session-Id", "event: message")
	pasted := rig.Run(t, exec.CommandContext(t.Context(), "sh", "-c", copiedCurl(p)), "")
	testkit.Says(t, pasted.Stdout, "is 42")

	p.Click("[data-kind=resources]")
	p.Click(`form[data-resource$="/architecture.md"] [type=submit]`)
	p.WaitText(openResponse, "text/markdown")
	const template = `form[data-resource="demo://resource/dynamic/text/{resourceId}"]`
	p.Fill(template+" [name=resourceId]", "7")
	p.Click(template + " [type=submit]")
	p.WaitText("[data-frame=response]", "Resource 7")

	p.Click("[data-kind=prompts]")
	p.Fill("form[data-prompt=args-prompt] [name=city]", "Oaxaca")
	p.Click("form[data-prompt=args-prompt] [type=submit]")
	p.WaitText("[data-frame=response]", "weather in Oaxaca")
}

func TestAStreamFromAnUnusualPathIsShownWhileItIsOpen(t *testing.T) {
	closed := make(chan struct{})
	routes := http.NewServeMux()
	routes.HandleFunc("/v1/rpc", func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // or the server would not notice the page leave
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("Access-Control-Allow-Headers", "*")
		if r.Header.Get("Mcp-Method") != "tools/call" {
			_, _ = io.WriteString(w, `{"result":{"tools":[{"name":"slow"}]}}`)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, `data: {"method":"notifications/progress","params":{"progress":1}}`+"\n\n")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
		close(closed)
	})
	other := httptest.NewServer(routes)
	t.Cleanup(other.Close)

	p := open(t, staticSite(t), rig.PageOptions{Width: 360, Height: 740})
	connect(p, other.URL+"/v1/rpc")
	p.Click("form[data-tool=slow] [type=submit]")
	p.WaitText(".exchange.open [data-frame=event]", "notifications/progress")
	testkit.Says(t, p.Text(".exchange.open"), "POST /v1/rpc", "sigue abierto")
	p.CheckOverflow()
	p.CheckAccessibility()
	p.Click("[data-action=stop]")
	p.WaitText(".exchange.open .outcome", "cerrada")
	select {
	case <-closed:
	case <-time.After(rig.Patience):
		t.Error("the server never saw the stream close")
	}
}
