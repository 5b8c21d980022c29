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
	file, err := readMenuFile(c.File, c.Layout)
	if err != nil {
		return err
	}
	k, err := kitchen.Open(ctx, kitchen.NewMemoryJournal(), kitchen.Options{})
	if err != nil {
		return err
	}
	imported, err := k.ImportMenu(ctx, file.Listings, kitchen.ImportOptions{Preview: true})
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(api.MenuReport(file, imported, lang.Spanish))
	}
	return printMenu(os.Stdout, file, imported.Dishes)
}

func readMenuFile(path string, layout layoutFlags) (*menu.Report, error) {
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
		return nil, fmt.Errorf("%s: %w\n%s", path, err, choices(refused.Layout))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return report, nil
}

// choices lists a file's sheets and columns, and the flags that choose among them.
func choices(layout menu.Layout) string {
	const maxShown = 50
	var out strings.Builder
	if len(layout.Sheets) > 1 {
		fmt.Fprintf(&out, "\nHojas: %s. Elige cuáles se leen con --sheet NOMBRE, una vez por hoja.\n", printable(strings.Join(layout.Sheets, " | ")))
	}
	if len(layout.Columns) > 0 {
		table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "\nCOLUMNA\tCAMPO\tMUESTRAS")
		for _, c := range layout.Columns[:min(len(layout.Columns), maxShown)] {
			fmt.Fprintf(table, "%s\t%s\t%s\n", printable(c.Title), c.Field, printable(strings.Join(c.Samples, " | ")))
		}
		_ = table.Flush() // a Builder never fails
		if rest := len(layout.Columns) - maxShown; rest > 0 {
			fmt.Fprintf(&out, "Y %d más.\n", rest)
		}
		fmt.Fprintf(&out, "\nDi cuál es cuál con --column CAMPO=COLUMNA. Campos: %s.", strings.Join(wire.MenuFields, ", "))
	}
	return strings.TrimRight(out.String(), "\n")
}

// printMenu writes for the owner, so in Spanish, as the rows' reasons are.
func printMenu(w io.Writer, file *menu.Report, dishes []kitchen.Dish) error {
	out := bufio.NewWriter(w)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tNOMBRE\tCATEGORÍA\tPRECIO\tESTACIÓN\tMIN")
	for _, d := range dishes {
		mark := ""
		if !d.Available {
			mark = "  agotado"
		}
		price := prose.FormatPrice(d.PriceCents)
		if d.NoPrice {
			price = "sin precio"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%d%s\n",
			d.ID, printable(d.Name), printable(d.Category), price, d.Station, d.Minutes, mark)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	printNotes(out, "Filas omitidas", file.Skipped)
	printNotes(out, "Filas fusionadas", file.Merged)
	printNotes(out, "Avisos", file.Warnings)
	if len(file.Warnings) > 0 {
		fmt.Fprintln(out, "\nPara leer otra columna u otra hoja: --column CAMPO=COLUMNA, --sheet NOMBRE.")
	}
	fmt.Fprintf(out, "\nOrigen: %s. Platillos: %d. Filas omitidas: %d. Fusionadas: %d. Avisos: %d.\nNo se guardó nada. Para usarla: tizon serve --menu ARCHIVO\n",
		file.Source.ES, len(dishes), len(file.Skipped), len(file.Merged), len(file.Warnings))
	return out.Flush()
}

func printNotes(w io.Writer, title string, notes []menu.Note) {
	if len(notes) > 0 {
		fmt.Fprintf(w, "\n%s:\n", title)
	}
	for _, note := range notes {
		sheet := ""
		if note.Sheet != "" {
			sheet = "hoja «" + note.Sheet + "», "
		}
		fmt.Fprintf(w, "  %sfila %d: %s\n", printable(sheet), note.Row, printable(note.Reason.ES))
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
