package main

import (
	"os"
	"os/exec"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// TestMain lets a test start this same binary as the server.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "stdio" {
		main()
		return
	}
	m.Run()
}

// TestConversation talks to the real program over stdio, with the official client.
// It compares whole answers, because they are what a model will read.
func TestConversation(t *testing.T) {
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil)
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: exec.Command(os.Args[0], "stdio")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()

	type args = map[string]any
	for _, step := range []struct {
		tool    string
		args    args
		refused bool
		want    string
	}{
		{"lend_item", args{"item": "laptop", "person": "Sales"}, false, `laptop is now lent to "Sales".`},
		{"lend_item", args{"item": "laptop", "person": "Sales"}, false, `laptop was already lent to "Sales".`},
		{"lend_item", args{"item": "laptop", "person": "Legal"}, true, `laptop is lent to "Sales". If it is back, call return_item first. Nothing changed.`},
		{"return_item", args{"item": "camra"}, true, `There is no item "camra". Valid choices: camera, ladder, laptop, projector. Nothing changed.`},
		{"return_item", args{"item": "camera"}, false, `camera is back from "Marketing", and is free.`},
		{"list_items", args{"room": "A"}, true, `This tool does not take the argument "room". Nothing changed. list_items takes: only_free (true or false; optional). Example: {}`},
		{"list_items", args{}, false, "camera: free\nladder: free\nlaptop: lent to \"Sales\"\nprojector: free"},
		{"list_items", args{"only_free": true}, false, "camera: free\nladder: free\nprojector: free"},
	} {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: step.tool, Arguments: step.args})
		if err != nil {
			t.Fatal(err)
		}
		if got := result.Content[0].(*mcp.TextContent).Text; got != step.want || result.IsError != step.refused {
			t.Errorf("%s %v\n got %q, refused: %t\nwant %q, refused: %t", step.tool, step.args, got, result.IsError, step.want, step.refused)
		}
	}
}
