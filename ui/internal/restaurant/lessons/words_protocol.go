package lessons

import "github.com/tizon-mcp/tizon/ui/internal/course"

var protocolTitle = phrase{"El resto del protocolo", "The rest of the protocol"}

var resourceWords = course.Words{
	Title:    phrase{"Un recurso", "A resource"},
	Question: phrase{"¿Cómo lee datos la aplicación, sin el modelo?", "How does the application read data without the model?"},
	Lead: phrase{
		"Un recurso es un dato con dirección. La aplicación decide cuál leer, para dibujarlo o para adjuntarlo a la conversación.",
		"A resource is data with an address. The application decides which to read, to draw it or to attach it to the conversation."},
	Captions: map[string]phrase{
		"list":      {"resources/list da las direcciones fijas, como tizon://carta.", "resources/list gives the fixed addresses, such as tizon://carta, the menu."},
		"templates": {"Las comandas van y vienen, así que tienen una plantilla: tizon://comandas/{folio}.", "Tickets come and go, so they have a template: tizon://comandas/{folio}."},
		"read":      {"Con un folio en el hueco, resources/read trae esa comanda en JSON.", "With a folio in the gap, resources/read brings that ticket as JSON."},
	},
	Moral: phrase{
		"La misma cocina, para dos lectores: texto breve cuando pregunta el modelo, y JSON completo cuando lee un programa.",
		"One kitchen, two readers: brief text when the model asks, and whole JSON when a program reads."},
	Spec: course.Link{Title: "Resources", URL: spec + "server/resources"},
}

var promptWords = course.Words{
	Title:    phrase{"Un prompt que se completa", "A prompt, with completion"},
	Question: phrase{"¿Y si es la persona quien sabe qué pedir?", "What if it is the person who knows what to ask?"},
	Lead: phrase{
		"Un prompt es una petición que el servidor ya redactó. La persona lo elige, a menudo como un comando «/», y llena sus argumentos.",
		"A prompt is a request that the server has already worded. The person picks it, often as a slash command, and fills in its arguments."},
	Captions: map[string]phrase{
		"list":     {"prompts/list llena el menú de comandos. Elegimos repaso_de_estacion.", "prompts/list fills the menu of commands. We pick repaso_de_estacion, a station's briefing."},
		"complete": {"La persona empieza a escribir, y completion/complete sugiere una estación de esta cocina.", "The person starts typing, and completion/complete suggests one of this kitchen's stations."},
		"get":      {"prompts/get devuelve mensajes para el modelo: las instrucciones y los datos que necesita.", "prompts/get returns messages for the model: the instructions, and the data that they need."},
	},
	Moral: phrase{
		"El servidor no llamó a ningún modelo. Solo preparó la pregunta, y el anfitrión se la hace al suyo.",
		"The server called no model. It only prepared the question, which the host then puts to its own."},
	Spec: course.Link{Title: "Prompts", URL: spec + "server/prompts"},
}

var subscriptionWords = course.Words{
	Title:    phrase{"Una suscripción", "A subscription"},
	Question: phrase{"¿Cómo se entera el cliente de un cambio?", "How does the client hear of a change?"},
	Lead: phrase{
		"Hace una petición cuya respuesta se queda abierta, y el servidor escribe en ella una notificación cuando algo cambia.",
		"It makes a request whose reply stays open, and the server writes a notification on it when something changes."},
	Captions: map[string]phrase{
		"listen":   {"subscriptions/listen pide avisos de una comanda y de la carta. El servidor acusa recibo.", "subscriptions/listen asks to hear of one ticket and of the menu. The server acknowledges."},
		"bump":     {"En otra petición, alguien avanza esa comanda.", "In another request, someone bumps that ticket."},
		"notified": {"Por la respuesta abierta llega un aviso con la dirección de la comanda. De la carta, ninguno.", "On the open reply comes a notification with the ticket's address. None comes for the menu."},
		"read":     {"El aviso no trae el dato, así que el cliente lo lee y ve el estado nuevo.", "The notification carries no data, so the client reads it, and sees the new state."},
	},
	Moral: phrase{
		"Un aviso solo dice «vuelve a leer», así que varios pueden fundirse en uno. Para cancelar se cierra la respuesta, como acabamos de hacer.",
		"A notification says only “read again”, so several can merge into one. To cancel, the client closes the reply, as we just did."},
	OnlyModern: phrase{"En 2025-11-25 no existe subscriptions/listen.", "2025-11-25 has no subscriptions/listen."},
	Spec:       course.Link{Title: "Subscriptions", URL: spec + "basic/patterns/subscriptions"},
}

var inputWords = course.Words{
	Title:    phrase{"El servidor pregunta", "The server asks back"},
	Question: phrase{"«Se acabaron los tacos». ¿Cuáles?", "“We are out of tacos.” Which ones?"},
	Lead: phrase{
		"La carta tiene más de unos, y el modelo no debería adivinar. Si el cliente sabe mostrar formularios, el servidor le pregunta a la persona.",
		"The menu has more than one kind, and the model should not guess. If the client can show forms, the server asks the person."},
	Captions: map[string]phrase{
		"fallback":  {"Un cliente que no declara formularios recibe un rechazo con los ids válidos.", "A client that declares no forms gets a refusal with the valid ids."},
		"asked":     {"La misma llamada, declarando elicitation: el resultado es input_required, con un formulario.", "The same call, declaring elicitation: the result is input_required, with a form."},
		"answered":  {"Tú elegiste. El cliente repite la llamada con inputResponses, y ese platillo se agota.", "You chose. The client repeats the call with inputResponses, and that dish sells out."},
		"scripted":  {"Con guion: la lección hace de cocinero y elige. El cliente repite la llamada con inputResponses, y ese platillo se agota.", "Scripted: the lesson plays the cook, and chooses. The client repeats the call with inputResponses, and that dish sells out."},
		"already":   {"El cliente repite la llamada con inputResponses. Ese platillo ya estaba agotado, así que nada cambia.", "The client repeats the call with inputResponses. That dish was sold out already, so nothing changes."},
		"declined":  {"No elegiste ninguno. El cliente se lo dice al servidor, y nada cambia.", "You chose none. The client tells the server so, and nothing changes."},
		"restocked": {"Lo devolvemos a la carta.", "It goes back on the menu."},
	},
	Moral: phrase{
		"El servidor no guardó nada entre la pregunta y la respuesta. Si la persona se niega o nunca contesta, nada cambia.",
		"The server kept nothing between the question and the answer. If the person declines, or never answers, nothing changes."},
	OnlyModern: phrase{"En 2025-11-25 no existe el resultado input_required, y Tizón siempre contesta con el rechazo.", "2025-11-25 has no input_required result, so there Tizón always gives the refusal."},
	ShowsMeta:  true,
	Spec:       course.Link{Title: "Multi Round-Trip Requests", URL: spec + "basic/patterns/mrtr"},
}

var cachingWords = course.Words{
	Title:    phrase{"Qué se puede guardar", "What may be cached"},
	Question: phrase{"¿Hay que preguntarlo todo cada vez?", "Must everything be asked every time?"},
	Lead: phrase{
		"Cada lista y cada lectura dice cuánto tiempo vale, en ttlMs, y quién puede reutilizarla, en cacheScope.",
		"Each list and each read says how long it stays fresh, in ttlMs, and who may reuse it, in cacheScope."},
	Captions: map[string]phrase{
		"public":  {"La lista de recursos es igual en toda cocina: «public», por una hora.", "The list of resources is the same in every kitchen: “public”, for an hour."},
		"private": {"La carta es de esta cocina y puede cambiar ya: «private», por 0 ms.", "The menu is this kitchen's, and may change at any moment: “private”, for 0 ms."},
	},
	Moral: phrase{
		"Toda cocina llama tizon://carta a su carta. Si esa lectura fuera pública, una caché compartida podría servirle la tuya a otro restaurante.",
		"Every kitchen calls its menu tizon://carta. Were that read public, a shared cache could serve yours to another restaurant."},
	OnlyModern: phrase{"En 2025-11-25 los resultados no traen ttlMs ni cacheScope.", "In 2025-11-25 results carry no ttlMs or cacheScope."},
	Spec:       course.Link{Title: "Caching", URL: spec + "server/utilities/caching"},
}

var appWords = course.Words{
	Title:    phrase{"El tablero como App", "The board as an App"},
	Question: phrase{"¿Puede un servidor dibujar dentro del anfitrión?", "Can a server draw inside the host?"},
	Lead: phrase{
		"Con la extensión MCP Apps, una herramienta nombra una página HTML. Aquí esta página hace de anfitrión y la ejecuta en un marco aislado.",
		"With the MCP Apps extension, a tool names a page of HTML. Here this page plays the host, and runs it in a sandboxed frame."},
	Captions: map[string]phrase{
		"call":    {"El modelo llama a pedidos_activos, y recibe el texto de siempre.", "The model calls pedidos_activos, and gets the usual text."},
		"read":    {"La definición de la herramienta nombra ui://tizon/tablero. El anfitrión lee ese recurso.", "The tool's definition names ui://tizon/tablero. The host reads that resource."},
		"greeted": {"La App saluda a su anfitrión: JSON-RPC otra vez, ahora por postMessage.", "The App greets its host: JSON-RPC again, this time over postMessage."},
	},
	Moral: phrase{
		"Avanza una comanda en la App y mira las tramas. No tiene red ni token: se lo pide al anfitrión, que llama a avanzar_pedido. Al cerrar la lección, el anfitrión le avisa con ui/resource-teardown.",
		"Bump a ticket in the App and watch the frames. It has no network and no token: it asks the host, which calls avanzar_pedido. When you close the lesson, the host warns it with ui/resource-teardown."},
	Departure: phrase{
		"Esta página se aparta de la especificación: un anfitrión web debe interponer un «sandbox proxy» de otro origen. Aquí no hay otro origen, así que usa un marco sin origen y solo ejecuta la App de Tizón.",
		"This page departs from the specification: a web host must put a sandbox proxy from another origin in between. There is no other origin here, so it uses a frame with no origin, and runs only Tizón's App."},
	Spec: course.Link{Title: "MCP Apps", URL: site + "extensions/apps/overview"},
}
