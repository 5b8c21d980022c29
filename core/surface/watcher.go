package surface

import (
	"context"
	"slices"
	"sync"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/surface/resources"
)

// A watcher tells the subscriptions of one kitchen whether their resources have changed. They
// share it, so each resource's fingerprint is computed once after a change, however many follow it.
type watcher struct {
	kitchen *kitchen.Kitchen

	mu           sync.Mutex
	view         *kitchen.View
	fingerprints map[string]func() (string, error) // of that view, by URI
}

// NewWatcher returns what tells subscriptions of changes to a kitchen's resources.
func NewWatcher(k *kitchen.Kitchen) rpc.Watcher { return &watcher{kitchen: k} }

// Followable implements rpc.Watcher.
func (w *watcher) Followable(ctx context.Context, uris []string) (followed []string, err error) {
	v, err := w.kitchen.View(ctx)
	if err != nil {
		return nil, err
	}
	for _, uri := range uris {
		if resources.CanWatch(v, uri) && !slices.Contains(followed, uri) {
			followed = append(followed, uri)
		}
	}
	_, err = w.look(ctx, v, followed)
	return followed, err
}

// latest returns the kitchen at the last version that this process has seen.
func (w *watcher) latest(ctx context.Context) (*kitchen.View, error) {
	w.mu.Lock()
	v := w.view
	w.mu.Unlock()
	if v != nil && w.kitchen.Journal.IsLatest(v.Version, v.Digest) {
		return v, nil
	}
	return w.kitchen.View(ctx)
}

// Fingerprints implements rpc.Watcher.
func (w *watcher) Fingerprints(ctx context.Context, uris []string) ([]string, error) {
	v, err := w.latest(ctx)
	if err != nil {
		return nil, err
	}
	return w.look(ctx, v, uris)
}

// look returns the fingerprints of some resources in a view, and remembers that view as the latest.
func (w *watcher) look(ctx context.Context, v *kitchen.View, uris []string) ([]string, error) {
	fingerprints := make([]string, len(uris))
	for i, uri := range uris {
		fingerprint, err := w.sharedFingerprint(ctx, v, uri)()
		if err != nil {
			w.mu.Lock()
			delete(w.fingerprints, uri) // so that the next caller tries again
			w.mu.Unlock()
			return nil, err
		}
		fingerprints[i] = fingerprint
	}
	return fingerprints, nil
}

// sharedFingerprint returns a resources.Fingerprint that runs once for all the
// streams that ask, until the kitchen changes.
func (w *watcher) sharedFingerprint(ctx context.Context, v *kitchen.View, uri string) func() (string, error) {
	const mostRemembered = 10_000 // clients may name any number of folios
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.view == nil || !sameMoment(w.view, v) || len(w.fingerprints) > mostRemembered {
		w.view, w.fingerprints = v, map[string]func() (string, error){}
	}
	if w.fingerprints[uri] == nil {
		w.fingerprints[uri] = sync.OnceValues(func() (string, error) { return resources.Fingerprint(context.WithoutCancel(ctx), w.kitchen, v, uri) })
	}
	return w.fingerprints[uri]
}

// sameMoment reports whether two views give the same fingerprints. It compares their shifts too,
// because the current shift decides which ones "hoy" and "ayer" name.
func sameMoment(a, b *kitchen.View) bool {
	return a.Version == b.Version && a.Digest == b.Digest && a.Shift.Date == b.Shift.Date
}
