//go:build js && wasm

// Command ui is Tizón's page: the playground with the kitchen's board and lessons, and the
// restaurant's screens. Command plain is the same playground with none of those.
package main

import (
	"slices"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/course"
	"github.com/tizon-mcp/tizon/ui/internal/lab"
	"github.com/tizon-mcp/tizon/ui/internal/page"
	"github.com/tizon-mcp/tizon/ui/internal/play"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/board"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/kitchenpage"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/lessons"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/display"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/menu"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/order"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/pass"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/settings"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/shift"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/tables"
	"github.com/tizon-mcp/tizon/ui/internal/review"
	"github.com/tizon-mcp/tizon/ui/internal/start"
	"github.com/tizon-mcp/tizon/ui/internal/webmcp"
)

func main() { start.Run(newPage) }

func newPage(shared *app.App, host page.Host) *page.Page {
	a := restaurant.New(shared)

	playground := play.New(shared, host.Kind == "worker")
	board.Add(a, playground)
	playground.AddPanel(review.Panel(shared))
	webmcp.Add(shared)
	course.Add(shared, playground, lessons.Course(a), host.Newcomer)

	// These work with any server. The first is the default.
	general := []app.Screen{
		playground.Screen(),
		lab.New(shared),
		review.Screen(shared),
	}

	form := order.New(a)
	service := []app.Screen{form.Screen(), tables.New(a, form), display.New(a), pass.New(a), shift.New(a)}
	kitchen := slices.Concat(service, []app.Screen{menu.New(a), settings.New(a, service)})
	return kitchenpage.New(a, host, general, kitchen)
}
