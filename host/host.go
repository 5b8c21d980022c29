// Package host runs an mcp-go server wherever its program was built for: on stdio or HTTP as an
// ordinary binary, and as WebAssembly in a browser tab or on a Cloudflare Worker.
//
//	func main() {
//		s := server.NewMCPServer("library", "0.1.0")
//		tool.Add(s, ...)
//		host.Run(s)
//	}
//
// examples/starter is such a program, and docs/own-server.md says how to build and publish one.
package host

import (
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/mcp/service"
)

// Run serves s until the program is stopped. Call it last in main.
//
// A binary reads its command line. With no argument it speaks MCP on stdin and stdout, and with
// `serve` it listens on loopback, with the playground. It listens on any other address only if
// TIZON_TOKEN holds a strong token, or it is given --public. If it cannot serve, it says why on
// stderr and exits.
//
// A Worker answers only the bearers of its secret TIZON_TOKEN, unless its variable TIZON_PUBLIC
// is true. There and in a tab, a handler must never block: it cannot sleep or use the network.
func Run(s *server.MCPServer) { run(service.Of(s)) }
