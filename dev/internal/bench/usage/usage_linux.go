package usage

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"time"
	"unsafe"
)

// Of reads a process's CPU clock, which counts nanoseconds where /proc counts
// ticks, and its page tables, which are exact where /proc/PID/status is not.
func Of(pid int) (Usage, error) {
	const scheduled = 2 // with the complemented pid above it, this is clock_getcpuclockid(3)
	var cpu syscall.Timespec
	if _, _, errno := syscall.Syscall(syscall.SYS_CLOCK_GETTIME, uintptr(^pid<<3|scheduled), uintptr(unsafe.Pointer(&cpu)), 0); errno != 0 {
		return Usage{}, fmt.Errorf("reading the CPU clock of process %d: %w", pid, errno)
	}
	maps, err := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
	if err != nil {
		return Usage{}, err
	}
	_, resident, _ := strings.Cut(string(maps), "\nRss:")
	var kib int64
	if _, err := fmt.Sscan(resident, &kib); err != nil {
		return Usage{}, fmt.Errorf("reading the memory of process %d: %w", pid, err)
	}
	return Usage{CPU: time.Duration(cpu.Nano()), Resident: kib << 10}, nil
}
