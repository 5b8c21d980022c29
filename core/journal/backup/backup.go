// Package backup reads and writes a journal's records as JSON Lines. A backup
// names no kitchen, so that it can be restored under any name.
package backup

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tizon-mcp/tizon/internal/wire"
)

// maxLineBytes holds the largest record there is: the largest menu file, with
// every character escaped.
const maxLineBytes = 64 << 20

// A Record has the fields of a kitchen.Record, which converts to it.
type Record struct {
	Seq     int64
	At      int64
	Kind    string
	Version int
	Data    []byte
}

// A File is a backup, or one part of it.
type File struct {
	Records []Record // at least one
	Total   int64    // how many the whole backup has, if this part has a first line that says so

	// Torn is set when the file ends in the middle of a line, which Records leaves out.
	Torn FormatError
}

// A FormatError says, in Spanish, why a file is not a backup.
type FormatError string

func (e FormatError) Error() string { return string(e) }

// Write writes one record as one line. The first record also carries the
// journal's length, by which a file that lost its last lines is recognised.
func Write(w io.Writer, r Record, journalLength int64) error {
	line := wire.BackupLine{Seq: r.Seq, At: &r.At, Kind: r.Kind, Version: r.Version, Data: r.Data}
	if r.Seq == 1 {
		line.Total = journalLength
	}
	text, err := json.Marshal(line)
	if err != nil {
		return err
	}
	crc, err := checksum(text)
	if err != nil {
		return err
	}
	line.CRC = &crc
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(line)
}

// checksum covers what a line means rather than its bytes, because tools such as
// jq respell escapes and reorder keys. It is stored format: the CRC-32 of the
// line without its crc, as encoding/json writes it from a map.
func checksum(line []byte) (uint32, error) {
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	if err := decoder.Decode(&fields); err != nil {
		return 0, err
	}
	delete(fields, "crc")
	canonical, err := json.Marshal(fields)
	if err != nil {
		return 0, err
	}
	return crc32.ChecksumIEEE(canonical), nil
}

// Read takes the file as editors and shells save it: with a byte order mark,
// CRLF or blank lines, or in the UTF-16 that Windows PowerShell writes for
// `tizon export > file`. Any error but a FormatError is the reader's.
func Read(file io.Reader) (File, error) {
	var records []Record
	var total int64
	checked := false // whether a line so far had a checksum
	lines := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxLineBytes)
	for n := 1; lines.Scan(); n++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		l, err := parseLine(lines.Bytes(), checked)
		if err != nil && lines.Err() != nil {
			break // a failed read cut the line short, and is the error to report
		}
		if err != nil {
			problem := FormatError(fmt.Sprintf("La línea %d del respaldo %v.", n, err))
			if len(records) > 0 && wire.IsTornLine(lines.Bytes()) && !lines.Scan() && lines.Err() == nil {
				return File{Records: records, Total: max(total, records[len(records)-1].Seq+1), Torn: problem}, nil
			}
			return File{}, problem
		}
		total, checked = max(total, l.Total), l.CRC != nil
		records = append(records, Record{Seq: l.Seq, At: *l.At, Kind: l.Kind, Version: l.Version, Data: l.Data})
	}
	err := lines.Err()
	switch {
	case errors.Is(err, bufio.ErrTooLong):
		return File{}, FormatError(fmt.Sprintf("El respaldo tiene una línea de más de %d MiB, que no puede ser un registro.", maxLineBytes>>20))
	case err != nil:
		return File{}, fmt.Errorf("reading the backup: %w", err)
	case len(records) == 0:
		return File{}, FormatError("El respaldo está vacío.")
	}
	return File{Records: records, Total: total}, nil
}

// parseLine's error is the end of a sentence about the line.
func parseLine(text []byte, needsChecksum bool) (wire.BackupLine, error) {
	if !utf8.Valid(text) {
		return wire.BackupLine{}, errors.New("no es un registro: su texto no es UTF-8")
	}
	// Compacting undoes an editor's spacing, so that Data is what was exported.
	var compact bytes.Buffer
	if err := json.Compact(&compact, text); err != nil {
		return wire.BackupLine{}, errors.New("no es un registro: no es un JSON completo; cada registro va entero en su línea")
	}
	var l wire.BackupLine
	if err := json.Unmarshal(compact.Bytes(), &l); err != nil || !l.IsRecord() {
		return wire.BackupLine{}, errors.New("no es un registro: le falta seq, at, kind, version o data, o alguno es de otro tipo")
	}
	if l.CRC == nil && l.Total == 0 && !needsChecksum {
		return l, nil
	}
	if crc, err := checksum(compact.Bytes()); err != nil || l.CRC == nil || crc != *l.CRC {
		return wire.BackupLine{}, errors.New("cambió después de exportarse: le falta su crc, o no coincide. Usa otra copia del respaldo")
	}
	return l, nil
}
