package journal

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
)

// checkpointPace decides when to save a checkpoint: once the records since the
// last one add up to a quarter of its size. Start-up then never replays much,
// and a large state is not rewritten often.
type checkpointPace struct {
	lastSize int // in bytes
	pending  int // bytes recorded since
}

func (p *checkpointPace) add(records ...Record) {
	const rowCost = 64 // reading a row takes about as long as this many bytes of data
	for _, r := range records {
		p.pending += len(r.Data) + rowCost
	}
}

func (p *checkpointPace) due() bool { return p.pending >= max(32<<10, p.lastSize/4) }

// checkpointData is the Data of a Checkpoint. The checksum matters because a
// state that is damaged yet parses would replace a sound journal.
type checkpointData struct {
	CRC32 uint32          `json:"crc32"`
	State json.RawMessage `json:"state"`
}

func encodeCheckpoint(s State) ([]byte, error) {
	data, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	return json.Marshal(checkpointData{CRC32: crc32.ChecksumIEEE(data), State: data})
}

// decodeCheckpoint fills a state that Rules.NewState has just returned.
func decodeCheckpoint(data []byte, into State) error {
	var stored checkpointData
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	if stored.CRC32 != crc32.ChecksumIEEE(stored.State) {
		return fmt.Errorf("%w: the checkpoint fails its checksum", ErrUnreadable)
	}
	if err := json.Unmarshal(stored.State, into); err != nil {
		return err
	}
	return into.Reindex()
}
