package menu

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/core/menu/workbook"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

const (
	maxSamples     = 3 // of one column
	maxSampleRunes = 40
)

// Options are what the owner says about a file. Whatever they leave out is
// found from the file's titles.
type Options struct {
	// Sheets names the sheets of a workbook to read.
	Sheets []string
	// Columns gives a column's title for any of the fields nombre, precio,
	// categoria, estacion, minutos and alergenos. "#3" is the third column, and
	// "" is none. Choosing a store's price column chooses that store.
	Columns map[string]string

	// Workbooks comes from the host, and is usually xlsx.Read. Without it a workbook is refused.
	Workbooks workbook.Reader
}

// Layout lists a file's sheets and columns, as Options names them.
type Layout = wire.MenuLayout

// A LayoutError is a refusal, with what there is to choose from.
type LayoutError struct {
	error
	Layout Layout
}

// Unwrap returns the *teach.Refusal.
func (e *LayoutError) Unwrap() error { return e.error }

// field returns the name by which a role's column is chosen, or "".
func (r role) field() string {
	return [roleCount + 1]string{
		roleName: wire.FieldName, rolePrice: wire.FieldPrice, roleCategory: wire.FieldCategory,
		roleStation: wire.FieldStation, roleMinutes: wire.FieldMinutes, roleAllergens: wire.FieldAllergens,
	}[r]
}

// fit reports whether a record has every title that was chosen.
func (o Options) fit(r record) bool {
	for _, title := range o.Columns {
		if title != "" && len(columnsTitled(title, r.cells)) == 0 {
			return false
		}
	}
	return true
}

// columnsTitled finds columns by their title, in any case or accents, or by number.
func columnsTitled(wanted string, titles []string) (found []int) {
	key := titleKey(wanted)
	for i, title := range titles {
		if key != "" && titleKey(title) == key {
			found = append(found, i)
		}
	}
	digits, numbered := strings.CutPrefix(wanted, "#")
	n, err := strconv.Atoi(digits)
	if found == nil && numbered && err == nil && n >= 1 && n <= len(titles) {
		return []int{n - 1}
	}
	return found
}

func titleKey(title string) string {
	if len(title) > maxKeyBytes {
		return ""
	}
	return prose.Fold(clean(title))
}

// choose gives each chosen column its role, and takes that role from the others.
// It changes nothing if it refuses.
func (l *layout) choose(options Options) error {
	roleAt := map[int]role{}
	for r := range roleCount {
		title := options.Columns[r.field()]
		if title == "" {
			continue
		}
		found := columnsTitled(title, l.titles())
		switch {
		case len(found) == 0:
			return refuse("no hay una columna %s para %s; hay %s", "there is no column %s for %s; the columns are %s", quote(title), r.field(), quoteAll(l.titles()))
		case len(found) > 1:
			return refuse("hay varias columnas %s; elígela por su número, como #%d o #%d",
				"there are several columns %s; choose one by its number, as #%d or #%d", quote(title), found[0]+1, found[1]+1)
		}
		if other, taken := roleAt[found[0]]; taken {
			return refuse("la columna %s no puede ser %s y también %s", "the column %s cannot be both %s and %s", quote(title), other.field(), r.field())
		}
		roleAt[found[0]] = r
	}
	for i := range l.columns {
		c := &l.columns[i]
		if r, chosen := roleAt[i]; chosen {
			c.role, c.rank = r, 0
		} else if options.replaces(c.role) {
			c.role = roleCount
		}
	}
	l.pick()
	if options.replaces(rolePrice) {
		l.chooseStore()
	}
	return nil
}

// replaces reports whether the owner has spoken for a role.
func (o Options) replaces(r role) bool {
	if r == roleCategoryList {
		r = roleCategory
	}
	_, given := o.Columns[r.field()]
	return given
}

// describe lists the columns, with samples from some of the records.
func (l *layout) describe(records []record) (described []wire.MenuColumn) {
	uses := map[string]int{}
	for _, c := range l.columns {
		uses[titleKey(c.title)]++
	}
	for i, c := range l.columns {
		shown := wire.MenuColumn{Title: c.title, Samples: samples(records, i)}
		if c.title == "" && len(shown.Samples) == 0 {
			continue
		}
		if key := titleKey(c.title); key == "" || uses[key] > 1 {
			shown.Title = "#" + strconv.Itoa(i+1)
		}
		if l.isChosen(i) {
			shown.Field = c.role.field()
		}
		described = append(described, shown)
	}
	return described
}

func samples(records []record, column int) []string {
	found := []string{}
	for _, r := range records {
		cell := r.cell(column)
		sample := prose.Clip(clean(cell[:min(len(cell), maxQuotedBytes)]), maxSampleRunes)
		if sample != "" && !slices.Contains(found, sample) {
			found = append(found, strings.Clone(sample))
		}
		if len(found) == maxSamples {
			break
		}
	}
	return found
}
