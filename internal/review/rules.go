package review

import "github.com/tizon-mcp/tizon/internal/lang"

const (
	specification = "https://modelcontextprotocol.io/specification/2026-07-28/"
	cursorReport  = "https://github.com/ComposioHQ/composio/issues/2788"
)

// The sections of docs/design.md, as addresses in the site.
const (
	onFewTools     = "manual/design/#1-five-tools-not-twenty"
	onHatches      = "manual/design/#2-no-generic-hatch"
	onDescriptions = "manual/design/#3-descriptions-that-say-when-to-call"
	onErrors       = "manual/design/#5-errors-that-teach"
	onHonesty      = "manual/design/#6-a-clear-failure-before-a-faked-success"
)

// Rules is every rule, worst first. What it says of hosts comes from the public reports
// that it cites, and hosts change. docs/review.md lists the same rules.
var Rules = []Rule{
	{
		ID: "stdout-noise", Level: Refused, wholeList: strayOutput, Source: specification + "basic/transports/stdio",
		Why: lang.T("La especificación prohíbe escribir en stdout algo que no sea un mensaje. Un cliente puede cortar la conexión.",
			"The specification forbids writing anything but messages to stdout. A client may drop the connection."),
		Fix: lang.T("Escribe los registros y avisos en stderr.", "Write logs and banners to stderr."),
	},
	{
		ID: "malformed-tool", Level: Refused, eachTool: malformedTool, Source: specification + "schema#tool",
		Why: lang.T("La especificación fija el tipo de cada campo. Un cliente que lo valida rechaza la lista entera.",
			"The specification fixes the type of each field. A client that checks it refuses the whole list."),
		Fix: lang.T("Da a cada campo su tipo, y omite el que no tenga valor en vez de enviar null.",
			"Give each field its type, and leave out one that has no value instead of sending null."),
	},
	{
		ID: "root-not-object", Level: Refused, eachTool: rootNotObject, Source: specification + "schema#tool",
		Why: lang.T(`La especificación exige un inputSchema con "type": "object" en la raíz.`,
			`The specification requires an inputSchema with "type": "object" at its root.`),
		Fix: lang.T(`Pon los argumentos en "properties". Sin argumentos, basta {"type": "object"}.`,
			`Put the arguments under "properties". With no arguments, {"type": "object"} is enough.`),
	},
	{
		ID: "invalid-schema", Level: Refused, eachTool: invalidSchema, Source: specification + "basic#json-schema-usage",
		Why: lang.T("La especificación exige un JSON Schema válido, y este no lo es.", "The specification requires a valid JSON Schema, and this is not one."),
		Fix: lang.T("Corrige esa palabra clave, y valida el esquema contra su metaesquema en una prueba.",
			"Correct that keyword, and check the schema against its meta-schema in a test."),
	},
	{
		ID: "invalid-header", Level: Refused, eachTool: invalidHeader, Source: specification + "server/tools#x-mcp-header",
		Why: lang.T("Por HTTP, un cliente debe descartar la herramienta que tenga un x-mcp-header inválido.",
			"Over HTTP, a client must drop a tool that has an invalid x-mcp-header."),
		Fix: lang.T("Usa un nombre de cabecera único, en un texto, entero o booleano que no esté en una lista.",
			"Use a header name of its own, on a string, integer or boolean that is not in a list."),
	},
	{
		ID: "duplicate-name", Level: Refused, wholeList: duplicateNames, Source: specification + "server/tools#tool-names",
		Why: lang.T("Varias herramientas tienen este nombre, y una llamada solo puede llegar a una. La especificación pide nombres únicos.",
			"Several tools have this name, and a call can reach only one. The specification asks for unique names."),
		Fix: lang.T("Renombra o quita las demás.", "Rename or remove the others."),
	},
	{
		ID: "root-union", Level: Refused, eachTool: rootUnion, Source: "https://github.com/anthropics/claude-code/issues/5973",
		Why: lang.T("La API de Anthropic rechaza la petición entera si un esquema tiene anyOf, oneOf o allOf en la raíz.",
			"Anthropic's API refuses the whole request if one schema has anyOf, oneOf or allOf at its root."),
		Fix: lang.T("Declara un solo objeto y comprueba las combinaciones en la herramienta, o divídela en dos.",
			"Declare one flat object and check the combinations in the tool, or split it in two."),
	},
	{
		ID: "property-name", Level: Refused, eachTool: refusedPropertyName, Source: "https://github.com/beautyfree/appstore-connect-mcp/issues/2",
		Why: lang.T("La API de Anthropic rechaza la petición entera si el nombre de un argumento no es de 1 a 64 caracteres entre A-Z a-z 0-9 _ . -",
			"Anthropic's API refuses the whole request unless each argument's name is 1 to 64 characters out of A-Z a-z 0-9 _ . -"),
		Fix: lang.T("Renómbralo: filter[id] puede ser filter_id.", "Rename it: filter[id] can be filter_id."),
	},
	{
		ID: "array-without-items", Level: Refused, eachTool: arrayWithoutItems, Source: "https://github.com/digitalocean-labs/mcp-digitalocean/issues/265",
		Why: lang.T(`La API de OpenAI y VS Code rechazan una lista sin "items". Con OpenAI fallan todas las peticiones.`,
			`OpenAI's API and VS Code refuse an array with no "items". With OpenAI, every request then fails.`),
		Fix: lang.T(`Di qué contiene, por ejemplo "items": {"type": "string"}.`, `Say what it holds, as in "items": {"type": "string"}.`),
	},
	{
		ID: "tool-name", Level: Refused, eachTool: refusedToolName, Source: "https://github.com/cline/cline/pull/11885",
		Why: lang.T("La API de OpenAI solo acepta nombres de 1 a 64 caracteres entre A-Z a-z 0-9 _ -, contando el prefijo del cliente. La especificación admite 128, y el punto.",
			"OpenAI's API takes only names of 1 to 64 characters out of A-Z a-z 0-9 _ -, counting a client's prefix. The specification allows 128, and the dot."),
		Fix: lang.T("Usa un nombre corto, con _ entre las palabras.", "Use a short name, with _ between its words."),
	},
	{
		ID: "server-plus-tool-name", Level: Refused, eachTool: noRoomForServer, Source: cursorReport,
		Why: lang.T("Cursor descarta una herramienta si su nombre y el del servidor suman 60 caracteres. Con este no cabe ningún servidor.",
			"Cursor drops a tool whose name and its server's come to 60 characters. This one leaves no room for any server's."),
		Fix: lang.T("Acorta el nombre.", "Shorten the name."),
	},
	{
		ID: "too-many-tools", Level: Refused, wholeList: tooManyTools, Source: "https://github.com/zed-industries/zed/issues/32946", Challenge: "few",
		Why: lang.T("La API de OpenAI acepta 128 herramientas por petición, entre todos los servidores del usuario.",
			"OpenAI's API takes 128 tools in a request, from all of a user's servers together."),
		Fix: lang.T("Ofrece una herramienta por tarea, no por ruta, o activa por omisión solo un grupo.",
			"Offer a tool for each job instead of each route, or turn on only one group by default."),
	},

	{
		ID: "hatch", Level: Design, eachTool: hatches, Source: onHatches, Challenge: "hatch",
		Why: lang.T("Con una escotilla, el modelo escribe lo que hará la llamada. Nadie puede saberlo por el nombre de la herramienta, y quien la aprueba una vez lo aprueba todo. Ningún host la rechaza: es la opinión de Tizón.",
			"With a hatch, the model writes what the call will do. Nobody can tell that from the tool's name, and whoever approves it once approves everything. No host refuses this: it is Tizón's opinion."),
		Fix: lang.T("Da a cada tarea frecuente una herramienta con argumentos simples, como pedidos_del_cliente(id) o reiniciar_servicio(nombre). Si el acceso abierto es el propósito del servidor, consérvalo, y limita lo que alcanzan sus credenciales.",
			"Give each frequent job a tool with plain arguments, such as orders_of_customer(id) or restart_service(name). If open access is the server's purpose, keep it, and limit what its credentials reach."),
	},
	{
		ID: "false-success", Level: Design, Source: onHonesty, Challenge: "honest",
		Why: lang.T("Una llamada que rompe el esquema de la herramienta volvió como un éxito. El modelo puede tomarla por la respuesta a lo que pidió.",
			"A call that breaks the tool's own schema came back as a success. A model may take it for the answer to what it asked."),
		Fix: lang.T("Comprueba los argumentos, y rechaza la llamada con isError.", "Check the arguments, and refuse the call with isError."),
	},
	{
		ID: "bare-error", Level: Design, Source: onErrors, Challenge: "errors",
		Why: lang.T("El error no dice qué argumento estaba mal, así que el modelo solo puede adivinar otra vez.",
			"The error does not say which argument was wrong, so a model can only guess again."),
		Fix: lang.T("Nombra el argumento, di qué acepta y enumera las opciones válidas.", "Name the argument, say what it takes, and list the valid choices."),
	},
	{
		ID: "wrong-hint", Level: Design, eachTool: wrongHint, Source: specification + "schema#toolannotations", Challenge: "honest",
		Why: lang.T("Una pista contradice el nombre de la herramienta. Los hosts deciden por las pistas cuándo preguntar a la persona.",
			"A hint contradicts the tool's name. Hosts go by the hints to decide when to ask the person."),
		Fix: lang.T("Corrige la pista o el nombre. Algunas bibliotecas marcan todo como destructivo si no se les dice otra cosa.",
			"Correct the hint, or the name. Some libraries mark every tool as destructive unless told otherwise."),
	},
	{
		ID: "undeclared-required", Level: Design, eachTool: undeclaredRequired, Source: onDescriptions, Challenge: "when",
		Why: lang.T(`El argumento está en "required" pero no en "properties". Un modelo que envía solo los declarados nunca hace una llamada válida.`,
			`The argument is in "required" but not in "properties". A model that sends only the declared ones never makes a valid call.`),
		Fix: lang.T(`Decláralo en "properties", o quítalo de "required".`, `Declare it under "properties", or take it out of "required".`),
	},
	{
		ID: "no-description", Level: Design, eachTool: noDescription, Source: onDescriptions, Challenge: "when",
		Why: lang.T("No tiene descripción, así que el modelo la elige solo por su nombre.", "It has no description, so a model chooses it by its name alone."),
		Fix: lang.T("Di qué hace, cuándo llamarla y qué devuelve.", "Say what it does, when to call it, and what it returns."),
	},
	{
		ID: "look-alike", Level: Design, wholeList: lookAlikes, Source: onFewTools, Challenge: "few",
		Why: lang.T("Las descripciones no le dicen al modelo cuál de las dos herramientas llamar.", "The descriptions do not tell a model which of the two tools to call."),
		Fix: lang.T("Di en cada una qué la distingue, o únelas si hacen lo mismo.", "Say in each what sets it apart, or merge them if they do one job."),
	},
	{
		ID: "no-when", Level: Design, wholeList: neverSaysWhen, Source: onDescriptions, Challenge: "when",
		Why: lang.T("La descripción dice qué hace la herramienta, pero no cuándo llamarla. Importa sobre todo si otra herramienta podría servir para la misma petición. Ningún host lo exige.",
			"The description says what the tool does, but not when to call it. That matters most where another tool could fit the same request. No host requires it."),
		Fix: lang.T("Añade una frase con las palabras del usuario: «Úsala cuando pregunten…».", `Add a sentence in the user's words: "Use it when someone asks…".`),
	},
	{
		ID: "undescribed-argument", Level: Design, eachTool: undescribedArguments, Source: onDescriptions, Challenge: "when",
		Why: lang.T("Nada describe el argumento, así que el modelo tiene poco más que su nombre para guiarse.",
			"Nothing describes the argument, so a model has little but its name to go by."),
		Fix: lang.T("Descríbelo con un ejemplo, o nombra la herramienta que lo devuelve.", "Describe it with an example, or name the tool that returns it."),
	},
	{
		ID: "unnamed-fields", Level: Design, eachTool: unnamedFields, Source: onDescriptions, Challenge: "when",
		Why: lang.T("El argumento es un objeto con campos, y ni su esquema ni su descripción dicen cuáles.",
			"The argument is an object with fields, and neither its schema nor its description says which."),
		Fix: lang.T(`Declara los campos en "properties", o nombra la herramienta que los enumera.`, `Declare the fields under "properties", or name the tool that lists them.`),
	},
	{
		ID: "no-hints", Level: Design, eachTool: noHints, Source: specification + "schema#toolannotations", Challenge: "honest",
		Why: lang.T("Las pistas no dicen que solo lee, ni si destruye algo. Un host debe suponer entonces que sí destruye.",
			"Its hints say neither that it only reads nor whether it destroys anything. A host must then assume that it does."),
		Fix: lang.T("Pon readOnlyHint: true si solo lee. Si escribe, pon destructiveHint.", "Set readOnlyHint to true if it only reads. If it writes, set destructiveHint."),
	},

	{
		ID: "long-output", Level: Note, Source: "https://github.com/anthropics/claude-code/issues/45766", Challenge: "text",
		Why: lang.T("Por omisión, Claude Code no le muestra al modelo un resultado de más de 25,000 tokens.",
			"By default, Claude Code does not show a model a result of more than 25,000 tokens."),
		Fix: lang.T("Limita la respuesta, di qué quedó fuera y cómo pedirlo.", "Bound the answer, and say what was left out and how to ask for it."),
	},
	{
		ID: "long-description", Level: Note, eachTool: longDescription, wholeList: longInstructions, Source: "https://github.com/anthropics/claude-code/issues/81268",
		Why: lang.T("Claude Code corta las descripciones y las instrucciones a los 2,048 caracteres, sin avisar al servidor.",
			"Claude Code cuts descriptions and instructions at 2,048 characters, and does not tell the server."),
		Fix: lang.T("Pon primero cuándo llamarla, y lleva los detalles a los argumentos.", "Put when to call it first, and move details to the arguments."),
	},
	{
		ID: "long-name", Level: Note, eachTool: littleRoomForServer, Source: cursorReport,
		Why: lang.T("Cursor descarta una herramienta si su nombre y el que el usuario dio al servidor suman 60 caracteres.",
			"Cursor drops a tool whose name, with the one that its user gave the server, comes to 60 characters."),
		Fix: lang.T("Acorta el nombre, o sugiere uno corto para el servidor.", "Shorten the name, or suggest a short one for the server."),
	},
	{
		ID: "recursive-schema", Level: Note, eachTool: recursiveSchema, Source: specification + "basic#json-schema-usage",
		Why: lang.T("El esquema se refiere a sí mismo. Es válido, pero un cliente puede limitar su profundidad. La revisión lo siguió una vez.",
			"The schema refers to itself. That is valid, but a client may bound its depth. The review followed it once."),
		Fix: lang.T("Si bastan uno o dos niveles, escríbelos sin $ref.", "If one or two levels are enough, write them out without $ref."),
	},
	{
		ID: "gemini-keywords", Level: Note, wholeList: keywordsThatGeminiRefuses, Source: "https://github.com/promptfoo/promptfoo/issues/6902",
		Why: lang.T(`El campo "parameters" de Gemini rechaza palabras clave válidas, como additionalProperties y $schema.`,
			`Gemini's field "parameters" refuses valid keywords such as additionalProperties and $schema.`),
		Fix: lang.T(`Nada, salvo que un cliente falle. Le toca a él quitarlas, o usar "parametersJsonSchema".`,
			`Nothing, unless a client fails. It is for the client to strip them, or to use "parametersJsonSchema".`),
	},
}
