package kitchen

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
)

const checkpointVersion = 5

// checkpointPace decides when to save a checkpoint: once the records since the
// last one add up to a quarter of its size. Start-up then never replays much,
// and a large state is not rewritten often.
type checkpointPace struct {
	lastSize int // in bytes
	pending  int // bytes recorded since
}

func (p *checkpointPace) add(r Record) {
	const rowCost = 64 // reading a row takes about as long as this many bytes of data
	p.pending += len(r.Data) + rowCost
}

func (p *checkpointPace) due() bool { return p.pending >= max(32<<10, p.lastSize/4) }

// checkpointIfDue saves a checkpoint when one is due. The command that led
// here is already durable, so a failure only postpones the checkpoint.
func (k *Kitchen) checkpointIfDue(ctx context.Context) {
	if k.checkpoints.due() {
		k.saveCheckpoint(ctx)
	}
}

func (k *Kitchen) saveCheckpoint(ctx context.Context) {
	data, err := encodeCheckpoint(k.state)
	k.checkpoints = checkpointPace{lastSize: len(data)}
	if err != nil {
		return
	}
	c := Checkpoint{Seq: k.state.Seq, Version: checkpointVersion, Data: data}
	if k.checked != nil {
		_ = k.checked.ReplaceCheckpoint(ctx, k.state.mark(), c)
	} else {
		_ = k.journal.SaveCheckpoint(ctx, c)
	}
}

// catchUpSaving is catchUp with a checkpoint after every stretch of records, so
// that a process that is killed loses little of a long replay.
func (k *Kitchen) catchUpSaving(ctx context.Context) error {
	const stretch = 20_000
	for {
		goal := k.state.Seq + stretch
		if err := k.catchUpTo(ctx, goal); err != nil {
			return err
		}
		k.checkpointIfDue(ctx)
		if k.state.Seq < goal {
			return nil
		}
		// Progress may stop the replay, which is only safe if this much is kept.
		if saved, err := k.journal.LoadCheckpoint(ctx); err != nil || saved.Seq != k.state.Seq {
			continue
		}
		if err := k.options.Progress(k.state.Seq); err != nil {
			return err
		}
	}
}

// loadCheckpoint sets the state from the journal's checkpoint, or to the empty
// state when there is none that this release can use. One that was made from
// another record than the journal has at its number is of a lost history.
func (k *Kitchen) loadCheckpoint(ctx context.Context) error {
	c, err := k.journal.LoadCheckpoint(ctx)
	if err != nil {
		return fmt.Errorf("reading the checkpoint: %w", err)
	}
	if c.Seq > 0 {
		last, err := k.journal.Read(ctx, c.Seq-1, 1)
		if err != nil {
			return fmt.Errorf("reading the journal: %w", err)
		}
		if len(last) == 0 || last[0].Seq != c.Seq {
			return fmt.Errorf("%w: record %d is missing; restore a backup", ErrUnreadable, c.Seq)
		}
		s, err := decodeCheckpoint(c.Data)
		if err == nil && c.Version == checkpointVersion && s.mark() == last[0].Mark() {
			k.state, k.checkpoints.lastSize = s, len(c.Data)
			return nil
		}
	}
	return k.startEmpty()
}

func (k *Kitchen) startEmpty() error {
	k.state = &state{Settings: defaultSettings()}
	return k.state.reindex()
}

// checkpointData is the Data of a Checkpoint. The checksum matters because a
// state that is damaged yet parses would replace a sound journal.
type checkpointData struct {
	CRC32 uint32          `json:"crc32"`
	State json.RawMessage `json:"state"`
}

func encodeCheckpoint(s *state) ([]byte, error) {
	data, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	return json.Marshal(checkpointData{CRC32: crc32.ChecksumIEEE(data), State: data})
}

func decodeCheckpoint(data []byte) (*state, error) {
	var stored checkpointData
	if err := json.Unmarshal(data, &stored); err != nil {
		return nil, err
	}
	if stored.CRC32 != crc32.ChecksumIEEE(stored.State) {
		return nil, fmt.Errorf("%w: the checkpoint fails its checksum", ErrUnreadable)
	}
	s := new(state)
	if err := json.Unmarshal(stored.State, s); err != nil {
		return nil, err
	}
	if err := s.reindex(); err != nil {
		return nil, err
	}
	return s, nil
}
