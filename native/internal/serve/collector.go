package serve

import (
	"os"
	"runtime/debug"
)

// paceCollector trades about 13 MB for a fifth of the CPU of a call. A kitchen's
// heap is so small that by default it would be collected every fifty calls.
// It affects the whole process, and yields to GOGC.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
}
