package host

import (
	"context"
	"fmt"
	"math"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

// maxDemoBytes leaves room for the largest menu and the most open tickets that
// any kitchen may have.
const maxDemoBytes = 4 << 20

// bounded is a public demo's journal, which refuses to grow past maxDemoBytes.
type bounded struct {
	kitchen.Journal
	bytes int64
}

func newBounded(store Store) (*bounded, error) {
	sizes, err := store.Sizes(0, math.MaxInt32)
	j := &bounded{Journal: store}
	for _, size := range sizes {
		j.bytes += size
	}
	return j, err
}

func (j *bounded) Append(ctx context.Context, records []kitchen.Record) error {
	grown := j.bytes + int64(dataBytes(records))
	if grown > maxDemoBytes {
		return &kitchen.Refusal{Code: kitchen.CodeKitchenFull, Detail: fmt.Sprintf(
			"Una cocina de demostración guarda hasta %d MiB y este cambio ya no cabe. Usa otra, en /cocinas/{id}/, o espera a que esta se reinicie por falta de uso.",
			maxDemoBytes>>20)}
	}
	err := j.Journal.Append(ctx, records)
	if err == nil {
		j.bytes = grown
	}
	return err
}
