package demo

import (
	"context"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
)

// Bounded is a demo's store, which refuses to grow past MaxBytes of data. It is
// for one kitchen, which never appends twice at once.
type Bounded struct {
	journal.Store
	Bytes    int64     // what it holds so far
	MaxBytes int64     // whole mebibytes
	Advice   lang.Text // ends the refusal, and says how to get a fresh demo
}

// Append implements kitchen.Journal.
func (j *Bounded) Append(ctx context.Context, records []journal.Record) error {
	grown := j.Bytes
	for _, r := range records {
		grown += int64(len(r.Data))
	}
	if grown > j.MaxBytes {
		return teach.Refuse(kitchen.CodeKitchenFull, "Una cocina de demostración guarda hasta %d MiB y este cambio ya no cabe. %s",
			"A demo kitchen holds up to %d MiB, and this change no longer fits. %s", j.MaxBytes>>20, j.Advice)
	}
	err := j.Store.Append(ctx, records)
	if err == nil {
		j.Bytes = grown
	}
	return err
}
