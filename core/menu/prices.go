package menu

import (
	"fmt"
	"strings"
)

// ParsePrice reads one typed price, as it would a cell that is alone in its
// column. A blank text, or a word like "variable", is no fixed price. The error
// is a Spanish sentence for the owner.
func ParsePrice(text string) (cents int64, fixed bool, err error) {
	if isBlank(text) || isOpenPrice(text) {
		return 0, false, nil
	}
	a, err := parseAmount(text)
	if err == nil {
		cents, err = (&priceColumn{explained: true}).cents(a)
	}
	if err != nil {
		return 0, false, refuse("El precio %s %v.", quote(text), err)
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
// every price by a thousand. The error continues "el precio «…» ".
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
	mark := "el punto"
	if a.doubt == ',' {
		mark = "la coma"
	}
	cause := fmt.Sprintf("%s puede separar miles o decimales", mark)
	shortcut := fmt.Sprintf(" (si son miles, un solo precio escrito como %s%c%s%c00 aclara toda la columna)", a.whole, a.doubt, a.fraction, otherMark(a.doubt))
	if row := p.decimalAt[a.doubt]; row != 0 {
		cause, shortcut = fmt.Sprintf("parece llevar miles, pero en la fila %d %s separa decimales", row, mark), ""
	}
	if p.explained {
		shortcut = ""
	}
	p.explained = true
	fix := a.whole + a.fraction
	if cents, ok := strings.CutSuffix(a.fraction, "0"); ok {
		fix += " o " + a.whole + string(a.doubt) + cents
	} else {
		fix += " o redondéalo a dos decimales"
	}
	return refuse("es ambiguo: %s; escribe %s%s", cause, fix, shortcut)
}
