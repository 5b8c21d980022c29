package menu

import (
	"strings"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
)

// ParsePrice reads one typed price, as it would a cell that is alone in its
// column. A blank text, or a word like "variable", is no fixed price. The error
// is a refusal for the owner.
func ParsePrice(text string) (cents int64, fixed bool, err error) {
	if isBlank(text) || isOpenPrice(text) {
		return 0, false, nil
	}
	a, err := parseAmount(text)
	if err == nil {
		cents, err = (&priceColumn{explained: true}).cents(a)
	}
	if err != nil {
		return 0, false, teach.Refuse(teach.CodeInvalid, "El precio %s %s.", "The price %s %s.", quote(text), detailOf(err))
	}
	return cents, true, nil
}

// priceColumn holds what a column's plain prices prove about its doubtful ones.
type priceColumn struct {
	// decimalAt has, for each mark, the first row that uses it for decimals.
	decimalAt map[byte]int
	inCents   bool
	explained bool // a refusal has already told how to make the whole column clear
}

func (p *priceColumn) observe(row int, a amount) {
	if a.decimal != 0 && p.decimalAt[a.decimal] == 0 {
		p.decimalAt[a.decimal] = row
	}
}

// cents returns an amount in cents. A spelling like 1,250 is 1250 only if the column
// uses the point for decimals, and never the comma; it is never taken for 1.25,
// because nobody prices in thousandths and one slip elsewhere would divide
// every price by a thousand. The error completes "the price «…» ".
func (p *priceColumn) cents(a amount) (int64, error) {
	if a.doubt != 0 {
		if p.decimalAt[otherMark(a.doubt)] == 0 || p.decimalAt[a.doubt] != 0 {
			return 0, p.refuseDoubt(a)
		}
		a.whole, a.fraction = a.whole+a.fraction, ""
	}
	return a.scaled(p.inCents)
}

func (p *priceColumn) refuseDoubt(a amount) error {
	mark := lang.T("el punto", "the point")
	if a.doubt == ',' {
		mark = lang.T("la coma", "the comma")
	}
	cause := lang.F("%s puede separar miles o decimales", "%s may separate thousands or decimals", mark)
	shortcut := lang.F(" (si son miles, un solo precio escrito como %s%c%s%c00 aclara toda la columna)",
		" (if they are thousands, a single price written as %s%c%s%c00 settles the whole column)", a.whole, a.doubt, a.fraction, otherMark(a.doubt))
	row := p.decimalAt[a.doubt]
	if row != 0 {
		cause = lang.F("parece llevar miles, pero en la fila %d %s separa decimales", "it seems to have thousands, but in row %d %s separates decimals", row, mark)
	}
	if row != 0 || p.explained {
		shortcut = lang.Text{}
	}
	p.explained = true
	otherwise := lang.T("redondéalo a dos decimales", "round it to two decimals")
	if cents, ok := strings.CutSuffix(a.fraction, "0"); ok {
		otherwise = lang.Same(a.whole + string(a.doubt) + cents)
	}
	return refuse("es ambiguo: %s; escribe %s o %s%s", "is ambiguous: %s; write %s or %s%s", cause, a.whole+a.fraction, otherwise, shortcut)
}
