// Command tizon is an MCP server that runs a restaurant's kitchen.
package main

import (
	"os"

	"github.com/tizon-mcp/tizon/native/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
