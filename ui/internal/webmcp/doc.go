// Package webmcp offers the tools of the tab's demo to a browser that has WebMCP, so that
// its agent can call them. Each call goes through the page's client, and so into the log.
//
// It never offers those of a kept kitchen or of another server: the browser would call
// them with the page's token, and nobody has agreed to that.
package webmcp
