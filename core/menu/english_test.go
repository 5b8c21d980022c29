package menu_test

import (
	"errors"
	"testing"

	"github.com/tizon-mcp/tizon/core/menu"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
)

func TestAReportInEnglishKeepsWhatWasTyped(t *testing.T) {
	r := mustRead(t, "Platillo,Precio\nPesca del día,90\nPesca del día,variable\n")
	const want = "«Pesca del día» costs an open price here and 90.00 in row 2; they stay as two dishes"
	if got := r.Warnings[0].In(lang.English); got.Row != 3 || got.Reason != want || r.Source.EN != "Spreadsheet" {
		t.Errorf("got %+v from %q, want row 3: %s", got, r.Source.EN, want)
	}
}

func TestARefusalInEnglish(t *testing.T) {
	for file, want := range map[string]string{
		"Platillo;Precio\nTaco;1,250\n": "Nothing was imported. Correct the file, and load it again:\n" +
			"Row 2: the price «1,250» of «Taco» is ambiguous: the comma may separate thousands or decimals; write 1250 or 1,25" +
			" (if they are thousands, a single price written as 1,250.00 settles the whole column).",
		"Vino,Precio\nTinto,90\n": "Row 1: the name's column («Name», «Platillo» or «Nombre») is missing; the columns are «Vino», «Precio». " +
			"Choose which it is. Above the dishes there must be a row with the title of each column.",
		"PK\x03\x04": "This kitchen does not read .xlsx workbooks. In Excel or LibreOffice use File > Save As > CSV UTF-8; " +
			"in Google Sheets, File > Download > CSV; in Numbers, File > Export To > CSV.",
	} {
		_, err := menu.Read([]byte(file), menu.Options{})
		if refusal, ok := errors.AsType[*teach.Refusal](err); !ok || refusal.Code != menu.CodeInvalid || refusal.Detail.EN != want {
			t.Errorf("got %#v, want %s", refusal, want)
		}
	}
}
