package rpc

import (
	"encoding/json"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestAToolResultEncodesAsMCPGoDoes(t *testing.T) {
	write := mcp.NewToolResultText("<Café> \"listo\"\n\u2028")
	write.ResultType, write.Meta = mcp.ResultTypeComplete, &mcp.Meta{AdditionalFields: map[string]any{"b": 1, "a": "&"}}
	form := server.NewInputRequestBuilder("state").Elicit("platillo", mcp.ElicitationParams{Message: "¿Cuál?"}).ToolResult()
	for _, result := range []*mcp.CallToolResult{mcp.NewToolResultText("hola"), mcp.NewToolResultError("no"), write, form} {
		got, want := testkit.Must(json.Marshal(newToolResult(result))), testkit.Must(json.Marshal(result))
		if string(got) != string(want) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
