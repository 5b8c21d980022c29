package usage

import (
	"fmt"
	"syscall"
	"time"
	"unsafe"
)

var memoryInfo = syscall.NewLazyDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")

// memoryCounters is PROCESS_MEMORY_COUNTERS.
type memoryCounters struct {
	_          [2]uint32
	_          uintptr
	workingSet uintptr
	_          [6]uintptr
}

// Of reads a process's times, which advance in ticks of about 16 ms, and its working set.
func Of(pid int) (Usage, error) {
	process, err := syscall.OpenProcess(syscall.PROCESS_QUERY_INFORMATION, false, uint32(pid))
	if err != nil {
		return Usage{}, fmt.Errorf("opening process %d: %w", pid, err)
	}
	defer func() { _ = syscall.CloseHandle(process) }() // it was only read
	var created, exited, kernel, user syscall.Filetime
	if err := syscall.GetProcessTimes(process, &created, &exited, &kernel, &user); err != nil {
		return Usage{}, fmt.Errorf("reading the times of process %d: %w", pid, err)
	}
	var memory memoryCounters
	if ok, _, err := memoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&memory)), unsafe.Sizeof(memory)); ok == 0 {
		return Usage{}, fmt.Errorf("reading the memory of process %d: %w", pid, err)
	}
	return Usage{CPU: duration(kernel) + duration(user), Resident: int64(memory.workingSet)}, nil
}

func duration(t syscall.Filetime) time.Duration {
	return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100
}
