package wrap

import (
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// tools follows the table of routes.
//
// Weakness: there are twenty-two, and several sound right for one request.
// Weakness: each description says what the route does, and never when to call it.
var tools = []tool{
	{
		name: "get_board", route: "GET /api/tablero",
		description: lang.T("Obtiene el tablero de la cocina.", "Get the kitchen's board."),
	},
	{
		name: "list_open_tickets", route: "GET /api/tablero", member: "comandas",
		description: lang.T("Lista las comandas abiertas.", "List the open tickets."),
	},
	{
		name: "list_table_tickets", route: "GET /api/comandas", arguments: []argument{table},
		description: lang.T("Lista las comandas de una mesa.", "List a table's tickets."),
	},
	{
		name: "get_ticket", route: "GET /api/comandas/{folio}", arguments: []argument{folio},
		description: lang.T("Obtiene una comanda por su folio.", "Get a ticket by its folio."),
	},
	{
		name: "create_ticket", route: "POST /api/comandas", arguments: []argument{table, lines},
		description: lang.T("Crea una comanda.", "Create a ticket."),
	},
	{
		name: "set_ticket_status", action: setTicketStatus, arguments: []argument{folio, state("estado")},
		description: lang.T("Cambia el estado de una comanda.", "Set a ticket's status."),
	},
	{
		name: "update_ticket", route: "PATCH /api/comandas/{folio}", arguments: []argument{folio, table},
		description: lang.T("Cambia la mesa de una comanda.", "Change a ticket's table."),
	},
	{
		name: "cancel_ticket", route: "POST /api/comandas/{folio}/cancelar", arguments: []argument{folio, reason},
		description: lang.T("Cancela una comanda.", "Cancel a ticket."),
	},
	{
		name: "recall_ticket", route: "POST /api/comandas/{folio}/regresar", arguments: []argument{folio, station},
		description: lang.T("Deshace el último paso de una comanda.", "Undo a ticket's last step."),
	},
	{
		name: "add_lines", route: "POST /api/comandas/{folio}/lineas", arguments: []argument{folio, lines},
		description: lang.T("Agrega líneas a una comanda.", "Add lines to a ticket."),
	},
	{
		name: "update_line", route: "PATCH /api/comandas/{folio}/lineas/{linea}", arguments: []argument{folio, line, note, allergy},
		description: lang.T("Actualiza una línea.", "Update a line."),
	},
	{
		name: "move_line", route: "POST /api/comandas/{folio}/lineas/{linea}/mover", arguments: []argument{folio, line, state("a")},
		description: lang.T("Mueve una línea.", "Move a line."),
	},
	{
		name: "void_line", route: "POST /api/comandas/{folio}/lineas/{linea}/anular", arguments: []argument{folio, line, reason, quantity, sellOut},
		description: lang.T("Anula una línea.", "Void a line."),
	},
	{
		name: "remake_line", route: "POST /api/comandas/{folio}/lineas/{linea}/rehacer", arguments: []argument{folio, line, reason, quantity},
		description: lang.T("Manda rehacer una línea.", "Remake a line."),
	},
	{
		name: "list_dishes", route: "GET /api/tablero", member: "carta",
		description: lang.T("Lista los platillos de la carta.", "List the dishes on the menu."),
	},
	{
		name: "create_dish", route: "POST /api/platillos", arguments: []argument{needed(name), category, station, left},
		description: lang.T("Agrega un platillo a la carta.", "Add a dish to the menu."),
	},
	{
		name: "update_dish", route: "PATCH /api/platillos/{id}", arguments: []argument{dish("id"), name, category, station, available, left},
		description: lang.T("Actualiza un platillo.", "Update a dish."),
	},
	{
		name: "delete_dish", route: "DELETE /api/platillos/{id}", arguments: []argument{dish("id")},
		description: lang.T("Quita un platillo de la carta.", "Remove a dish from the menu."),
	},
	{
		name: "update_category", route: "PATCH /api/categorias", arguments: []argument{needed(category), station, minutes},
		description: lang.T("Actualiza una categoría.", "Update a category."),
	},
	{
		name: "get_shift", route: "GET /api/turnos/{fecha}", arguments: []argument{date("fecha")},
		description: lang.T("Obtiene el reporte de un turno.", "Get a shift's report."),
	},
	{
		name: "list_shifts", route: "GET /api/turnos", arguments: []argument{date("desde"), date("hasta")},
		description: lang.T("Lista los turnos entre dos fechas.", "List the shifts between two dates."),
	},
	{
		name: "api_request", action: apiRequest,
		description: lang.T("Llama a cualquier ruta de la API, para lo que no cubran las demás herramientas.", "Call any route of the API, for whatever the other tools do not cover."),
		arguments: []argument{
			{name: "method", kind: "string", required: true, description: lang.T("Método HTTP", "HTTP method"), choices: []string{"GET", "POST", "PUT", "PATCH", "DELETE"}},
			{name: "path", kind: "string", required: true, description: lang.T("Ruta, como /api/platillos/arrachera", "Path, such as /api/platillos/arrachera")},
			{name: "body", kind: "object", description: lang.T("Cuerpo JSON", "JSON body")},
		},
	},
}

var (
	folio     = needed(integer("folio", "Folio de la comanda", "Ticket number"))
	line      = needed(integer("linea", "Número de línea", "Line number"))
	table     = needed(text("mesa", "Mesa", "Table"))
	reason    = needed(text("motivo", "Motivo", "Reason"))
	quantity  = integer("cantidad", "Cantidad", "Quantity")
	note      = text("nota", "Nota", "Note")
	allergy   = text("alergia", "Alergia", "Allergy")
	station   = text("estacion", "Estación", "Station")
	name      = text("nombre", "Nombre", "Name")
	category  = text("categoria", "Categoría", "Category")
	minutes   = integer("minutos", "Minutos de preparación", "Minutes to prepare")
	left      = integer("quedan", "Porciones que quedan", "Portions left")
	available = argument{name: "disponible", kind: "boolean", description: lang.T("Disponible", "Available")}
	sellOut   = argument{name: "agotar", kind: "boolean", description: lang.T("Agotar el platillo", "Sell out the dish")}

	lines = argument{
		name: "lineas", kind: "array", required: true, description: lang.T("Líneas", "Lines"),
		items: []argument{dish("platillo"), needed(quantity), note},
	}
)

func text(name, es, en string) argument {
	return argument{name: name, kind: "string", description: lang.T(es, en)}
}

func integer(name, es, en string) argument {
	return argument{name: name, kind: "integer", description: lang.T(es, en)}
}

func needed(a argument) argument {
	a.required = true
	return a
}

func dish(name string) argument { return needed(text(name, "Id del platillo", "Dish id")) }

func date(name string) argument {
	return needed(text(name, "AAAA-MM-DD, hoy o ayer", "YYYY-MM-DD, hoy or ayer"))
}

func state(name string) argument {
	a := needed(text(name, "Nuevo estado", "New status"))
	a.choices = []string{wire.Received, wire.Preparing, wire.Ready, wire.Delivered}
	return a
}
