// Package screens holds the views for the people at work in a restaurant.
package screens

import "github.com/tizon-mcp/tizon/ui/internal/app"

// All returns the restaurant's screens, in the navigation's order.
func All(_ *app.App) []app.Screen { return nil }
