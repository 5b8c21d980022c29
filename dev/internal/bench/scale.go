package main

import (
	"runtime"
	"slices"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

var fullKitchen = restaurant{dishes: 5000, tickets: 2000, open: 2000}

func measureScale(l *lab) error {
	c := comparison{
		name:   "A full kitchen",
		labels: [2]string{"500 dishes, 200 open", "5,000 dishes, 2,000 open"},
		sizes:  [2]restaurant{{dishes: 500, tickets: 200, open: 200}, fullKitchen},
		probes: slices.Concat(toolProbes, wholeKitchenProbes),
		limit:  12,
	}
	backups, err := l.backUpBoth(c)
	if err != nil {
		return err
	}
	measures, err := l.compare(c, l.native(l.sqlite()), backups)
	if err != nil {
		return err
	}
	heap := measure{name: "the kitchen's live heap", unit: "MB"}
	for i, size := range c.sizes {
		bytes, err := l.liveHeap(size)
		if err != nil {
			return err
		}
		heap.sizes[i].add(megabytes(bytes))
	}
	l.conclude(c, l.native(l.sqlite()), append(measures, heap))
	return nil
}

// liveHeap opens the kitchen in this process and weighs it. Resident memory is
// mostly the executable, which would hide how the kitchen itself grows.
func (l *lab) liveHeap(r restaurant) (int64, error) {
	journal := kitchen.NewMemoryJournal()
	if _, err := r.live(l.ctx, journal); err != nil {
		return 0, err
	}
	before := heapInUse()
	k, err := kitchen.Open(l.ctx, journal, kitchen.Options{})
	if err != nil {
		return 0, err
	}
	defer runtime.KeepAlive(k)
	_, err = k.View(l.ctx)
	return heapInUse() - before, err
}

func heapInUse() int64 {
	runtime.GC()
	runtime.GC() // a sync.Pool empties on the second
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
