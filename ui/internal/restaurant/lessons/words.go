package lessons

import "github.com/tizon-mcp/tizon/ui/internal/course"

// What any lesson may have to say.
var (
	ticketOrdered = phrase{
		"Hace falta una comanda nueva. La pide un mesero, por HTTP: ordenar no es una herramienta.",
		"A new ticket is needed. A waiter orders it, over plain HTTP: ordering is not a tool."}
	noKitchen = phrase{"La cocina no responde.", "The kitchen does not answer."}
	noApp     = phrase{
		"Este servidor no dio la App; quizá corre con --no-app. El de esta pestaña sí la tiene.",
		"This server gave no App; it may be running with --no-app. The one in this tab has it."}
	silentApp = phrase{
		"La lección se detuvo: la App no saludó a su anfitrión.",
		"The lesson stopped: the App did not greet its host."}
	unsuitableMenu = phrase{
		"Esta carta no tiene disponibles los platillos que la lección necesita. Reinicia la cocina de muestra.",
		"This menu does not have on sale the dishes that the lesson needs. Reset the demo."}
	tooFewTacos = phrase{
		"La lección necesita dos platillos de tacos en la carta, estén o no agotados, y esta ya no los tiene. Reinicia la cocina de muestra.",
		"The lesson needs two taco dishes on the menu, sold out or not, and this one no longer has them. Reset the demo."}
	notRestocked = phrase{
		"La lección se detuvo y no pudo reponer el platillo que agotó. Márcalo como disponible.",
		"The lesson stopped, and could not restock the dish that it sold out. Mark it as available."}
)

// An omission is a part of MCP that Tizón does not implement.
type omission struct {
	What, Why phrase
	Spec      course.Link
}

// The page that ends the course.
var (
	omissionsTitle    = phrase{"Lo que Tizón deja fuera", "What Tizón leaves out"}
	omissionsQuestion = phrase{"¿Qué más hay en MCP, y por qué no está aquí?", "What else is in MCP, and why is it not here?"}
	omissionsLead     = phrase{
		"Un servidor declara solo lo que usa. Estas cinco partes de MCP no tienen trabajo en una cocina.",
		"A server declares only what it uses. These five parts of MCP have no work to do in a kitchen."}
	omissions = []omission{
		{phrase{
			"Una extensión para trabajos largos: la llamada devuelve un identificador, y el cliente pregunta hasta que termina.",
			"An extension for long work: the call returns a handle, and the client polls until it ends."}, phrase{
			"Cada llamada termina al instante. Lo que tarda es cocinar, y para eso ya hay un identificador: el folio.",
			"Every call ends at once. What takes time is the cooking, and that has a handle already: the folio."},
			course.Link{Title: "Tasks", URL: site + "extensions/tasks/overview"}},
		{phrase{
			"El servidor le pide un texto al modelo del anfitrión.",
			"The server asks the host's model to write something."}, phrase{
			"Las respuestas de Tizón son hechos, no redacciones. Además, 2026-07-28 lo declara obsoleto.",
			"Tizón's answers are facts, with nothing to compose. 2026-07-28 also deprecates it."},
			course.Link{Title: "Sampling", URL: spec + "client/sampling"}},
		{phrase{
			"El cliente dice en qué carpetas debe trabajar el servidor.",
			"The client says which folders the server should work in."}, phrase{
			"Ninguna herramienta toca tus archivos. 2026-07-28 también lo declara obsoleto.",
			"No tool touches your files. 2026-07-28 deprecates this too."},
			course.Link{Title: "Roots", URL: spec + "client/roots"}},
		{phrase{
			"El servidor envía su bitácora al cliente, como notificaciones.",
			"The server sends its log to the client, as notifications."}, phrase{
			"La bitácora es de quien opera el servidor, y va a stderr, como aconseja 2026-07-28 al declararlo obsoleto.",
			"The log is for whoever runs the server, and goes to stderr, as 2026-07-28 advises in deprecating this."},
			course.Link{Title: "Logging", URL: spec + "server/utilities/logging"}},
		{phrase{
			"Notificaciones que dicen cuánto le falta a una petición.",
			"Notifications that say how far along a request is."}, phrase{
			"Una llamada es una lectura o una escritura, sin mitad de la que avisar. Una comanda se sigue con una suscripción.",
			"A call is one read or one write, with no halfway to report. To follow a ticket, subscribe to it."},
			course.Link{Title: "Progress", URL: spec + "basic/patterns/progress"}},
	}
)
