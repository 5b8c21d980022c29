package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/menu"
	"github.com/tizon-mcp/tizon/core/menu/xlsx"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

type menuCommand struct {
	File   string      `arg:"" help:"An .xlsx, CSV, TSV or JSON menu."`
	JSON   bool        `name:"json" help:"Print the report as JSON."`
	Lang   langFlag    `embed:""`
	Layout layoutFlags `embed:""`
}

// layoutFlags say which sheets of a menu file to read, and which column is which.
type layoutFlags struct {
	Column []string `placeholder:"FIELD=TITLE" sep:"none" help:"Read a field from the menu file's column with this title. Repeat it for nombre, precio, categoria, estacion, minutos or alergenos."`
	Sheet  []string `placeholder:"NAME" sep:"none" help:"Read this sheet of the menu's workbook, in place of every sheet of dishes. Repeat it for several."`
}

// args returns the flags as they would be typed.
func (f layoutFlags) args() (args []string) {
	for _, name := range f.Sheet {
		args = append(args, "--sheet", name)
	}
	for _, pair := range f.Column {
		args = append(args, "--column", pair)
	}
	return args
}

func (f layoutFlags) options() (menu.Options, error) {
	options := menu.Options{Sheets: f.Sheet, Columns: map[string]string{}, Workbooks: xlsx.Read}
	for _, pair := range f.Column {
		field, title, ok := strings.Cut(pair, "=")
		field = prose.Fold(field)
		_, repeated := options.Columns[field]
		switch {
		case !ok || !slices.Contains(wire.MenuFields, field):
			return menu.Options{}, fmt.Errorf("--column: %q is not FIELD=TITLE; the fields are %s", pair, strings.Join(wire.MenuFields, ", "))
		case repeated:
			return menu.Options{}, fmt.Errorf("--column: %s is given twice", field)
		}
		options.Columns[field] = title
	}
	return options, nil
}

func (c *menuCommand) Run(ctx context.Context) error {
	l := c.Lang.language()
	file, err := readMenuFile(c.File, c.Layout, l)
	if err != nil {
		return err
	}
	k, err := kitchen.Open(ctx, journal.NewMemory(), kitchen.Options{})
	if err != nil {
		return err
	}
	imported, err := k.ImportMenu(ctx, file.Listings, kitchen.ImportOptions{Preview: true})
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, inLanguage(err, l))
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(api.MenuReport(file, imported, l))
	}
	return printMenu(os.Stdout, l, file, imported.Dishes)
}

func readMenuFile(path string, layout layoutFlags, l lang.Language) (*menu.Report, error) {
	options, err := layout.options()
	if err != nil {
		return nil, err
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("reading the menu: %w", err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, menu.MaxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("reading the menu: %w", err)
	}
	report, err := menu.Read(data, options)
	if refused, ok := errors.AsType[*menu.LayoutError](err); ok {
		return nil, fmt.Errorf("%s: %w\n%s", path, inLanguage(err, l), choices(l, refused.Layout))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, inLanguage(err, l))
	}
	return report, nil
}

// choices lists a file's sheets and columns, and the flags that choose among them.
func choices(l lang.Language, layout menu.Layout) string {
	const maxShown = 50
	var out strings.Builder
	if len(layout.Sheets) > 1 {
		out.WriteString(l.F("\nHojas: %s. Elige cuáles se leen con --sheet NOMBRE, una vez por hoja.\n",
			"\nSheets: %s. Choose which to read with --sheet NAME, once for each sheet.\n", printable(strings.Join(layout.Sheets, " | "))))
	}
	if len(layout.Columns) > 0 {
		table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, l.T("\nCOLUMNA\tCAMPO\tMUESTRAS", "\nCOLUMN\tFIELD\tSAMPLES"))
		for _, c := range layout.Columns[:min(len(layout.Columns), maxShown)] {
			fmt.Fprintf(table, "%s\t%s\t%s\n", printable(c.Title), c.Field, printable(strings.Join(c.Samples, " | ")))
		}
		_ = table.Flush() // a Builder never fails
		if rest := len(layout.Columns) - maxShown; rest > 0 {
			out.WriteString(l.F("Y %d más.\n", "And %d more.\n", rest))
		}
		out.WriteString(l.F("\nDi cuál es cuál con --column CAMPO=COLUMNA. Campos: %s.",
			"\nSay which is which with --column FIELD=COLUMN. Fields: %s.", strings.Join(wire.MenuFields, ", ")))
	}
	return strings.TrimRight(out.String(), "\n")
}

// printMenu writes the dishes as a table, and then the rows that need a look.
func printMenu(w io.Writer, l lang.Language, file *menu.Report, dishes []kitchen.Dish) error {
	out := bufio.NewWriter(w)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, l.T("ID\tNOMBRE\tCATEGORÍA\tPRECIO\tESTACIÓN\tMIN", "ID\tNAME\tCATEGORY\tPRICE\tSTATION\tMIN"))
	for _, d := range dishes {
		mark := ""
		if !d.Available {
			mark = l.T("  agotado", "  sold out")
		}
		price := prose.FormatPrice(d.PriceCents)
		if d.NoPrice {
			price = l.T("sin precio", "no price")
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%d%s\n",
			d.ID, printable(d.Name), printable(d.Category), price, d.Station, d.Minutes, mark)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	printNotes(out, l, l.T("Filas omitidas", "Skipped rows"), file.Skipped)
	printNotes(out, l, l.T("Filas fusionadas", "Merged rows"), file.Merged)
	printNotes(out, l, l.T("Avisos", "Warnings"), file.Warnings)
	if len(file.Warnings) > 0 {
		fmt.Fprintln(out, l.T("\nPara leer otra columna u otra hoja: --column CAMPO=COLUMNA, --sheet NOMBRE.",
			"\nTo read another column or another sheet: --column FIELD=COLUMN, --sheet NAME."))
	}
	fmt.Fprint(out, l.F(
		"\nOrigen: %s. Platillos: %d. Filas omitidas: %d. Fusionadas: %d. Avisos: %d.\nNo se guardó nada. Para usarla: tizon serve --menu ARCHIVO\n",
		"\nSource: %s. Dishes: %d. Skipped rows: %d. Merged: %d. Warnings: %d.\nNothing was saved. To use it: tizon serve --lang en --menu FILE\n",
		file.Source, len(dishes), len(file.Skipped), len(file.Merged), len(file.Warnings)))
	return out.Flush()
}

func printNotes(w io.Writer, l lang.Language, title string, notes []menu.Note) {
	if len(notes) > 0 {
		fmt.Fprintf(w, "\n%s:\n", title)
	}
	for _, note := range notes {
		sheet := ""
		if note.Sheet != "" {
			sheet = l.F("hoja «%s», ", "sheet “%s”, ", note.Sheet)
		}
		fmt.Fprintln(w, printable(l.F("  %sfila %d: %s", "  %srow %d: %s", sheet, note.Row, note.Reason)))
	}
}

// printable keeps a file's text from moving the cursor of a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, text)
}
