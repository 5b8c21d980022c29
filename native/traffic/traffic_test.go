package traffic

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

func TestHTTPExchangesAreLabelledClippedAndKeepNoCredentials(t *testing.T) {
	log := New(nil, "el-token")
	for _, c := range [][3]string{
		{"a:1", "node", `{"method":"initialize","params":{"clientInfo":{"name":"antiguo"}}}`},
		{"a:2", "node", `{"method":"tools/list","params":{"nota":"tzk_eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJ4In0.secreto"}}`},
		{"b:1", "node", `{"params":{"_meta":{"io.modelcontextprotocol/clientInfo":{"name":"moderno"}}}}`},
		{"c:1", "curl el-token", strings.Repeat("x", maxText-3) + "el-token"},
	} {
		r := httptest.NewRequest(http.MethodPost, "/api/mcp?key=secreto", strings.NewReader(c[2]))
		r.RemoteAddr = c[0]
		r.Header = http.Header{"User-Agent": {c[1]}, "Authorization": {"Bearer secreto"}, "Cookie": {"secreto"}, "X-Api-Key": {"secreto"}, "Mcp-Method": {"m"}}
		log.Observe(rpc.HTTPRequest(r, []byte(c[2])), func() rpc.Reply { return rpc.Reply{Status: http.StatusAccepted, Message: []byte(c[2])} })
	}

	w := httptest.NewRecorder()
	log.Feed(nil).ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/?tras=99", nil))
	var feed protocol.Traffic
	if err := json.Unmarshal(w.Body.Bytes(), &feed); err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, e := range feed.Exchanges {
		names = append(names, e.Client)
	}
	if got := strings.Join(names, ", "); got != "antiguo, antiguo, moderno, curl [oculto]" {
		t.Fatalf("clients: %s", got)
	}
	if e := feed.Exchanges[3]; !e.Clipped || len(e.Request) != maxText || e.Status != http.StatusAccepted || e.RequestHeaders["Mcp-Method"] != "m" {
		t.Errorf("clipped %v at %d, status %d, headers %v", e.Clipped, len(e.Request), e.Status, e.RequestHeaders)
	}
	if text := w.Body.String(); strings.Contains(text, "secreto") || strings.Contains(text, "el-") {
		t.Error("the feed holds a credential, or part of one")
	}
}
