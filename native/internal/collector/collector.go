package serve

import (
	"os"
	"runtime/debug"
)

// paceCollector trades about 13 MB for a fifth of the CPU of a call. A kitchen's
// heap is so small that by default it would be collected every fifty calls.
// A soft limit keeps that pace from multiplying a large heap by five. Both affect
// the whole process, and yield to GOGC and GOMEMLIMIT.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(256 << 20)
	}
}
