package lessons

import "github.com/tizon-mcp/tizon/ui/internal/course"

var toolsTitle = phrase{"Herramientas que un modelo sabe usar", "Tools that a model can use well"}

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
	Spec:       course.Link{Title: "Discovery", URL: spec + "server/discover"},
}

var errorWords = course.Words{
	Title:    phrase{"Un error que enseña", "An error that teaches"},
	Question: phrase{"¿Y si el modelo se equivoca?", "What if the model gets it wrong?"},
	Lead: phrase{
		"Va a pasar. Una herramienta se niega con un resultado normal, marcado con isError, y el anfitrión le da ese texto al modelo.",
		"It will. A tool refuses with an ordinary result, marked isError, and the host gives that text to the model."},
	Captions: map[string]phrase{
		"invented":  {"El modelo inventa un folio. El rechazo le ofrece folios que sí están abiertos, con su mesa.", "The model makes up a folio, a ticket's number. The refusal offers folios that are open, each with its table."},
		"corrected": {"Con un folio de esa lista, la comanda avanza.", "With a folio from that list, the ticket moves."},
	},
	Moral: phrase{
		"Un buen rechazo trae lo que hace falta para acertar a la siguiente, así que el modelo puede corregirse solo.",
		"A good refusal carries what the next try needs, so the model can correct itself."},
	Spec: course.Link{Title: "Tools: Error Handling", URL: spec + "server/tools#error-handling"},
}

var idempotenceWords = course.Words{
	Title:    phrase{"Repetir sin riesgo", "Safe to repeat"},
	Question: phrase{"¿Qué llamadas se pueden reintentar?", "Which calls may be retried?"},
	Lead: phrase{
		"Cada herramienta le da pistas al anfitrión: si solo lee, si destruye, si repetirla es inofensivo. Mira la carta, al pie del tablero.",
		"Each tool gives the host hints: whether it only reads, destroys, or is safe to repeat. Watch the menu, at the foot of the board."},
	Captions: map[string]phrase{
		"sold out":  {"Se agota un platillo.", "A dish sells out."},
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
		"started": {"La comanda pasa a preparando. Supón que la respuesta se pierde.", "The ticket starts cooking. Suppose that the answer is lost."},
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

var sizeWords = course.Words{
	Title:    phrase{"Texto o JSON", "Text or JSON"},
	Question: phrase{"¿Qué debe contestar una herramienta?", "What should a tool answer?"},
	Lead: phrase{
		"Lo que conteste ocupa el contexto del modelo. Pedimos las comandas de dos formas, y medimos solo las que vienen enteras en ambas.",
		"Whatever it answers takes up the model's context. We ask for the tickets in two ways, and measure only those that both give whole."},
	Captions: map[string]phrase{
		"json": {"Como las pide una pantalla: el JSON del tablero.", "As a screen asks for them: the board's JSON."},
		"text": {"Como las lee un modelo: el texto de pedidos_activos.", "As a model reads them: the text of pedidos_activos."},
	},
	Moral: phrase{
		"El JSON repite nombres de campo y trae datos que solo una pantalla usa. El modelo paga cada token, así que las herramientas contestan con texto.",
		"The JSON repeats field names and carries data that only a screen uses. A model pays for every token, so the tools answer in text."},
	Spec: course.Link{Title: "Tools: Tool Result", URL: spec + "server/tools#tool-result"},
}

var jsonLabel, textLabel = phrase{"JSON", "JSON"}, phrase{"Texto", "Text"}

var stationWords = course.Words{
	Title:    phrase{"La parte de una estación", "One station's part"},
	Question: phrase{"¿Cómo sabe el modelo cuánto mover?", "How does the model know how much to move?"},
	Lead: phrase{
		"«Ya están las bebidas» no quiere decir que estén los cortes. La descripción de avanzar_pedido le pide enviar estacion cuando le hablen de una sola, y lineas cuando sean solo algunos platillos.",
		"“The drinks are up” does not mean that the steaks are. The description of avanzar_pedido tells it to send estacion when it hears of one station, and lineas when it hears of only some dishes."},
	Captions: map[string]phrase{
		"started":  {"Una estación empieza su parte.", "One station starts its part."},
		"finished": {"Una estación termina. Solo su parte queda lista, y la respuesta nombra los platillos que avanzaron y los que no.", "One station finishes. Only its part is ready, and the answer names the dishes that moved and those that did not."},
		"read":     {"La comanda sigue en preparando: nadie va a servir lo que está crudo.", "The ticket still reads “preparando”, so nobody serves what is raw."},
	},
	Moral: phrase{
		"El modelo solo conoce el nombre, la descripción y el esquema. Dos argumentos y una frase bien puesta ahorran una sexta herramienta.",
		"The model knows only the name, the description and the schema. Two arguments and one well-placed sentence save a sixth tool."},
	Spec: course.Link{Title: "Tools: Tool", URL: spec + "server/tools#tool"},
}
