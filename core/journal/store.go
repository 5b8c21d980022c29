package journal

import (
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"

	"github.com/tizon-mcp/tizon/internal/lang"
)

// A Record is one event as a Store keeps it.
type Record struct {
	Seq     int64  // 1, 2, 3… without gaps
	At      int64  // UTC milliseconds
	Kind    string // which event Data holds
	Version int    // the version of that kind's format
	Data    []byte // JSON, returned byte for byte
}

// A Mark identifies a record by its number and its checksum. The number alone is not
// enough: after a store has gone back in time, another record may take it. The zero
// Mark is the start of every journal.
type Mark struct {
	Seq int64
	CRC uint32
}

// Mark returns r's number and the CRC-32 of Seq, At and Version as big-endian
// 64-bit integers, then Kind, then Data. Stores keep it, so it never changes.
func (r Record) Mark() Mark {
	head := make([]byte, 0, 64)
	for _, n := range [...]int64{r.Seq, r.At, int64(r.Version)} {
		head = binary.BigEndian.AppendUint64(head, uint64(n))
	}
	head = append(head, r.Kind...)
	return Mark{Seq: r.Seq, CRC: crc32.Update(crc32.ChecksumIEEE(head), crc32.IEEETable, r.Data)}
}

// A Checkpoint is the state after the records up to Seq. It only saves time:
// a process that cannot use one replays every record instead.
type Checkpoint struct {
	Seq     int64 // 0 when there is none
	Version int
	Data    []byte
}

// A Store holds one kitchen's records. Appending at an expected sequence
// number is the only concurrency control that a kitchen needs, however many
// processes share the journal. Package journaltest checks an implementation.
type Store interface {
	// Read returns, in order, up to limit records that follow after.
	// It returns fewer only when there are no more.
	Read(ctx context.Context, after int64, limit int) ([]Record, error)

	// Append stores all the records or none, and returns once they are
	// durable. It returns ErrConflict unless the first one follows the
	// journal's last, and may return a *teach.Refusal, such as a quota's. After any
	// other error the outcome is unknown.
	Append(ctx context.Context, records []Record) error

	// LoadCheckpoint returns the newest checkpoint, or the zero value.
	LoadCheckpoint(ctx context.Context) (Checkpoint, error)

	// SaveCheckpoint keeps c unless a newer checkpoint is stored. One of an
	// earlier Version should give way, whatever its Seq.
	SaveCheckpoint(ctx context.Context, c Checkpoint) error

	// Ping returns nil while the store can be read and written.
	Ping(ctx context.Context) error
}

// A CheckedStore is a Store that can go back in time while a Journal
// is open, as a database does in a failover or a restore. Each method first
// checks, atomically with its work, that the store has the record marked last.
// A Journal uses these methods when its store has them, and otherwise trusts
// that no record is ever taken back.
type CheckedStore interface {
	Store

	// ReadAfter is Read, or ErrRolledBack. Its cost must not depend on the
	// size of the marked record, since every call of a Journal begins with it.
	ReadAfter(ctx context.Context, last Mark, limit int) ([]Record, error)

	// AppendAfter is Append. It returns ErrConflict unless last marks the
	// journal's last record.
	AppendAfter(ctx context.Context, last Mark, records []Record) error

	// Confirm returns nil once the records up to last are as durable as Append
	// promises, whoever wrote them, or ErrRolledBack.
	Confirm(ctx context.Context, last Mark) error

	// ReplaceCheckpoint keeps c, the state at last, even in place of a later
	// checkpoint, which may be of a lost history. If the store lacks last, it
	// does nothing.
	ReplaceCheckpoint(ctx context.Context, last Mark, c Checkpoint) error
}

var (
	// ErrRolledBack means that the store has lost a record that it once had.
	ErrRolledBack = errors.New("the store went back to an earlier history")

	// ErrConflict means that another writer appended first.
	ErrConflict = errors.New("the journal has moved")

	// ErrUnconfirmed marks a write that the store may or may not have kept.
	ErrUnconfirmed = errors.New("the store did not confirm the write")

	// ErrUnreadable marks a journal that is damaged, or that a newer release wrote.
	ErrUnreadable = errors.New("the journal cannot be read")
)

// Explain says what a failure that is not a refusal means for the caller. It keeps
// back the details, which may name files or hosts.
func Explain(failure error) lang.Text {
	switch {
	case errors.Is(failure, ErrUnconfirmed):
		return lang.T("El almacén de la cocina no confirmó el cambio, así que no lo des por hecho. Consulta el estado antes de reintentar.",
			"The kitchen's store did not confirm the change, so do not take it as done. Check the state before you retry.")
	case errors.Is(failure, ErrUnreadable):
		return lang.T("El diario de la cocina está dañado o es de una versión más nueva de Tizón. Nada cambió. Avisa a quien lo administra.",
			"The kitchen's journal is damaged, or is from a newer version of Tizón. Nothing changed. Tell whoever runs it.")
	default:
		return lang.T("El almacén de la cocina no está disponible. Nada cambió. Reintenta en unos segundos y, si sigue igual, avisa a quien lo administra.",
			"The kitchen's store is not available. Nothing changed. Retry in a few seconds and, if it still fails, tell whoever runs it.")
	}
}
