package surface

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/surface/boardapp"
	"github.com/tizon-mcp/tizon/internal/lang"
)

// AppHashes returns the Content-Security-Policy sources that allow the MCP App's
// inline script and style, for a page that hosts the App and allows no others.
// They are the same in both languages.
func AppHashes() (script, style string) { return boardapp.Hashes() }

// appExtension is how a server declares that it has MCP Apps.
var appExtension = map[string]any{"io.modelcontextprotocol/ui": map[string]any{"mimeTypes": []string{boardapp.MediaType}}}

// addApp adds the board as an MCP App. A host that shows Apps finds it in the
// _meta of pedidos_activos, whose answer is the same with it or without.
func addApp(s *server.MCPServer, l lang.Language) {
	resource := mcp.Resource{
		URI: boardapp.URI, Name: "app_tablero", Title: l.T("El tablero, como App", "The board, as an App"), MIMEType: boardapp.MediaType,
		Description: l.T(
			"La vista que un anfitrión de MCP Apps muestra junto a pedidos_activos. Es código: los datos están en tizon://tablero.",
			"The view that an MCP Apps host shows beside pedidos_activos. It is code: the data is in tizon://tablero."),
	}
	s.AddResource(resource, func(context.Context, mcp.ReadResourceRequest) ([]mcp.ResourceContents, error) {
		return []mcp.ResourceContents{mcp.TextResourceContents{
			URI: boardapp.URI, MIMEType: boardapp.MediaType, Text: boardapp.HTML(l),
			Meta: map[string]any{"ui": map[string]any{"prefersBorder": true}},
		}}, nil
	})
}
