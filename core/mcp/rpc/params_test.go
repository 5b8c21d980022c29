package rpc

import (
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestACursorIsRefusedOnlyWhereAListHasOnePage(t *testing.T) {
	list := func(pageSize int, cursor string) string {
		s := server.NewMCPServer("shelf", "1", server.WithPaginationLimit(pageSize))
		s.AddTool(mcp.NewTool("first"), nil)
		s.AddTool(mcp.NewTool("second"), nil)
		message := `{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{"cursor":"` + cursor + `"}}`
		return string(New(s).Handle(t.Context(), Request{Message: []byte(message)}).Message)
	}
	cursor := testkit.Decode[struct{ Result struct{ NextCursor string } }](t, list(1, "")).Result.NextCursor
	testkit.Says(t, list(1, cursor), `"name":"second"`)
	testkit.Says(t, list(10, cursor), "fit in one page")
}
