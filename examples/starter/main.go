// Command starter is an MCP server to copy and make your own. It lends out an office's equipment.
// docs/own-server.md takes it to Claude Code, a static site and a Cloudflare Worker.
package main

import (
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/mcp/tool"
	"github.com/tizon-mcp/tizon/host"
)

func main() {
	shelf := newShelf()
	s := server.NewMCPServer("starter", "0.1.0", server.WithToolCapabilities(false),
		server.WithInstructions("Lends out an office's equipment. Start with list_items, which gives the ids that the other tools take."))

	item := tool.Param{Name: "item", Required: true, Description: "The item's id, as list_items gives it.", Example: "projector"}
	tool.Add(s, tool.Tool{
		Name:        "list_items",
		Title:       "List the equipment",
		Description: "Lists the equipment, with who has each item. Call it when someone asks what is free or who has something, and before lending an item whose id you do not know.",
		Effect:      tool.Reads,
		Params:      []tool.Param{{Name: "only_free", Type: tool.Bool, Description: "Leave out the items that are lent. The default is false."}},
		Run:         shelf.list,
	}, tool.Tool{
		Name:        "lend_item",
		Title:       "Lend an item",
		Description: "Records that a person has taken an item. Call it when someone says that they are borrowing one. It refuses an item that another person has.",
		Effect:      tool.Sets, // the same call again changes nothing more, so a host may retry it
		Params:      []tool.Param{item, {Name: "person", Required: true, Description: "Who takes it, in up to 60 characters.", Example: "Front desk"}},
		Run:         shelf.lend,
	}, tool.Tool{
		Name:        "return_item",
		Title:       "Take an item back",
		Description: "Records that an item is back on the shelf. Call it when someone says that they have returned one.",
		Effect:      tool.Sets,
		Params:      []tool.Param{item},
		Run:         shelf.takeBack,
	})
	host.Run(s)
}
