package demo

import (
	"context"
	"fmt"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
)

// Bounded is a demo's journal, which refuses to grow past MaxBytes of data. It is
// for one kitchen, which never appends twice at once.
type Bounded struct {
	kitchen.Journal
	Bytes    int64  // what it holds so far
	MaxBytes int64  // whole mebibytes
	Advice   string // ends the refusal, and says in Spanish how to get a fresh demo
}

// Append implements kitchen.Journal.
func (j *Bounded) Append(ctx context.Context, records []kitchen.Record) error {
	grown := j.Bytes
	for _, r := range records {
		grown += int64(len(r.Data))
	}
	if grown > j.MaxBytes {
		return &teach.Refusal{Code: kitchen.CodeKitchenFull, Detail: lang.Same(fmt.Sprintf(
			"Una cocina de demostración guarda hasta %d MiB y este cambio ya no cabe. %s", j.MaxBytes>>20, j.Advice))}
	}
	err := j.Journal.Append(ctx, records)
	if err == nil {
		j.Bytes = grown
	}
	return err
}
