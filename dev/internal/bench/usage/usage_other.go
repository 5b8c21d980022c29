//go:build !linux

package usage

import (
	"fmt"
	"os/exec"
	"strconv"
	"time"
)

// Of asks ps, which on macOS and the BSDs gives CPU time in hundredths of a second.
// Windows has no ps, so there it fails.
func Of(pid int) (Usage, error) {
	out, err := exec.Command("ps", "-o", "rss=", "-o", "time=", "-p", strconv.Itoa(pid)).Output()
	if err != nil {
		return Usage{}, fmt.Errorf("ps for process %d: %w", pid, err)
	}
	var kib int64
	var minutes, seconds float64
	if _, err := fmt.Sscanf(string(out), "%d %f:%f", &kib, &minutes, &seconds); err != nil {
		return Usage{}, fmt.Errorf("ps printed %q: %w", out, err)
	}
	return Usage{CPU: time.Duration((minutes*60 + seconds) * float64(time.Second)), Resident: kib << 10}, nil
}
