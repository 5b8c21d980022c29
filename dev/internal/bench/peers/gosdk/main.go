// Command gosdk plays the recording on the official Go SDK, set up as cheaply as
// it allows: one stateless server, JSON replies, and no check of arguments.
// Usage: gosdk http|stdio.
package main

import (
	"context"
	"encoding/json"
	"log"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tizon-mcp/tizon/dev/internal/bench/recording"
)

func main() {
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(transport string) error {
	recorded, err := recording.Read()
	if err != nil {
		return err
	}
	var tools []*mcp.Tool
	if err := json.Unmarshal(recorded.Tools, &tools); err != nil {
		return err
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "gosdk", Version: "1.0.0"}, nil)
	for _, tool := range tools {
		server.AddTool(tool, func(_ context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			text := recorded.Answer(r.Params.Name, r.Params.Arguments)
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil
		})
	}
	if transport == "stdio" {
		return server.Run(context.Background(), &mcp.StdioTransport{})
	}
	return recording.Serve(mcp.NewStreamableHTTPHandler(
		func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true},
	))
}
