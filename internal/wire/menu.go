package wire

// A MenuReport answers an import or a preview of a menu file.
type MenuReport struct {
	Source   string    `json:"origen"`
	Dishes   []Dish    `json:"carta"`
	Skipped  []RowNote `json:"omitidas"`
	Merged   []RowNote `json:"fusionadas"`
	Warnings []RowNote `json:"avisos"`
	Removed  []Dish    `json:"retirados"`

	Added    []string   `json:"nuevos"` // ids
	Repriced []DishPair `json:"cambios_de_precio"`
	Renamed  []DishPair `json:"renombrados"`

	// Changes has every field that differs, of every dish that stays.
	Changes []FieldChange `json:"cambios"`

	// These guesses are followed, unless NoKeepParameter or NoInheritParameter declines them.
	CarriedRenames    []Rename       `json:"renombres_conservados"`
	CarriedCategories []CategoryMove `json:"categorias_heredadas"`

	// These are not, unless KeepParameter or InheritParameter accepts them.
	MaybeRenamed    []Rename       `json:"posibles_renombres"`
	MovedCategories []CategoryMove `json:"categorias_movidas"`

	// These name dishes that were edited, added or removed in the page.
	UndoneEdits []string `json:"ediciones_deshechas"`
	KeptEdits   []string `json:"ediciones_conservadas"`

	Unchanged   bool   `json:"ya_importado"`  // the menu already had all that the file brings
	MenuVersion string `json:"version_carta"` // for VersionParameter

	MenuLayout

	StationNames map[string]string `json:"nombres_de_estacion,omitempty"` // as on the Board
}

// A DishPair is a dish before an import, and after it.
type DishPair struct {
	Before Dish `json:"antes"`
	After  Dish `json:"despues"`
}

// A FieldChange is one field of a Dish that an import changes. The field's name and
// its values are those of the Dish's JSON, with null for no count.
type FieldChange struct {
	ID     string `json:"id"`
	Field  string `json:"campo"`
	Before any    `json:"antes"`
	After  any    `json:"despues"`
	Edited bool   `json:"a_mano,omitempty"` // Before was set in the kitchen, and not by a file
}

// The fields that a FieldChange may name, besides those of MenuFields other than the price.
const (
	FieldPriceCents = "precio_centavos"
	FieldNoPrice    = "sin_precio"
	FieldAvailable  = "disponible"
	FieldLeft       = "quedan"
)

// A Rename is a dish that a file lacks, and a new one that seems to be the same.
type Rename struct {
	DishPair
	Fields []string `json:"campos"` // those that it keeps if it is the same, and loses if not
}

// A CategoryMove is a category with a setting whose dishes went to one without.
type CategoryMove struct {
	Before Category `json:"antes"`
	After  string   `json:"despues"`
}

// The query parameters that answer a preview. The first four may be repeated.
const (
	KeepParameter      = "conservar"     // the old id of a renamed dish, which keeps it and all that it had
	NoKeepParameter    = "no_conservar"  // the old id of a dish that was replaced, and not renamed
	InheritParameter   = "heredar"       // the old name of a category, whose setting follows its dishes
	NoInheritParameter = "no_heredar"    // the old name of one whose setting stays behind
	ReplaceParameter   = "reemplazar"    // 1 makes the menu exactly the file
	VersionParameter   = "version_carta" // refuses the import if the menu has changed since
)

// MenuChangedCode is the code of the Problem that VersionParameter and DishEdit.Seen lead to.
const MenuChangedCode = "carta_distinta"

// A RowNote says what happened to one row of a menu file. Row is 0 for a
// warning about the import as a whole.
type RowNote struct {
	Row    int    `json:"fila"`
	Reason string `json:"motivo"`
	Sheet  string `json:"hoja,omitempty"` // set when several sheets of a workbook were read
}

// A MenuLayout is what a person needs in order to say which sheet of a menu
// file to read, and which column is which.
type MenuLayout struct {
	Sheets  []string     `json:"hojas,omitempty"` // of a workbook
	Sheet   string       `json:"hoja,omitempty"`  // the one that Columns belong to
	Columns []MenuColumn `json:"columnas,omitempty"`

	SheetsRead []string `json:"hojas_leidas,omitempty"` // those that the dishes come from
}

// A MenuColumn is one column of a menu file.
type MenuColumn struct {
	// Title chooses the column. It is "#3" for a third column whose own title
	// is blank, repeated or very long.
	Title   string   `json:"titulo"`
	Field   string   `json:"campo,omitempty"` // what it is read as, if that is one of MenuFields
	Samples []string `json:"muestras"`        // its first few distinct values
}

// The fields of a dish whose column can be chosen. Each is also the query
// parameter that takes the column's title.
const (
	FieldName      = "nombre"
	FieldPrice     = "precio"
	FieldCategory  = "categoria"
	FieldStation   = "estacion"
	FieldMinutes   = "minutos"
	FieldAllergens = "alergenos"
)

// MenuFields lists the fields, in the order in which people are asked for them.
var MenuFields = []string{FieldName, FieldPrice, FieldCategory, FieldStation, FieldMinutes, FieldAllergens}

// SheetParameter is the query parameter that names a workbook's sheet.
const SheetParameter = "hoja"
