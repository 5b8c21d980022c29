package course

// What any lesson may have to say.
var (
	ticketOrdered = Phrase{
		"Hace falta una comanda nueva. La pide un mesero, por HTTP: ordenar no es una herramienta.",
		"A new ticket is needed. A waiter orders it, over plain HTTP: ordering is not a tool."}
	noKitchen         = Phrase{"La cocina no responde.", "The kitchen does not answer."}
	interrupted       = Phrase{"La lección se interrumpió.", "The lesson was interrupted."}
	answeredOtherwise = Phrase{
		"La lección se detuvo: el servidor no contestó lo que ella iba a decir. La respuesta está en las tramas.",
		"The lesson stopped: the server did not answer as it was about to say. The answer is among the frames."}
	noApp = Phrase{
		"Este servidor no dio la App; quizá corre con --no-app. El de esta pestaña sí la tiene.",
		"This server gave no App; it may be running with --no-app. The one in this tab has it."}
	silentApp = Phrase{
		"La lección se detuvo: la App no saludó a su anfitrión.",
		"The lesson stopped: the App did not greet its host."}
	unsuitableMenu = Phrase{
		"Esta carta no tiene disponibles los platillos que la lección necesita. Reinicia la cocina de muestra.",
		"This menu does not have on sale the dishes that the lesson needs. Reset the demo."}
	notRestocked = Phrase{
		"La lección se detuvo y no pudo reponer el platillo que agotó. Márcalo como disponible.",
		"The lesson stopped, and could not restock the dish that it sold out. Mark it as available."}
)

// Omission is a part of MCP that Tizón does not implement.
type Omission struct {
	What, Why Phrase
	Spec      Link
}

// The page that ends the course.
var (
	OmissionsTitle    = Phrase{"Lo que Tizón deja fuera", "What Tizón leaves out"}
	OmissionsQuestion = Phrase{"¿Qué más hay en MCP, y por qué no está aquí?", "What else is in MCP, and why is it not here?"}
	OmissionsLead     = Phrase{
		"Un servidor declara solo lo que usa. Estas cinco partes de MCP no tienen trabajo en una cocina.",
		"A server declares only what it uses. These five parts of MCP have no work to do in a kitchen."}
	Omissions = []Omission{
		{Phrase{
			"Una extensión para trabajos largos: la llamada devuelve un identificador, y el cliente pregunta hasta que termina.",
			"An extension for long work: the call returns a handle, and the client polls until it ends."}, Phrase{
			"Cada llamada termina al instante. Lo que tarda es cocinar, y para eso ya hay un identificador: el folio.",
			"Every call ends at once. What takes time is the cooking, and that has a handle already: the folio."},
			Link{"Tasks", site + "extensions/tasks/overview"}},
		{Phrase{
			"El servidor le pide un texto al modelo del anfitrión.",
			"The server asks the host's model to write something."}, Phrase{
			"Las respuestas de Tizón son hechos, no redacciones. Además, 2026-07-28 lo declara obsoleto.",
			"Tizón's answers are facts, with nothing to compose. 2026-07-28 also deprecates it."},
			Link{"Sampling", spec + "client/sampling"}},
		{Phrase{
			"El cliente dice en qué carpetas debe trabajar el servidor.",
			"The client says which folders the server should work in."}, Phrase{
			"Ninguna herramienta toca tus archivos. 2026-07-28 también lo declara obsoleto.",
			"No tool touches your files. 2026-07-28 deprecates this too."},
			Link{"Roots", spec + "client/roots"}},
		{Phrase{
			"El servidor envía su bitácora al cliente, como notificaciones.",
			"The server sends its log to the client, as notifications."}, Phrase{
			"La bitácora es de quien opera el servidor, y va a stderr, como aconseja 2026-07-28 al declararlo obsoleto.",
			"The log is for whoever runs the server, and goes to stderr, as 2026-07-28 advises in deprecating this."},
			Link{"Logging", spec + "server/utilities/logging"}},
		{Phrase{
			"Notificaciones que dicen cuánto le falta a una petición.",
			"Notifications that say how far along a request is."}, Phrase{
			"Una llamada es una lectura o una escritura, sin mitad de la que avisar. Una comanda se sigue con una suscripción.",
			"A call is one read or one write, with no halfway to report. To follow a ticket, subscribe to it."},
			Link{"Progress", spec + "basic/patterns/progress"}},
	}
)
