package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/menu"
)

type menuCommand struct {
	File string `arg:"" help:"A CSV, TSV or JSON menu."`
	JSON bool   `name:"json" help:"Print the report as JSON."`
}

func (c *menuCommand) Run(ctx context.Context) error {
	file, err := readMenuFile(c.File)
	if err != nil {
		return err
	}
	k, err := kitchen.Open(ctx, kitchen.NewMemoryJournal(), kitchen.Options{})
	if err != nil {
		return err
	}
	imported, err := k.PreviewMenu(ctx, file.Listings)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(api.MenuReport(file, imported))
	}
	return printMenu(os.Stdout, file, imported.Dishes)
}

func readMenuFile(path string) (*menu.Report, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("reading the menu: %w", err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, menu.MaxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("reading the menu: %w", err)
	}
	report, err := menu.Read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return report, nil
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
		price := kitchen.FormatPrice(d.PriceCents)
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
	fmt.Fprintf(out, "\nOrigen: %s. Platillos: %d. Filas omitidas: %d. Fusionadas: %d. Avisos: %d.\nNo se guardó nada. Para usarla: tizon serve --menu ARCHIVO --db cocina.db\n",
		file.Source, len(dishes), len(file.Skipped), len(file.Merged), len(file.Warnings))
	return out.Flush()
}

func printNotes(w io.Writer, title string, notes []menu.Note) {
	if len(notes) > 0 {
		fmt.Fprintf(w, "\n%s:\n", title)
	}
	for _, note := range notes {
		fmt.Fprintf(w, "  fila %d: %s\n", note.Row, printable(note.Reason))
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
