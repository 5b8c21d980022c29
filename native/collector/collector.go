// Package collector sets the pace of Go's garbage collector for the whole process.
// A small server's heap is so small that by default it would be collected while the
// program starts, and then every fifty calls.
package collector

import (
	"os"
	"runtime/debug"
)

// The paces, as values of GOGC.
const (
	Stdio = 200 // trades up to 4 MB for a seventh of the CPU of a start
	HTTP  = 400 // trades about 13 MB for a fifth of the CPU of a call
)

// Pace also sets a soft limit, which keeps the pace from multiplying a large
// heap. Neither is set if GOGC or GOMEMLIMIT says otherwise.
func Pace(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(256 << 20)
	}
}
