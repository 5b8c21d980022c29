package journal

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/tizon-mcp/tizon/core/teach"
)

// A connection is a Store as a Journal uses it. It calls the methods of a CheckedStore
// when the store has them, so that nothing else needs to ask.
type connection struct {
	Store
	checked   CheckedStore // the same store, or nil if it is not one
	confirmed Mark         // the last record known to be durable
}

func connect(store Store) connection {
	checked, _ := store.(CheckedStore)
	return connection{Store: store, checked: checked}
}

// readAfter reads the records that follow last. Only a CheckedStore can return ErrRolledBack.
func (c *connection) readAfter(ctx context.Context, last Mark, limit int) ([]Record, error) {
	if c.checked != nil {
		return c.checked.ReadAfter(ctx, last, limit)
	}
	return c.Read(ctx, last.Seq, limit)
}

// checkStillStored returns ErrRolledBack if the store has lost a record.
func (c *connection) checkStillStored(ctx context.Context, record Mark) error {
	if c.checked == nil {
		return nil
	}
	_, err := c.checked.ReadAfter(ctx, record, 0)
	return err
}

// readRange returns the first page of the count records that follow after. It
// returns at least one, or else an error.
func (c *connection) readRange(ctx context.Context, after, count int64) ([]Record, error) {
	const page = 100 // small, because a record may hold a whole menu
	records, err := c.Read(ctx, after, int(min(count, page)))
	if err != nil {
		return nil, fmt.Errorf("reading the journal: %w", err)
	}
	if len(records) == 0 || records[len(records)-1].Seq != after+int64(len(records)) {
		return nil, fmt.Errorf("%w: a record after %d is missing", ErrUnreadable, after)
	}
	return records, nil
}

// appendAfter stores one or more records after last.
func (c *connection) appendAfter(ctx context.Context, last Mark, records []Record) error {
	if c.checked == nil {
		return c.Append(ctx, records)
	}
	err := c.checked.AppendAfter(ctx, last, records)
	if err == nil {
		c.confirmed = records[len(records)-1].Mark()
	}
	return err
}

// appendOnce appends r and never retries. When the outcome is unknown, it reads
// the store at r's number to learn whether r was stored. Finding nothing there
// proves nothing, because the write may still arrive.
func (c *connection) appendOnce(ctx context.Context, last Mark, r Record) error {
	cause := c.appendAfter(ctx, last, []Record{r})
	_, refused := errors.AsType[*teach.Refusal](cause)
	if cause == nil || refused || errors.Is(cause, ErrConflict) {
		return cause
	}
	found, err := c.Read(ctx, r.Seq-1, 1)
	switch {
	case err != nil || len(found) == 0:
		return fmt.Errorf("%w: %w", ErrUnconfirmed, cause)
	case found[0].At == r.At && found[0].Kind == r.Kind && bytes.Equal(found[0].Data, r.Data):
		return c.confirm(ctx, r.Mark())
	default:
		return ErrConflict
	}
}

// confirm returns nil once the records up to last are durable. Being able to
// read them does not prove it: Postgres shows a commit that its standby lacks.
func (c *connection) confirm(ctx context.Context, last Mark) error {
	if c.checked == nil || last == c.confirmed {
		return nil
	}
	err := c.checked.Confirm(ctx, last)
	switch {
	case errors.Is(err, ErrRolledBack):
		return ErrConflict
	case err != nil:
		return fmt.Errorf("%w: %w", ErrUnconfirmed, err)
	}
	c.confirmed = last
	return nil
}

// saveCheckpoint keeps the checkpoint of the state at last.
func (c *connection) saveCheckpoint(ctx context.Context, last Mark, checkpoint Checkpoint) error {
	if c.checked != nil {
		return c.checked.ReplaceCheckpoint(ctx, last, checkpoint)
	}
	return c.SaveCheckpoint(ctx, checkpoint)
}
