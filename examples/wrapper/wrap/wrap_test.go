package wrap

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// callOnDemo calls a tool over a fresh demo, and returns its text and whether it is an error.
func callOnDemo(t *testing.T, name, arguments string) (string, bool) {
	t.Helper()
	store := journal.NewMemory()
	if err := demo.Seed(t.Context(), store, time.Now(), kitchen.Settings{}); err != nil {
		t.Fatal(err)
	}
	k := testkit.Must(kitchen.Open(t.Context(), store, kitchen.Options{Now: time.Now}))
	var request mcp.CallToolRequest
	if err := json.Unmarshal([]byte(arguments), &request.Params.Arguments); err != nil {
		t.Fatal(err)
	}
	result := testkit.Must(New(api.New(k, api.Options{}), lang.English).GetTool(name).Handler(t.Context(), request))
	return result.Content[0].(mcp.TextContent).Text, result.IsError
}

// The wrapper is no straw man: each of its tools works.
func TestEveryToolDoesWhatItSays(t *testing.T) {
	const lines = `"lineas":[{"platillo":"michelada","cantidad":7}]`
	calls := map[string]struct{ arguments, want string }{
		"get_board":          {`{}`, `"resumen":`},
		"list_open_tickets":  {`{}`, `[{"folio":101,`},
		"list_table_tickets": {`{"mesa":"Para llevar"}`, `[{"folio":106,`},
		"get_ticket":         {`{"folio":104}`, `{"folio":104,`},
		"create_ticket":      {`{"mesa":"2",` + lines + `}`, `{"folio":108,`},
		"set_ticket_status":  {`{"folio":104,"estado":"lista"}`, `{"ok":true}`},
		"update_ticket":      {`{"folio":104,"mesa":"8"}`, `"mesa":"8"`},
		"cancel_ticket":      {`{"folio":104,"motivo":"Left"}`, `"estado":"cancelada"`},
		"recall_ticket":      {`{"folio":104}`, `"mesa":"7","estado":"recibida"`},
		"add_lines":          {`{"folio":104,` + lines + `}`, `"cantidad":7`},
		"update_line":        {`{"folio":104,"linea":2,"alergia":"lime"}`, `"alergias":["lime"]`},
		"move_line":          {`{"folio":104,"linea":2,"a":"lista"}`, `"linea":2,"estado":"lista"`},
		"void_line":          {`{"folio":104,"linea":2,"motivo":"Out","agotar":true}`, `"motivo":"Out"`},
		"remake_line":        {`{"folio":103,"linea":1,"motivo":"Cold"}`, `"rehecha":"Cold"`},
		"list_dishes":        {`{}`, `[{"id":"arrachera",`},
		"create_dish":        {`{"nombre":"Sopa","estacion":"comal"}`, `"id":"sopa"`},
		"update_dish":        {`{"id":"rib-eye","quedan":2}`, `"quedan":2`},
		"delete_dish":        {`{"id":"rib-eye"}`, `"id":"rib-eye"`},
		"update_category":    {`{"categoria":"Tacos","minutos":33}`, `"minutos":33`},
		"get_shift":          {`{"fecha":"hoy"}`, `"entregadas":9`},
		"list_shifts":        {`{"desde":"ayer","hasta":"hoy"}`, `{"turnos":[`},
		"api_request":        {`{"method":"PATCH","path":"/api/platillos/rib-eye","body":{"precio_centavos":100}}`, `"precio_centavos":100,`},
	}
	for _, tool := range tools {
		c, tried := calls[tool.name]
		if !tried {
			t.Fatalf("%s is not tried", tool.name)
		}
		if text, failed := callOnDemo(t, tool.name, c.arguments); failed || !strings.Contains(text, c.want) {
			t.Errorf("%s answered %.300s, want %s", tool.name, text, c.want)
		}
	}
}

// The lab and the essay give this as the reason for the faked success.
func TestACancelledTicketIsTheSameConflictAsALineThatSomeoneElseMoved(t *testing.T) {
	for _, c := range []struct{ tool, arguments, want string }{
		{"api_request", `{"method":"POST","path":"/api/comandas/103/lineas/1/mover","body":{"desde":"preparando","a":"lista"}}`, "409 Conflict"},
		{"move_line", `{"folio":99,"linea":1,"a":"lista"}`, "409 Conflict"},
		{"set_ticket_status", `{"folio":99,"estado":"lista"}`, `{"ok":true}`},
	} {
		text, _ := callOnDemo(t, c.tool, c.arguments)
		testkit.Says(t, text, c.want)
	}
}

func TestMistakesAreBareErrors(t *testing.T) {
	for _, c := range []struct{ tool, arguments, want string }{
		{"get_ticket", `{}`, "Missing argument folio"},
		{"get_ticket", `{"folio":"../tablero"}`, "API error: 404 Not Found"},
		{"set_ticket_status", `{"folio":104,"estado":"done"}`, "API error: 422 Unprocessable Entity"},
		{"api_request", `{"method":"GET","path":"/nowhere"}`, "API error: 404 Not Found"},
		{"api_request", `{"method":"GET","path":"%"}`, "invalid URL escape"},
	} {
		if text, failed := callOnDemo(t, c.tool, c.arguments); !failed || !strings.Contains(text, c.want) {
			t.Errorf("%s %s answered %.300s, want the error %s", c.tool, c.arguments, text, c.want)
		}
	}
}
