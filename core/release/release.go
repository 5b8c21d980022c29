// Package release names the version that every host reports.
package release

// Version is shown by `tizon --version` and in MCP's serverInfo.
// Builds may stamp a more exact one with the linker's -X flag.
var Version = "0.1.0"
