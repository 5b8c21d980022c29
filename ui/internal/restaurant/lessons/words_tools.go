package lessons

import "github.com/tizon-mcp/tizon/ui/internal/course"

var toolsTitle = phrase{"Llamar a una herramienta", "Calling a tool"}

var discoveryWords = course.Words{
	Title:    phrase{"Descubrir sin saludo", "No handshake"},
	Question: phrase{"¿Cómo sabe un anfitrión qué ofrece un servidor?", "How does a host learn what a server offers?"},
	Lead: phrase{
		"Se lo pregunta. Cada mensaje es una trama de JSON-RPC: un método, sus parámetros y un id que vuelve en la respuesta.",
		"It asks. Each message is a JSON-RPC frame: a method, its parameters, and an id that comes back in the response."},
	Captions: map[string]phrase{
		"discover": {
			"server/discover pregunta qué versiones y capacidades hay. Un cliente puede saltárselo.",
			"server/discover asks which versions and capabilities there are. A client may skip it."},
		"list": {
			"tools/list trae las herramientas que verá el modelo. No depende de lo anterior: su _meta vuelve a decirlo todo.",
			"tools/list brings the tools that the model will see. It owes nothing to that call: its _meta says it all again."},
	},
	Moral: phrase{
		"Cada petición se basta sola, así que cualquier réplica puede contestarla. Cambia a 2025-11-25 para ver el saludo que pide esa versión.",
		"Each request stands alone, so any replica can answer it. Switch to 2025-11-25 to see the handshake that that version needs."},
	OnlyModern: phrase{"En 2025-11-25 todo empieza con un saludo, y no existe server/discover.", "In 2025-11-25 everything starts with a handshake, and there is no server/discover."},
	ShowsMeta:  true,
	Spec:       course.Link{Title: "Discovery", URL: spec + "server/discover"},
}

var idempotenceWords = course.Words{
	Title:    phrase{"Repetir sin riesgo", "Safe to repeat"},
	Question: phrase{"¿Qué llamadas se pueden reintentar?", "Which calls may be retried?"},
	Lead: phrase{
		"Cada herramienta le da pistas al anfitrión: si solo lee, si destruye, si repetirla es inofensivo.",
		"Each tool gives the host hints: whether it only reads, destroys, or is safe to repeat."},
	Captions: map[string]phrase{
		"sold out":  {"Un cocinero avisa que se acabó un platillo, y el modelo lo marca.", "A cook says that a dish has run out, and the model marks it."},
		"repeated":  {"La misma llamada otra vez: también es un éxito, y no cambia nada.", "The same call again: a success too, and nothing changes."},
		"restocked": {"Lo devolvemos a la carta.", "It goes back on the menu."},
	},
	Moral: phrase{
		"La llamada dice a qué estado llegar, no qué paso dar. Eso promete idempotentHint, y vale tanto como la confianza en el servidor.",
		"The call names a state to reach, not a step to take. That is what idempotentHint promises, as far as the host trusts the server."},
	Spec: course.Link{Title: "Schema: ToolAnnotations", URL: spec + "schema#toolannotations"},
}

var retryWords = course.Words{
	Title:    phrase{"El reintento doble", "The double bump"},
	Question: phrase{"¿Y si se pierde la respuesta?", "What if the answer is lost?"},
	Lead: phrase{
		"El cliente no sabe si su llamada corrió, y MCP no reconoce una repetida. Protegerse le toca al diseño de la herramienta.",
		"The client cannot tell whether its call ran, and MCP does not recognise a repeat. The tool's own design has to."},
	Captions: map[string]phrase{
		"started": {"Un cocinero dice que empezó una comanda, y el modelo la avanza. Supón que la respuesta se pierde.", "A cook says that a ticket has been started, and the model moves it on. Suppose that the answer is lost."},
		"doubled": {"El cliente reintenta y avanza otra vez: «lista», y sigue cruda.", "The client retries and it moves again: “ready”, and still raw."},
		"guarded": {"Otra comanda, ahora con desde: «recibida».", "Another ticket, this time with desde (“from”): “recibida”."},
		"refused": {"El mismo reintento se rechaza y dice el estado actual.", "The same retry is refused, and names the current state."},
	},
	Moral: phrase{
		"Un paso no es idempotente. Con «desde», la llamada dice qué estado vio, y el reintento ya no coincide.",
		"A step is not idempotent. With “desde” the call says which state it saw, and a retry no longer matches."},
	Spec: course.Link{Title: "Tools: Calling Tools", URL: spec + "server/tools#calling-tools"},
}

var headerWords = course.Words{
	Title:    phrase{"Cabecera contra cuerpo", "Header against body"},
	Question: phrase{"¿Qué ve un proxy de una llamada?", "What does a proxy see of a call?"},
	Lead: phrase{
		"Por HTTP, las cabeceras repiten el método y la herramienta, para enrutar sin leer el cuerpo. Despliégalas en la petición.",
		"Over HTTP, headers repeat the method and the tool, so that it can route without reading the body. Unfold them on the request."},
	Captions: map[string]phrase{
		"agree": {"La cabecera Mcp-Name y el cuerpo dicen resumen_del_turno.", "The Mcp-Name header and the body both say resumen_del_turno."},
		"disagree": {
			"La misma cabecera, pero el cuerpo dice avanzar_pedido: error de protocolo, y nada se mueve.",
			"The same header, but the body says avanzar_pedido: a protocol error, and nothing moves."},
	},
	Moral: phrase{
		"Un proxy decide por las cabeceras y el servidor ejecuta el cuerpo. Si pudieran diferir, una escritura pasaría por lectura.",
		"A proxy decides by the headers and the server runs the body. If they could differ, a write could pass for a read."},
	OnlyModern: phrase{"En 2025-11-25 no existe la cabecera Mcp-Name.", "2025-11-25 has no Mcp-Name header."},
	Spec:       course.Link{Title: "Streamable HTTP: Server Validation", URL: spec + "basic/transports/streamable-http#server-validation"},
}
