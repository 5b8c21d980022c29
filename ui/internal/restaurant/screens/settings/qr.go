package settings

import (
	"fmt"
	"strings"

	"github.com/skip2/go-qrcode"
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
)

// qrCode draws content as the contents of an svg element, with its quiet zone. It is
// black on white in either theme, since not every camera reads the reverse.
func qrCode(content string) (g.Node, error) {
	code, err := qrcode.New(content, qrcode.Medium)
	if err != nil {
		return nil, err
	}
	modules := code.Bitmap()
	var path strings.Builder
	for y, row := range modules {
		for x, dark := range row {
			if dark {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x, y)
			}
		}
	}
	return g.Group{
		g.Attr("viewBox", fmt.Sprintf("0 0 %[1]d %[1]d", len(modules))), g.Attr("shape-rendering", "crispEdges"),
		g.El("rect", h.Width("100%"), h.Height("100%"), g.Attr("fill", "#fff")),
		dom.Static(g.El("path", g.Attr("d", path.String()), g.Attr("fill", "#000"))),
	}, nil
}
