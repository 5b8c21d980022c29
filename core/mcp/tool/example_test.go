package tool_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/mcp/tool"
)

func Example() {
	seats := map[string]int{"matinee": 12, "evening": 3}

	s := server.NewMCPServer("box-office", "1.0.0")
	tool.Add(s, tool.Tool{
		Name:        "check_seats",
		Description: "Says whether a show has seats for a party. Call it before you promise anyone a seat.",
		Effect:      tool.Reads,
		Params: []tool.Param{
			{Name: "show", Required: true, Description: "The show's name.", Example: "matinee"},
			{Name: "party", Type: tool.Int, Min: new(1.0), Description: "How many people. The default is one."},
		},
		Run: func(_ context.Context, call *tool.Call) (string, error) {
			free, found := seats[call.Text("show")]
			if !found {
				return "", tool.Unknown("show", call.Text("show"), slices.Sorted(maps.Keys(seats)))
			}
			return fmt.Sprintf("Free seats: %d. Enough: %t.", free, free >= max(call.Int("party"), 1)), nil
		},
	})

	for _, arguments := range []string{
		`{"show":"evening","party":"4"}`,
		`{"show":"evning"}`,
		`{"show":"evening","party":-2}`,
		`{"shows":"evening","party":"many"}`,
	} {
		request := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"check_seats","arguments":` + arguments + `}}`
		reply := s.HandleMessage(context.Background(), json.RawMessage(request)).(mcp.JSONRPCResponse)
		fmt.Println(mcp.GetTextFromContent(reply.Result.(*mcp.CallToolResult).Content[0]))
	}
	// Output:
	// Free seats: 3. Enough: false.
	// There is no show "evning". Valid choices: evening, matinee. Nothing changed.
	// party must be a whole number of at least 1, and I got "-2". Nothing changed. check_seats takes: show (text; required), party (a whole number of at least 1; optional). Example: {"show":"matinee"}
	// This tool does not take the argument "shows". The required argument show is missing. party must be a whole number of at least 1, and I got "many". Nothing changed. check_seats takes: show (text; required), party (a whole number of at least 1; optional). Example: {"show":"matinee"}
}
