// Command tizonhost plays the recording on Tizón's host, as a server of one's own
// would run there. Like gosdk, it checks no arguments.
package main

import (
	"context"
	"encoding/json"
	"log"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/dev/internal/bench/recording"
	"github.com/tizon-mcp/tizon/host"
)

func main() {
	var tools []mcp.Tool
	recorded, err := recording.Read()
	if err == nil {
		err = json.Unmarshal(recorded.Tools, &tools)
	}
	if err != nil {
		log.Fatal(err)
	}
	s := server.NewMCPServer("tizonhost", "1.0.0")
	for _, tool := range tools {
		s.AddTool(tool, func(_ context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			arguments, err := json.Marshal(r.GetRawArguments())
			return mcp.NewToolResultText(recorded.Answer(r.Params.Name, arguments)), err
		})
	}
	host.Run(s)
}
