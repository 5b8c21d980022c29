package api_test

import (
	"testing"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/menu/workbook"
)

const zipMagic = "PK\x03\x04"

func TestAWorkbookGoesToTheHostsReader(t *testing.T) {
	sheet := func(name string, cells ...string) workbook.Sheet {
		return workbook.Sheet{Name: name, Rows: []workbook.Row{
			{Number: 1, Cells: []string{"Platillo", "Precio"}}, {Number: 2, Cells: cells}, {Number: 3, Cells: []string{"Total", cells[1]}},
		}}
	}
	f := newFixture(t, journal.NewMemory(), api.Options{Workbooks: func([]byte) ([]workbook.Sheet, error) {
		return []workbook.Sheet{sheet("Tacos", "Pastor", "25"), sheet("Postres", "Flan", "40"), sheet("Bebidas", "Horchata", "20")}, nil
	}})
	f.do("POST /api/carta/previa", zipMagic).is(200, `"hojas_leidas":["Tacos","Postres","Bebidas"]`, `"nuevos":["pastor","flan","horchata"]`)
	f.do("PUT /api/carta?hoja=Tacos&hoja=Bebidas", zipMagic).is(200,
		`"hojas_leidas":["Tacos","Bebidas"]`, `"nuevos":["pastor","horchata"]`, `"categoria":"Bebidas"`, `totales","hoja":"Bebidas"`)
}

func TestAReaderThatCannotBeFetchedIsNotTheFilesFault(t *testing.T) {
	f := newFixture(t, journal.NewMemory(), api.Options{Workbooks: func([]byte) ([]workbook.Sheet, error) { return nil, workbook.ErrNoReader }})
	f.do("PUT /api/carta", zipMagic).isProblem(422, "lector_no_disponible", "Revisa tu conexión")
}
