package gloss

// answers are patterns. None may end in %s.
var answers = []struct{ spanish, english string }{
	{"No existe la comanda #%s. Folios abiertos: %s. Nada cambió. Para ver qué lleva cada una, llama a pedidos_activos.",
		"There is no ticket #%s. Open folios, each with its table (mesa): %s. Nothing changed. To see what is on each, call pedidos_activos."},
	{`La comanda #%s está preparando, no recibida. Nada cambió. Ese paso ya se dio: si reintentabas, no repitas la llamada. Si debe avanzar desde donde está, envía desde "preparando".`,
		`Ticket #%s is preparing, not received. Nothing changed. That step was already taken: if you were retrying, do not call again. If it should move on from where it is, send desde "preparando".`},
	{"No existe un platillo con id %s. Ids válidos, del más parecido al menos: %s, %s, %s. Nada cambió. Para buscar por nombre, llama a consultar_carta.",
		"No dish has the id %s. Valid ids, closest first: %s, %s%.0s… Nothing changed. To search by name, call consultar_carta."},
	{"%s coincide con %s platillos. ¿Cuál se agotó?", "%s matches %s dishes. Which one sold out?"},
}

var descriptions = map[string]string{
	// avanzar_pedido
	"Avanza un solo paso: recibida → preparando → lista → entregada. Úsala cuando avisen que algo se empezó, quedó listo o se entregó. Si nombran platillos («ya está el pollo»), envía lineas; si nombran una estación, estacion. Sin ellas avanza lo más atrasado de toda la comanda. Envía desde, y un reintento nunca avanzará dos veces. No cancela ni regresa.": "" +
		"Moves a single step: received → preparing → ready → delivered. Use it when told that something was started, is ready or was delivered. If they name dishes (“the chicken is up”), send lineas; if they name a station, estacion. Without those, whatever is furthest behind on the whole ticket moves. Send desde, and a retry will never move it twice. It does not cancel or recall.",
	"Folio de la comanda, como lo da pedidos_activos.":     "The ticket's number, as pedidos_activos gives it.",
	"Solo la parte de esta estación.":                      "Only this station's part.",
	"Solo estas líneas, por su número en pedidos_activos.": "Only these lines, by their numbers in pedidos_activos.",
	"El estado en que viste la comanda, la parte o las líneas: solo avanza lo que está en él. Si ya es otro, nada cambia. en_espera dispara lo retenido.": "" +
		"The state in which you saw the ticket, the part or the lines: only what is in it moves. If it is another by now, nothing changes. en_espera fires what is held.",

	// consultar_carta
	"Lista los platillos de la carta con su id, precio, estación y si están agotados. No conoce ingredientes. Úsala cuando pregunten qué hay, cuánto cuesta algo o qué se agotó, y para obtener el id que pide marcar_disponibilidad. Una carta larga se recorta: acótala con nombre o estacion.": "" +
		"Lists the menu's dishes with their id, price, station and whether they are sold out. It knows no ingredients. Use it when asked what there is, what something costs or what sold out, and to get the id that marcar_disponibilidad needs. A long menu is cut short: narrow it with nombre or estacion.",
	"Solo los platillos de esta estación, por ejemplo parrilla.":             "Only this station's dishes, such as parrilla (the grill).",
	"Parte del nombre o de la categoría. No importan mayúsculas ni acentos.": "Part of the name or of the category. Case and accents do not matter.",
	"true para ver solo lo agotado.":                                         "true to see only what is sold out.",

	// marcar_disponibilidad
	"Marca un platillo como agotado o disponible, o dice cuántos quedan. Úsala cuando avisen que algo se acabó, que ya hay otra vez o que queda poco. Agotarlo impide pedirlo en comandas nuevas; las abiertas siguen, y la respuesta dice cuáles lo llevan. Repetirla no cambia nada.": "" +
		"Marks a dish as sold out or available, or says how many are left. Use it when told that something ran out, is back or is running low. Selling it out keeps it off new tickets; open ones go on, and the answer says which have it. Repeating the call changes nothing.",
	"Id del platillo, como lo da consultar_carta.":                                     "The dish's id, as consultar_carta gives it.",
	"false si se agotó; true si hay.":                                                  "false if it sold out; true if there is some.",
	"Porciones que aún se pueden pedir. Bajan con cada comanda, y en 0 se agota solo.": "Portions that can still be ordered. Each ticket lowers them, and at 0 it sells out by itself.",

	// pedidos_activos
	"Lista las comandas abiertas, la más urgente primero: folio, mesa, espera, alergias, líneas numeradas y el estado de cada estación. Suma lo que falta preparar. Úsala cuando pregunten qué falta, qué va tarde o cómo va una mesa, y para obtener el folio, las líneas y el estado que pide avanzar_pedido.": "" +
		"Lists the open tickets, most urgent first. Each has its folio, table, wait, allergies, numbered lines and the state of each station. It totals what is left to cook. Use it when asked what is left, what is late or how a table is doing, and to get the folio, lines and state that avanzar_pedido needs.",
	"Solo lo que prepara esta estación, por ejemplo parrilla.":        "Only what this station cooks, such as parrilla (the grill).",
	"Solo esta mesa, con su última comanda cerrada del turno.":        "Only this table, with its last closed ticket of the shift.",
	"Solo esta comanda, abierta o cerrada.":                           "Only this ticket, open or closed.",
	"true para ver solo las que ya pasaron su tiempo de preparación.": "true to see only those that are past their preparation time.",

	// resumen_del_turno
	"Resume un turno: entregadas, canceladas, esperas, tiempos por estación, valor, lo más vendido, anulaciones y lo agotado. Úsala cuando pregunten cómo va el turno, cómo fue otro o la semana, o para el cierre. Da cifras, no comandas: para verlas usa pedidos_activos.": "" +
		"Sums up a shift. It gives the tickets delivered and cancelled, waits, times by station, value, best sellers, voids and what is sold out. Use it when asked how the shift is going, how another or the week went, or at closing. It gives figures, not tickets: to see those, use pedidos_activos.",
	"Día en que empezó el turno: AAAA-MM-DD, ayer u hoy (el turno en curso). semana: los últimos siete.": "" +
		"The day on which the shift began: YYYY-MM-DD, ayer (yesterday) or hoy (the current shift). semana (week): the last seven.",

	// Resources and templates
	"Todos los platillos, con su precio en centavos, su estación, sus minutos, si hay y cuántos quedan. Adjúntala para trabajar con la carta entera; para buscar un platillo basta consultar_carta.": "" +
		"Every dish, with its price in cents, station, minutes, availability and portions left. Attach it to work with the whole menu; to find one dish, consultar_carta is enough.",
	"Las comandas abiertas, la más urgente primero, con sus líneas, partes y alergias, y el resumen del turno. Sirve para dibujar la cocina o seguirla en vivo; para una pregunta basta pedidos_activos.": "" +
		"The open tickets, most urgent first, with their lines, parts and allergies, and the shift's summary. It is for drawing the kitchen or following it live; for one question, pedidos_activos is enough.",
	"Una comanda abierta, o de las últimas mil cerradas, con sus líneas, partes, alergias y anulaciones. Sirve para seguir a una mesa.": "" +
		"One ticket, open or among the last thousand closed, with its lines, parts, allergies and voids. It is for following a table.",
	"Todas las cifras de un turno, por el día en que empezó (AAAA-MM-DD, hoy o ayer). Sirve para comparar turnos; para una pregunta basta resumen_del_turno.": "" +
		"All the figures of one shift, by the day on which it began: YYYY-MM-DD, hoy (today) or ayer (yesterday). It is for comparing shifts; for one question, resumen_del_turno is enough.",
	"La vista que un anfitrión de MCP Apps muestra junto a pedidos_activos. Es código: los datos están en tizon://tablero.": "" +
		"The view that an MCP Apps host shows beside pedidos_activos. It is code: the data is in tizon://tablero.",

	// Prompts
	"Día en que empezó el turno: AAAA-MM-DD o ayer. Sin ella, el turno en curso.": "" +
		"The day on which the shift began: YYYY-MM-DD, or ayer (yesterday). Without it, the current shift.",
	"El informe para quien abre después: cómo fue el turno, qué sigue abierto, qué salió mal y qué reponer.": "" +
		"The report for whoever opens next: how the shift went, what is still open, what went wrong and what to restock.",
	"Pone al día a quien toma una estación: alergias, qué sacar primero, qué preparar junto y qué se está acabando.": "" +
		"Briefs whoever takes over a station: allergies, what to send out first, what to cook together and what is running low.",
	"La estación, por ejemplo parrilla.": "The station, such as parrilla (the grill).",
}
