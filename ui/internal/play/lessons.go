package play

import (
	"encoding/json"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

var lessons = []*lesson{
	{"discovery", phrase{"Descubrir sin saludo", "No handshake"}, phrase{
		"Cada petición se basta sola, así que cualquier réplica puede contestarla. Cambia a 2025-11-25 para ver el saludo que antes hacía falta.",
		"Each request stands alone, so any replica can answer it. Switch to 2025-11-25 to see the handshake that used to be needed."}, teachDiscovery},
	{"error", phrase{"Un error que enseña", "An error that teaches"}, phrase{
		"Un buen rechazo trae lo que hace falta para acertar a la siguiente. El modelo se corrige en un turno, sin preguntarle a nadie.",
		"A good refusal carries what the next try needs. The model corrects itself in one turn, without asking anyone."}, teachError},
	{"idempotent", phrase{"Repetir sin riesgo", "Safe to repeat"}, phrase{
		"La llamada dice a qué estado llegar, no qué paso dar. Eso promete idempotentHint: un anfitrión puede reintentarla sin miedo.",
		"The call names a state to reach, not a step to take. That is what idempotentHint promises: a host may retry it freely."}, teachIdempotence},
	{"retry", phrase{"El reintento doble", "The double bump"}, phrase{
		"Un paso no es idempotente. Con «desde», la llamada dice qué estado vio, y el reintento ya no coincide.",
		"A step is not idempotent. With “desde” the call says which state it saw, and a retry no longer matches."}, teachRetry},
	{"header", phrase{"Cabecera contra cuerpo", "Header against body"}, phrase{
		"Un proxy decide por las cabeceras y el servidor ejecuta el cuerpo. Si pudieran diferir, una escritura pasaría por lectura.",
		"A proxy decides by the headers and the server runs the body. If they could differ, a write could pass for a read."}, teachHeaders},
	{"size", phrase{"Texto o JSON", "Text or JSON"}, phrase{
		"El JSON repite nombres de campo y trae datos que solo una pantalla usa. El modelo paga cada token, así que las herramientas contestan con texto.",
		"The JSON repeats field names and carries data that only a screen uses. A model pays for every token, so the tools answer in text."}, teachSizes},
}

func argument(name string, value any) frames.Member { return frames.Member{Name: name, Value: value} }

func teachDiscovery(r *lessonRun) {
	r.send(r.frame("server/discover", nil), frames.Succeeded, phrase{
		"server/discover pregunta qué versiones y capacidades hay. Es opcional.",
		"server/discover asks which versions and capabilities there are. It is optional."})
	r.send(r.frame("tools/list", nil), frames.Succeeded, phrase{
		"tools/list no depende de lo anterior: su _meta vuelve a decirlo todo.",
		"tools/list owes nothing to that call: its _meta says it all again."})
}

func teachError(r *lessonRun) {
	folio := r.receivedTicket()
	r.send(r.tool("avanzar_pedido", argument("folio", folio+9000)), frames.Refused, phrase{
		"El modelo inventa un folio. El rechazo es un resultado, y enumera los folios abiertos.",
		"The model makes up a folio. The refusal is a result, and it lists the open folios."})
	r.send(r.tool("avanzar_pedido", argument("folio", folio)), frames.Succeeded, phrase{
		"Con un folio de esa lista, la comanda avanza.",
		"With a folio from that list, the ticket moves."})
}

func teachIdempotence(r *lessonRun) {
	dishes := availableDishes(r.conn.Live.Board)
	if len(dishes) == 0 {
		r.err = errNoDishes()
		return
	}
	mark := func(available bool) frames.Request {
		return r.tool("marcar_disponibilidad", argument("platillo", dishes[0].ID), argument("disponible", available))
	}
	r.send(mark(false), frames.Succeeded, phrase{"Se agota un platillo.", "A dish sells out."})
	r.send(mark(false), frames.Succeeded, phrase{
		"La misma llamada otra vez: también es un éxito, y no cambia nada.",
		"The same call again: a success too, and nothing changes."})
	r.send(mark(true), frames.Succeeded, phrase{"Lo devolvemos a la carta.", "It goes back on the menu."})
}

func teachRetry(r *lessonRun) {
	folio := argument("folio", r.receivedTicket())
	r.send(r.tool("avanzar_pedido", folio), frames.Succeeded, phrase{
		"La comanda pasa a preparando. Supón que la respuesta se pierde.",
		"The ticket starts cooking. Suppose that the answer is lost."})
	r.send(r.tool("avanzar_pedido", folio), frames.Succeeded, phrase{
		"El cliente reintenta y avanza otra vez: «lista», y sigue cruda.",
		"The client retries and it moves again: “ready”, and still raw."})
	folio, from := argument("folio", r.receivedTicket()), argument("desde", wire.Received)
	r.send(r.tool("avanzar_pedido", folio, from), frames.Succeeded, phrase{
		"Otra comanda, ahora con desde: «recibida».",
		"Another ticket, now with desde: “recibida”."})
	r.send(r.tool("avanzar_pedido", folio, from), frames.Refused, phrase{
		"El mismo reintento se rechaza y dice el estado actual.",
		"The same retry is refused, and names the current state."})
}

func teachHeaders(r *lessonRun) {
	disguised := r.tool("avanzar_pedido", argument("folio", r.receivedTicket()))
	disguised.Headers = disguised.Headers.With("Mcp-Name", "resumen_del_turno")
	r.send(r.tool("resumen_del_turno"), frames.Succeeded, phrase{
		"La cabecera Mcp-Name y el cuerpo dicen resumen_del_turno.",
		"The Mcp-Name header and the body both say resumen_del_turno."})
	r.send(disguised, frames.Rejected, phrase{
		"La misma cabecera, pero el cuerpo dice avanzar_pedido: error de protocolo, y nada se mueve.",
		"The same header, but the body says avanzar_pedido: a protocol error, and nothing moves."})
}

func teachSizes(r *lessonRun) {
	asJSON := r.send(frames.Request{Method: "GET", Path: "api/tablero"}, frames.Succeeded, phrase{
		"Las comandas abiertas como las pide una pantalla: el campo «comandas» del tablero.",
		"The open tickets as a screen asks for them: the board's “comandas” field."})
	asText := r.send(r.tool("pedidos_activos"), frames.Succeeded, phrase{
		"Las mismas comandas como las lee un modelo: el texto de pedidos_activos.",
		"The same tickets as a model reads them: the text of pedidos_activos."})
	var reading struct {
		Tickets json.RawMessage `json:"comandas"`
	}
	if json.Unmarshal([]byte(asJSON.Response.Body), &reading) == nil {
		r.sizes = []lessonSize{{phrase{"JSON", "JSON"}, len(reading.Tickets)}, {phrase{"Texto", "Text"}, len(asText.Answer.Text)}}
	}
}

// receivedTicket returns a ticket that nobody has started, ordering one if there
// is none, so that a lesson can be run again and again.
func (r *lessonRun) receivedTicket() int {
	for _, t := range r.conn.Live.Board.Open {
		if t.State == wire.Received {
			return t.Folio
		}
	}
	request, err := rushOrder(0, r.conn.Live.Board)
	if err != nil {
		r.err = err
	}
	e := r.send(request, frames.Succeeded, phrase{"Hace falta una comanda nueva: la pedimos.", "A new ticket is needed, so one is ordered."})
	var t wire.Ticket
	_ = json.Unmarshal([]byte(e.Response.Body), &t) // a failed step has stopped the lesson
	return t.Folio
}
