package kitchen

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/internal/prose"
)

// maxBackupLine holds the largest record there is: a full menu of long names.
const maxBackupLine = 16 << 20

// backupLine is a record in a backup. It names no kitchen, so that a backup
// can be restored under any name.
type backupLine struct {
	Seq     int64           `json:"seq"`
	At      *int64          `json:"at"`
	Kind    string          `json:"kind"`
	Version int             `json:"version"`
	Data    json.RawMessage `json:"data"`
}

// Export writes, as JSON Lines, up to limit records that follow after. It
// stops at the journal's end as it was when called, and fails with
// ErrUnreadable rather than write a backup that could not be restored.
func (k *Kitchen) Export(ctx context.Context, w io.Writer, after, limit int64) error {
	if err := k.Refresh(ctx); err != nil {
		return err
	}
	end := after + min(limit, k.Version()-after)
	lines := json.NewEncoder(w)
	lines.SetEscapeHTML(false)
	for after < end {
		records, err := k.journal.Read(ctx, after, int(min(end-after, readPage)))
		if err != nil {
			return fmt.Errorf("reading the journal: %w", err)
		}
		if len(records) == 0 || records[len(records)-1].Seq != after+int64(len(records)) {
			return fmt.Errorf("%w: a record after %d is missing", ErrUnreadable, after)
		}
		for _, r := range records {
			if _, err := decode(r); err != nil {
				return err
			}
			if err := lines.Encode(backupLine{r.Seq, &r.At, r.Kind, r.Version, r.Data}); err != nil {
				return err
			}
		}
		after += int64(len(records))
	}
	return nil
}

// Restore reads what Export wrote into an empty kitchen, and returns the
// number of records. It refuses a kitchen that has any, and a backup with any
// line that it cannot replay; then nothing is stored.
func (k *Kitchen) Restore(ctx context.Context, backup io.Reader) (int, error) {
	return k.restore(ctx, backup, true)
}

// RestoreMore is Restore for the next part of a backup that comes in parts:
// its first record must follow the kitchen's last.
func (k *Kitchen) RestoreMore(ctx context.Context, part io.Reader) (int, error) {
	return k.restore(ctx, part, false)
}

func (k *Kitchen) restore(ctx context.Context, backup io.Reader, mustBeEmpty bool) (int, error) {
	records, err := readBackup(backup)
	if err != nil {
		return 0, err
	}
	err = k.read(ctx, func(s *state, _ time.Time) error {
		if mustBeEmpty && s.Seq > 0 {
			return refuse(CodeNotEmpty, "La cocina ya tiene %d registros. Un respaldo solo se restaura en una cocina vacía.", s.Seq)
		}
		next, err := s.after(records)
		if err != nil {
			return err
		}
		switch err := k.journal.Append(ctx, records); {
		case errors.Is(err, ErrConflict):
			return refuse(CodeNotEmpty, "Alguien escribió en la cocina durante la restauración. No se restauró nada.")
		case err != nil:
			return fmt.Errorf("%w: %w", ErrUnconfirmed, err)
		}
		k.state = next
		for _, r := range records {
			k.checkpoints.add(r)
		}
		k.announce()
		k.checkpointIfDue(ctx)
		return nil
	})
	return len(records), err
}

// after returns the state that would follow from records, and leaves s alone.
func (s *state) after(records []Record) (*state, error) {
	sealed, err := s.seal()
	if err != nil {
		return nil, err
	}
	next, err := unseal(sealed)
	if err != nil {
		return nil, err
	}
	for _, r := range records {
		if r.Seq != next.Seq+1 {
			return nil, refuse(CodeBadBackup, "Toca el registro %d y el respaldo trae el %d: le faltan líneas, o las repite.", next.Seq+1, r.Seq)
		}
		if !isKnown(r) {
			return nil, refuse(CodeBadBackup, "El registro %d (%s, versión %d) es de un Tizón más nuevo: actualízalo.", r.Seq, prose.Echo(r.Kind), r.Version)
		}
		if err := next.replay(r); err != nil {
			return nil, refuse(CodeBadBackup, "El registro %d del respaldo está dañado (%v).", r.Seq, err)
		}
	}
	return next, nil
}

// readBackup takes JSON Lines as editors and shells save them: with a BOM, in
// UTF-16, with CRLF or with blank lines.
func readBackup(backup io.Reader) ([]Record, error) {
	var records []Record
	lines := bufio.NewScanner(asUTF8(backup))
	lines.Buffer(nil, maxBackupLine)
	for n := 1; lines.Scan(); n++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		r, err := parseBackupLine(lines.Bytes())
		if err != nil && lines.Err() == nil {
			return nil, refuse(CodeBadBackup, "La línea %d del respaldo no es un registro: %v.", n, err)
		}
		records = append(records, r)
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, refuse(CodeBadBackup, "El respaldo tiene una línea de más de %d MiB, que no puede ser un registro.", maxBackupLine>>20)
	case err != nil:
		return nil, fmt.Errorf("reading the backup: %w", err)
	case len(records) == 0:
		return nil, refuse(CodeBadBackup, "El respaldo está vacío.")
	}
	return records, nil
}

func parseBackupLine(text []byte) (Record, error) {
	var line backupLine
	switch {
	case !utf8.Valid(text):
		return Record{}, errors.New("su texto no es UTF-8")
	case !json.Valid(text):
		return Record{}, errors.New("no es un JSON completo; cada registro va entero en su línea")
	case json.Unmarshal(text, &line) != nil, line.Seq == 0, line.At == nil, line.Kind == "", line.Version == 0, !bytes.HasPrefix(line.Data, []byte("{")):
		return Record{}, errors.New("le falta seq, at, kind, version o data, o alguno es de otro tipo")
	}
	var data bytes.Buffer
	data.Grow(len(line.Data))
	err := json.Compact(&data, line.Data)
	return Record{Seq: line.Seq, At: *line.At, Kind: line.Kind, Version: line.Version, Data: data.Bytes()}, err
}
