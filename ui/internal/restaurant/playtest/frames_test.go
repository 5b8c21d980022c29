package playtest

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

func TestAForeignStreamIsDrawnAsItArrives(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(client.Server{Origin: "http://other.test", MCP: "http://other.test/v1/rpc"})
		r.browser.Sleep(r.t.Context(), time.Minute) // for whatever else is listed on connecting
		r.browser.Serve = func(ctx context.Context, _ string, _ frames.Request) (frames.Response, error) {
			return r.browser.EventStream(ctx, func(w io.Writer) {
				for _, message := range []string{`{"method":"first"}`, `{"method":"second"}`, `{"id":1,"result":{"resultType":"input_required"}}`} {
					r.browser.Sleep(ctx, time.Second)
					_, _ = io.WriteString(w, "data: "+message+"\n\n")
				}
			}), nil
		}
		r.app.Go(func() { r.app.Client.Call("tools/call", frames.ToolParams("slow", nil)) })
		drawn := func(want string) string {
			r.browser.Until(want, func() bool { return strings.Contains(r.framesPanel().Markup(), want) })
			return r.framesPanel().Markup()
		}
		if panel := drawn("first"); strings.Contains(panel, "second") || !strings.Contains(panel, `data-action="stop"`) || !strings.Contains(panel, ">POST /v1/rpc</code>") {
			r.t.Errorf("after one event: %s", panel)
		}
		r.selection().Clear() // a closed row follows the stream too
		drawn("second")
		drawn(`class="badge outcome info">input_required<`)
	})
}

func TestAnAppsMessagesAreShownButNeverReplayed(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		_, _, before := r.share()
		r.selection().Pick(r.app.Client.RecordMessage("app", `{"id":1,"method":"tools/call","params":{"name":"avanzar_pedido"}}`))
		panel := r.framesPanel().Markup()
		dialog, _, after := r.share()
		if !strings.Contains(panel, "app · postMessage") || strings.Contains(panel, "data-action=") || len(after) != len(before) || len(dialog.All("callout warn")) > 0 {
			r.t.Errorf("%d more would be replayed, of %s", len(after)-len(before), panel)
		}
	})
}

func TestTheFormsCoverEveryPageAndNameAToolThatIsLeftOut(t *testing.T) {
	run(t, func(r *rig) {
		r.browser.Serve = func(_ context.Context, _ string, request frames.Request) (frames.Response, error) {
			page := `{"tools":[{"name":"misused","inputSchema":{"x-mcp-header":"A"}}],"nextCursor":"2"}`
			if strings.Contains(request.Body, `"cursor":"2"`) {
				page = `{"tools":[{"name":"later"}]}`
			}
			return frames.Response{Status: 200, Body: `{"result":` + page + `}`}, nil
		}
		r.connect(client.Server{Origin: "http://other.test", MCP: "http://other.test/mcp"})
		r.mustShow(r.view(), `data-tool="later"`)
		r.mustShow(r.view(), "omitirlas: misused.")
	})
}
