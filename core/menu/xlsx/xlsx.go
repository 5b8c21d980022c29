// Package xlsx reads workbooks with github.com/xuri/excelize/v2, within limits
// that a Worker's memory can bear.
//
// It only streams rows. The library's other calls build a sheet's whole grid,
// which takes 80 MB for one formatted row at the bottom of the sheet.
package xlsx

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/tizon-mcp/tizon/core/menu/workbook"
)

// Read is a [workbook.Reader]. It writes no temporary file.
func Read(file []byte) (sheets []workbook.Sheet, err error) {
	defer func() {
		// The library can panic on a part that is missing or out of range.
		if _, explained := errors.AsType[workbook.Refusal](err); recover() != nil || err != nil && !explained {
			sheets, err = nil, workbook.ErrDamaged
		}
	}()
	if err := checkArchive(file); err != nil {
		return nil, err
	}
	// Only a part larger than UnzipXMLSizeLimit would go to a temporary file.
	f, err := excelize.OpenReader(bytes.NewReader(file), excelize.Options{
		UnzipSizeLimit: maxUnzippedBytes, UnzipXMLSizeLimit: maxUnzippedBytes, ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil {
		return nil, err
	}
	names := f.GetSheetList()
	switch {
	case len(names) == 0:
		return nil, workbook.ErrDamaged
	case len(names) > maxSheets:
		return nil, workbook.ErrTooLarge
	}
	dropFormats(f)
	addMarks(f)
	b := &book{File: f}
	for _, name := range names {
		visible, nameErr := f.GetSheetVisible(name)
		rows, err := b.rows(name)
		if err := cmp.Or(nameErr, err); err != nil {
			return nil, err
		}
		sheets = append(sheets, workbook.Sheet{Name: name, Hidden: !visible, Rows: rows})
	}
	return sheets, nil
}

// A book is an open workbook, with how much of it has been read.
type book struct {
	*excelize.File
	cells, textBytes int
}

// spend counts a text each time that it is used, since one shared string may fill many cells.
func (b *book) spend(cells int, text string) error {
	b.cells, b.textBytes = b.cells+cells, b.textBytes+len(text)
	if b.cells > maxCells || b.textBytes > maxUnzippedBytes {
		return workbook.ErrTooLarge
	}
	return nil
}

// rows returns a sheet's rows that hold something.
func (b *book) rows(sheet string) (rows []workbook.Row, err error) {
	stream, err := b.Rows(sheet)
	if err != nil {
		return nil, err
	}
	number := 0
	for stream.Next() {
		number++
		row := workbook.Row{Number: number, Hidden: stream.GetRowOpts().Hidden}
		if row.Cells, err = stream.Columns(); err != nil {
			return nil, err
		}
		if len(row.Cells) == 0 {
			continue
		}
		if ranges, last := strings.CutPrefix(row.Cells[0], endMark); last {
			return rows, b.fillMerged(rows, ranges)
		}
		for i, text := range row.Cells {
			if err := b.spend(1, text); err != nil {
				return nil, err
			}
			if result, marked := strings.CutPrefix(text, formulaMark); marked {
				row.Cells[i], row.Uncalculated = result, append(row.Uncalculated, i)
			} else if len(text) == len("00:15") && strings.HasPrefix(text, "00:") {
				row.Cells[i] += ":00" // hours and minutes; see timeFormat
			}
		}
		rows = append(rows, row)
	}
	if number > 0 {
		return nil, workbook.ErrDamaged // the stream stopped before the end mark
	}
	return nil, stream.Error()
}

// fillMerged gives the first cell of each range, such as A2:A9, to the rows below it.
func (b *book) fillMerged(rows []workbook.Row, ranges string) error {
	for span := range strings.FieldsSeq(ranges) {
		from, to, _ := strings.Cut(span, ":")
		column, first, fromErr := excelize.CellNameToCoordinates(from)
		_, last, toErr := excelize.CellNameToCoordinates(to)
		top, found := slices.BinarySearchFunc(rows, first, func(r workbook.Row, number int) int { return r.Number - number })
		if fromErr != nil || toErr != nil || !found || column > len(rows[top].Cells) {
			continue
		}
		text := rows[top].Cells[column-1]
		for i := top + 1; text != "" && i < len(rows) && rows[i].Number <= last; i++ {
			row := &rows[i]
			missing := max(column-len(row.Cells), 0)
			if err := b.spend(max(missing, 1), text); err != nil {
				return err
			}
			row.Cells = append(row.Cells, make([]string, missing)...)
			row.Cells[column-1], row.Merged = text, append(row.Merged, column-1)
		}
	}
	return nil
}
