// Package app tests the board as an MCP App, in Chromium: under the AppBridge of
// @modelcontextprotocol/ext-apps, and under the playground's own host.
package app
