package menu

import "strings"

// scanner splits delimited text into records as a spreadsheet does. Unlike
// encoding/csv it counts blank rows, takes a lone CR for a line end, allows
// padding around quotes, and goes on after a quote that never closes.
type scanner struct {
	text      string
	separator byte
	at        int

	// The current record. The next call of scan reuses cells.
	number   int
	raw      string
	cells    []string
	unclosed bool // a cell opens a quote and does not close it
	tooWide  bool // there was text beyond maxColumns
}

// scan moves to the next record that is not blank, and reports whether there is one.
func (s *scanner) scan() bool {
	for s.at < len(s.text) {
		if s.text[s.at] == '\n' {
			s.at++
			s.number++
		} else if s.record() {
			return true
		}
	}
	return false
}

func (s *scanner) record() (filled bool) {
	start := s.at
	s.number++
	s.cells, s.unclosed, s.tooWide = s.cells[:0], false, false
	for {
		cell := s.cell()
		blank := isBlank(cell)
		filled = filled || !blank
		if len(s.cells) < maxColumns {
			s.cells = append(s.cells, cell)
		} else if !blank {
			s.tooWide = true
		}
		if s.at == len(s.text) || s.text[s.at] != s.separator {
			break
		}
		s.at++
	}
	s.raw = s.text[start:s.at]
	if strings.HasPrefix(s.text[s.at:], "\r\n") {
		s.at++
	}
	s.at = min(s.at+1, len(s.text))
	return filled
}

// cell reads up to the next separator or line end. Quotes that wrap only part
// of a cell, as in `"La Güera" doble`, are part of its text.
func (s *scanner) cell() string {
	start := s.at
	open := s.skipPadding(start)
	quoted := open < len(s.text) && s.text[open] == '"'
	if quoted {
		if end := closingQuote(s.text, open+1); end >= 0 {
			if next := s.skipPadding(end + 1); s.endsCell(next) {
				s.at = next
				return strings.ReplaceAll(s.text[open+1:end], `""`, `"`)
			}
		}
	}
	for !s.endsCell(s.at) {
		s.at++
	}
	cell := s.text[start:s.at]
	if quoted && strings.Count(cell, `"`)%2 != 0 {
		s.unclosed = true
	}
	return cell
}

func (s *scanner) endsCell(i int) bool {
	return i == len(s.text) || s.text[i] == s.separator || s.text[i] == '\n' || s.text[i] == '\r'
}

func (s *scanner) skipPadding(i int) int {
	for !s.endsCell(i) && (s.text[i] == ' ' || s.text[i] == '\t') {
		i++
	}
	return i
}

// closingQuote finds the first quote from i on that is not doubled, or gives -1.
func closingQuote(text string, i int) int {
	for {
		n := strings.IndexByte(text[i:], '"')
		if n < 0 {
			return -1
		}
		i += n
		if !strings.HasPrefix(text[i:], `""`) {
			return i
		}
		i += 2
	}
}
