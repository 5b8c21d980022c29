package callview

import (
	"strings"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Notes says which fields have their notes open, by their paths.
type Notes map[string]bool

// FirstNotes opens the notes on the fields that tell two kinds of failure apart.
func FirstNotes() Notes {
	return Notes{"/result/isError": true, "/error": true}
}

// explanations are notes, each in Spanish and in English.
type explanations map[string][2]string

// on returns the note on something in the selected language, or "".
func (n explanations) on(key string) string { return text.T(n[key][0], n[key][1]) }

// fieldNotes explains fields by their path.
var fieldNotes = explanations{
	"/jsonrpc": {
		"MCP viaja en JSON-RPC 2.0: una petición, una respuesta, el mismo id.",
		"MCP travels as JSON-RPC 2.0: one request, one response, the same id."},
	"/id": {
		"Une la respuesta con su petición. Sin id, el mensaje es una notificación y no se responde.",
		"Pairs a response with its request. Without an id the message is a notification and gets no answer."},
	"/method": {
		"La operación del protocolo. Todas las herramientas se llaman con la misma: tools/call.",
		"The protocol's operation. Every tool is called through the same one: tools/call."},
	"/params/name": {
		"La herramienta o el prompt, con el nombre que dio su lista.",
		"The tool or the prompt, by the name that its list gave."},
	"/params/uri": {
		"El recurso, con una URI de resources/list o hecha con una plantilla.",
		"The resource, by a URI from resources/list or made from a template."},
	"/params/cursor": {
		"El nextCursor de la página anterior, devuelto sin tocarlo.",
		"The previous page's nextCursor, handed back untouched."},
	"/params/notifications": {
		"De qué quiere enterarse el cliente. El servidor no envía nada más.",
		"What the client wants to hear of. The server sends nothing else."},
	"/params/inputResponses": {
		"Lo que contestó el usuario. Es la misma llamada otra vez, con otro id.",
		"What the user answered. This is the same call again, with another id."},
	"/result/inputRequests": {
		"Lo que el servidor necesita saber. No se queda esperando: el cliente pregunta y repite la llamada.",
		"What the server needs to know. It does not wait: the client asks, and makes the call again."},
	"/result/nextCursor": {
		"Hay más páginas. El cliente lo devuelve como cursor para pedir la siguiente.",
		"There are more pages. The client hands it back as cursor to get the next."},
	"/params/arguments": {
		"Lo que el modelo escribió, guiado por el inputSchema de la herramienta.",
		"What the model wrote, guided by the tool's inputSchema."},
	"/params/_meta": {
		"Sustituye al saludo: cada petición dice su versión y quién la envía.",
		"In place of a handshake, each request states its version and sender."},
	"/params/protocolVersion": {
		"La versión que propone el cliente. En esta era se acuerda una vez, al saludar.",
		"The version that the client proposes. In this era it is agreed once, in the handshake."},
	"/params/capabilities": {
		"Lo que el cliente sabe hacer por el servidor. Esta página, nada.",
		"What the client can do for the server. For this page, nothing."},
	"/result/resultType": {
		"«complete» es la respuesta final; «input_required» pediría más datos.",
		"“complete” is the final answer; “input_required” would ask for more."},
	"/result/_meta": {
		"Datos para el cliente, no para el modelo, como qué servidor respondió.",
		"Data for the client, not for the model, such as which server answered."},
	"/result/content": {
		"Lo que el anfitrión le pasa al modelo. Todo ello ocupa su contexto.",
		"What the host hands to the model. All of it takes up its context."},
	"/result/isError": {
		"Con true, el servidor dice que la llamada falló. No es un error de protocolo, sino un resultado: su texto le llega al modelo.",
		"With true, the server says that the call failed. This is no protocol error but a result, whose text reaches the model."},
	"/error": {
		"Un error de protocolo. Es para el cliente, y el modelo quizá nunca lo vea.",
		"A protocol error. It is for the client, and the model may never see it."},
	"/error/code": {
		"-32700: no es JSON. -32600: petición inválida. -32601: método desconocido. -32602: parámetros inválidos. -32020: cabecera y cuerpo no coinciden.",
		"-32700: not JSON. -32600: invalid request. -32601: unknown method. -32602: invalid params. -32020: header and body disagree."},
	"/result/protocolVersion": {
		"La versión que acepta el servidor. El cliente la repite en una cabecera desde ahora.",
		"The version that the server accepts. The client repeats it in a header from now on."},
	"/result/supportedVersions": {
		"Las versiones que habla el servidor; el cliente elige una en cada petición.",
		"The versions that the server speaks; the client picks one on each request."},
	"/result/capabilities": {
		"Lo que ofrece el servidor: herramientas, recursos o prompts.",
		"What the server offers: tools, resources or prompts."},
	"/result/instructions": {
		"Una guía general que el anfitrión puede darle al modelo.",
		"General guidance that the host may give to the model."},
	"/result/ttlMs": {
		"Cuántos milisegundos puede el cliente reutilizar esta respuesta.",
		"For how many milliseconds the client may reuse this answer."},
	"/result/cacheScope": {
		"«public» si una caché compartida puede guardarla; «private» si depende de quién pregunta.",
		"“public” if a shared cache may keep it; “private” if it depends on who asks."},
	"/result/tools": {
		"Todo lo que el modelo sabe del servidor. Ocupa su contexto en cada turno, así que conviene que sea poco.",
		"All that the model knows of the server. It takes up context on every turn, so it pays to be short."},
	"/result/tools/description": {
		"El modelo elige herramienta leyendo esto, así que debería decir cuándo llamarla.",
		"The model chooses a tool by reading this, so it should say when to call."},
	"/result/tools/inputSchema": {
		"Un JSON Schema de los argumentos. Los formularios de esta página salen de él.",
		"A JSON Schema of the arguments. This page builds its forms from it."},
	"/result/tools/annotations": {
		"Pistas para el anfitrión: si solo lee, si destruye, si repetirla es inofensivo. Con ellas decide si pedir permiso.",
		"Hints for the host: whether it only reads, destroys, or is safe to repeat. They decide whether to ask permission."},
	"/authorization_servers": {
		"Quién da tokens para este recurso. Puede ser otro servidor.",
		"Who issues tokens for this resource. It may be another server."},
	"/code_challenge_methods_supported": {
		"Sin esto, el cliente no puede contar con PKCE y debe negarse a seguir.",
		"Without this the client cannot count on PKCE, and must refuse to go on."},
	"/client_id_metadata_document_supported": {
		"Si el client_id puede ser la URL de un documento. El servidor de práctica no tiene red con que leerlo.",
		"Whether a client_id may be the URL of a document. The practice server has no network to read one with."},
}

// headerNotes explains headers by their names in lower case.
var headerNotes = explanations{
	"mcp-protocol-version":                {"La versión del protocolo de esta petición.", "The protocol version of this request."},
	"mcp-method":                          {"Repite el método, para que un proxy enrute sin leer el cuerpo.", "Repeats the method, so that a proxy can route without reading the body."},
	"mcp-name":                            {"Repite la herramienta, el prompt o el recurso. Si no coincide con el cuerpo, el servidor debe rechazarla.", "Repeats the tool, prompt or resource. If it disagrees with the body, the server must reject the request."},
	"mcp-session-id":                      {"La sesión que el servidor abrió en el saludo. 2026-07-28 no las tiene.", "The session that the server opened in the handshake. 2026-07-28 has none."},
	strings.ToLower(protocol.ProbeHeader): {"No es de MCP: con ella, la página reconoce sus llamadas en el tráfico del servidor.", "Not part of MCP: it lets the page tell its own calls in the server's traffic."},
	"accept":                              {"El servidor elige: un JSON o un flujo de eventos.", "The server chooses: one JSON reply or a stream of events."},
	"authorization":                       {"El token va en cada petición, y nunca en la dirección.", "The token goes on every request, and never in the address."},
	"www-authenticate":                    {"Qué credencial hace falta y, con OAuth, dónde empezar a buscarla.", "Which credential is needed and, with OAuth, where to start looking for it."},
	"location":                            {"Adónde va ahora el navegador.", "Where the browser goes next."},
	"x-frame-options":                     {"Ningún sitio puede enmarcar la página para robar un clic.", "No site may frame the page to steal a click."},
	"idempotency-key":                     {"Con la misma clave, un reintento devuelve el mismo resultado.", "With the same key, a retry returns the same result."},
}

// parameterNotes explains the fields of OAuth's queries and forms.
var parameterNotes = explanations{
	"resource":       {"El único servidor en el que valdrá el token.", "The only server at which the token will work."},
	"code_challenge": {"El SHA-256 del verificador.", "The SHA-256 of the verifier."},
	"code_verifier":  {"Sin él, un código robado no sirve.", "Without it, a stolen code is useless."},
	"state":          {"Vuelve intacto, y une la respuesta con su petición.", "It comes back untouched, and ties the answer to its request."},
	"iss":            {"Quién responde. Debe ser el issuer de los metadatos.", "Who is answering. It must be the metadata's issuer."},
	"llave":          {"Va del navegador del dueño al servidor, sin pasar por el cliente.", "It goes from the owner's browser to the server, never through the client."},
}

func headerNote(name string) string { return headerNotes.on(strings.ToLower(name)) }
