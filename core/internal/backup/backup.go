// Package backup reads and writes a journal's records as JSON Lines. A backup
// names no kitchen, so that it can be restored under any name.
package backup

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/core/internal/charset"
)

// maxLineBytes holds the largest record there is: a full menu of long names.
const maxLineBytes = 16 << 20

// A Record has the fields of a kitchen.Record, which converts to it.
type Record struct {
	Seq     int64
	At      int64
	Kind    string
	Version int
	Data    []byte
}

// line is a Record as it is written. At is a pointer because 0 is a valid time.
type line struct {
	Seq     int64           `json:"seq"`
	At      *int64          `json:"at"`
	Kind    string          `json:"kind"`
	Version int             `json:"version"`
	Data    json.RawMessage `json:"data"`
}

// A FormatError says, in Spanish, why a file is not a backup.
type FormatError string

func (e FormatError) Error() string { return string(e) }

// Write writes one record as one line.
func Write(w io.Writer, r Record) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(line{r.Seq, &r.At, r.Kind, r.Version, r.Data})
}

// Read returns a backup's records, at least one. It takes the file as editors
// and shells save it: with a byte order mark, CRLF or blank lines, or in the
// UTF-16 that Windows PowerShell writes for `tizon export > file`. Any error
// but a FormatError is the reader's.
func Read(file io.Reader) ([]Record, error) {
	var records []Record
	lines := bufio.NewScanner(charset.UTF8.NewReader(file))
	lines.Buffer(nil, maxLineBytes)
	for n := 1; lines.Scan(); n++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		r, err := parseLine(lines.Bytes())
		// A failed read cuts the last line short, and is then the error to report.
		if err != nil && lines.Err() == nil {
			return nil, FormatError(fmt.Sprintf("La línea %d del respaldo no es un registro: %v.", n, err))
		}
		records = append(records, r)
	}
	err := lines.Err()
	switch {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, FormatError(fmt.Sprintf("El respaldo tiene una línea de más de %d MiB, que no puede ser un registro.", maxLineBytes>>20))
	case err != nil:
		return nil, fmt.Errorf("reading the backup: %w", err)
	case len(records) == 0:
		return nil, FormatError("El respaldo está vacío.")
	}
	return records, nil
}

func parseLine(text []byte) (Record, error) {
	if !utf8.Valid(text) {
		return Record{}, errors.New("su texto no es UTF-8")
	}
	// Compacting undoes an editor's spacing, so that Data is what was exported.
	var compact bytes.Buffer
	if err := json.Compact(&compact, text); err != nil {
		return Record{}, errors.New("no es un JSON completo; cada registro va entero en su línea")
	}
	var l line
	err := json.Unmarshal(compact.Bytes(), &l)
	if err != nil || l.Seq == 0 || l.At == nil || l.Kind == "" || l.Version == 0 || !bytes.HasPrefix(l.Data, []byte("{")) {
		return Record{}, errors.New("le falta seq, at, kind, version o data, o alguno es de otro tipo")
	}
	return Record{Seq: l.Seq, At: *l.At, Kind: l.Kind, Version: l.Version, Data: l.Data}, nil
}
