package menu

import (
	"errors"
	"strings"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

const (
	maxNamed       = 8    // rows or columns that one message names
	maxQuotedRunes = 48   // of a cell, in a message
	maxQuotedBytes = 1024 // of a cell, that are read to find those
)

// The codes of Read's refusals.
const (
	CodeInvalid  teach.Code = "carta_invalida"
	CodeNoReader teach.Code = "lector_no_disponible" // the file may be sound, but the reader of workbooks is missing
)

func refuse(es, en string, args ...any) error { return teach.Refuse(CodeInvalid, es, en, args...) }

// detailOf returns the words of an error that refuse made, to go inside a longer sentence.
func detailOf(err error) lang.Text {
	if refusal, ok := errors.AsType[*teach.Refusal](err); ok {
		return refusal.Detail
	}
	return lang.Same(err.Error())
}

// refuseRows gives the headline and then a line for each of the first rows.
func refuseRows(headline lang.Text, notes []Note) error {
	lines := []lang.Text{headline}
	for _, n := range notes[:min(len(notes), maxNamed)] {
		lines = append(lines, lang.F("%s: %s.", "%s: %s.", placeOf(n), n.Reason))
	}
	if rest := len(notes) - maxNamed; rest > 0 {
		lines = append(lines, lang.F("Y %d más.", "And %d more.", rest))
	}
	return &teach.Refusal{Code: CodeInvalid, Detail: lang.Join(lines, "\n")}
}

// placeOf says where a note's row is: "Row 3", or "Sheet «Tacos», row 3".
func placeOf(n Note) lang.Text {
	if n.Sheet == "" {
		return lang.F("Fila %d", "Row %d", n.Row)
	}
	return lang.F("Hoja %s, fila %d", "Sheet %s, row %d", quote(n.Sheet), n.Row)
}

// quote sets a person's text apart in a message, short and on one line.
func quote(text string) string {
	text = clean(text[:min(len(text), maxQuotedBytes)])
	if short := prose.Clip(text, maxQuotedRunes); short != text {
		return "«" + short + "…»"
	}
	return "«" + text + "»"
}

func quoteAll(texts []string) string {
	texts = where(texts, isFilled)
	quoted := each(texts[:min(len(texts), maxNamed)], quote)
	if len(texts) > maxNamed {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
