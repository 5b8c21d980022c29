package kitchens

import (
	"math"

	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/internal/lang"
)

// maxDemoBytes leaves room for the largest menu and the most open tickets that
// any kitchen may have.
const maxDemoBytes = 4 << 20

// newBounded returns a public demo's journal.
func newBounded(store Store) (*demo.Bounded, error) {
	sizes, err := store.Sizes(0, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	j := &demo.Bounded{Store: store, MaxBytes: maxDemoBytes, Advice: lang.T("Usa otra, en /cocinas/{id}/, o espera a que esta se reinicie por falta de uso.",
		"Use another, at /cocinas/{id}/, or wait until this one resets from lack of use.")}
	for _, size := range sizes {
		j.Bytes += size
	}
	return j, nil
}
