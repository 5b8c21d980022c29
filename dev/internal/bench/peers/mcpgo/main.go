//go:build js && wasm

// Command mcpgo is the floor in the tab: mcp-go's HTTP handler with the recorded
// tools, and no kitchen. It answers the request in the global "job" and ends.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"log"
	"net/http"
	"strings"
	"syscall/js"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/dev/internal/bench/recording"
)

type job struct {
	Recording recording.Recording
	Request   struct {
		Headers map[string]string
		Body    string
	}
}

func main() {
	var j job
	if err := json.Unmarshal([]byte(js.Global().Get("job").String()), &j); err != nil {
		log.Fatal(err)
	}
	var tools []mcp.Tool
	if err := json.Unmarshal(j.Recording.Tools, &tools); err != nil {
		log.Fatal(err)
	}
	s := server.NewMCPServer("mcpgo", "1.0.0")
	for _, tool := range tools {
		s.AddTool(tool, func(_ context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return mcp.NewToolResultText(j.Recording.Answer(r.Params.Name, r.Params.RawArguments)), nil
		})
	}
	r, err := http.NewRequest(http.MethodPost, "http://localhost/api/mcp", strings.NewReader(j.Request.Body))
	if err != nil {
		log.Fatal(err)
	}
	for name, value := range j.Request.Headers {
		r.Header.Set(name, value)
	}
	w := &reply{header: http.Header{}}
	server.NewStreamableHTTPServer(s, server.WithStateLess(true)).ServeHTTP(w, r)
	js.Global().Call("postMessage", w.String())
}

type reply struct {
	bytes.Buffer
	header http.Header
}

func (r *reply) Header() http.Header { return r.header }
func (r *reply) WriteHeader(int)     {}
