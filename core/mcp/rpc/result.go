package rpc

import "github.com/mark3labs/mcp-go/mcp"

// A toolResult encodes as an mcp.CallToolResult without structured content does. That type encodes
// itself, so encoding/json would scan its whole text a second time to check it,
// which is a tenth of the CPU of a call over HTTP.
type toolResult struct {
	Meta          map[string]any    `json:"_meta,omitempty"`
	Content       []mcp.Content     `json:"content"`
	InputRequests mcp.InputRequests `json:"inputRequests,omitempty"`
	IsError       bool              `json:"isError,omitempty"`
	RequestState  string            `json:"requestState,omitempty"`
	ResultType    mcp.ResultType    `json:"resultType,omitempty"`
}

func newToolResult(r *mcp.CallToolResult) toolResult {
	result := toolResult{Content: r.Content, InputRequests: r.InputRequests, IsError: r.IsError, RequestState: r.RequestState, ResultType: r.ResultType}
	if r.Content == nil {
		result.Content = []mcp.Content{}
	}
	if r.Meta != nil {
		result.Meta = r.Meta.AdditionalFields
	}
	return result
}
