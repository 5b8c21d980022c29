package kitchen

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
)

const checkpointVersion = 1

// checkpointPace spaces checkpoints by the work that they save. One is due
// when the records since the last weigh a quarter as much as it does, so
// start-up never replays much and a large state is not rewritten often.
type checkpointPace struct {
	lastSize int
	pending  int
}

func (p *checkpointPace) add(r Record) {
	const rowCost = 64 // what reading a row costs beyond its data, in bytes' worth
	p.pending += len(r.Data) + rowCost
}

func (p *checkpointPace) due() bool { return p.pending >= max(32<<10, p.lastSize/4) }

// checkpointIfDue saves a checkpoint when one is due. The command that led
// here is already durable, so a failure only postpones the checkpoint.
func (k *Kitchen) checkpointIfDue(ctx context.Context) {
	if !k.checkpoints.due() {
		return
	}
	data, err := k.state.seal()
	k.checkpoints = checkpointPace{lastSize: len(data)}
	if err == nil {
		_ = k.journal.SaveCheckpoint(ctx, Checkpoint{Seq: k.state.Seq, Version: checkpointVersion, Data: data})
	}
}

// loadCheckpoint sets the state from the journal's checkpoint, or to the empty
// state when there is none that this release can use.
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
		if s, err := unseal(c.Data); err == nil && c.Version == checkpointVersion && s.Seq == c.Seq {
			k.state, k.checkpoints.lastSize = s, len(c.Data)
			return nil
		}
	}
	k.state = &state{Settings: defaultSettings()}
	return k.state.reindex()
}

// seal returns a checkpoint's data. The checksum matters because a checkpoint
// that is damaged yet parses would replace a sound journal.
func (s *state) seal() ([]byte, error) {
	data, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, `{"crc32":%d,"state":%s}`, crc32.ChecksumIEEE(data), data), nil
}

// unseal cuts the seal off rather than decode it, which would scan the whole
// state twice more at every start.
func unseal(sealed []byte) (*state, error) {
	seal, rest, _ := bytes.Cut(sealed, []byte(`,"state":`))
	data := bytes.TrimSuffix(rest, []byte("}"))
	if string(seal) != fmt.Sprintf(`{"crc32":%d`, crc32.ChecksumIEEE(data)) {
		return nil, fmt.Errorf("%w: the checkpoint fails its checksum", ErrUnreadable)
	}
	s := new(state)
	if err := json.Unmarshal(data, s); err != nil {
		return nil, err
	}
	return s, s.reindex()
}
