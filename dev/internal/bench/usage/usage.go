// Package usage asks the operating system what another process has consumed.
package usage

import "time"

// Usage is a reading of one running process.
type Usage struct {
	CPU      time.Duration // user and system, of all its threads, since it started
	Resident int64         // bytes in memory now, its mapped executable included
}
