// Package workbook is what a workbook's reader gives to package menu. It stands
// apart from both, so that the browser tab can run the reader as a module of its
// own, and pass these values as JSON.
package workbook

// A Reader returns a workbook's sheets, in the order of their tabs, or a [Refusal].
type Reader func(file []byte) ([]Sheet, error)

// A Refusal is a code for why a workbook cannot be read. Package menu has the words for it.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals.
const (
	ErrNoReader    Refusal = "no reader" // the host could not get its reader
	ErrEncrypted   Refusal = "encrypted"
	ErrNotWorkbook Refusal = "not a workbook"
	ErrDamaged     Refusal = "damaged"
	ErrTooLarge    Refusal = "too large"
)

// A Sheet is one tab of a workbook.
type Sheet struct {
	Name   string
	Hidden bool
	Rows   []Row
}

// A Row holds values without their formats, from column A on: a price shown as
// $12.50 is "12.5". A date is "2026-05-12", and a time or a duration "0:15:00".
type Row struct {
	Number int
	Hidden bool
	Cells  []string
	// Uncalculated lists the cells, by index, whose formula was saved with no result or with 0.
	Uncalculated []int
	// Merged lists the cells whose value comes from the top of a merged range.
	Merged []int
}
