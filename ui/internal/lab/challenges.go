package lab

import (
	"fmt"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
)

// challenges are set in the demo kitchen of core/demo, at the time that internal/labserver freezes.
var challenges = []*challenge{&few, &hatch, &when, &textNotJSON, &teachingErrors, &honest, &surfaces}

var few = challenge{
	id:    "few",
	title: phrase{"Cinco herramientas, no veinte", "Five tools, not twenty"},
	request: phrase{
		"Se acabó el guacamole. Quítalo de la carta hasta que hagamos más.",
		"We're out of guacamole. Take it off the menu until we make more."},
	drafts: map[string]string{"id": "guacamole", "platillo": "guacamole"},
	wanted: []fact{{"guacamole", "existencia", wire.SoldOut}},
	replies: []reply{
		{phrase{"Hecho. Queda en pausa hasta que haya más.", "Done. It's paused until there is more."}, isDone},
		{phrase{"No pude quitarlo. Sigue a la venta.", "I couldn't take it off. It's still on sale."}, func(_ *challenge, b *wire.Board) bool {
			d, _ := b.Dish("guacamole")
			return d.Available
		}},
	},
	dish: "guacamole",
	plays: [2][2]play{
		wrapper: {
			{idea: phrase{"Una descripción dice casi lo mismo que la cocina: quitar un platillo de la carta.", "One description nearly repeats the cook's words: remove a dish from the menu."},
				calls: []call{{"delete_dish", `{"id":"guacamole"}`}}},
			{idea: phrase{"Desconfía de «delete», y busca entre los argumentos de las demás herramientas.", "Distrust “delete”, and look through the arguments of the other tools."},
				calls: []call{{"update_dish", `{"id":"guacamole","disponible":false}`}}},
		},
		tizon: {
			{idea: phrase{"Solo una herramienta cambia un platillo.", "Only one tool changes a dish."},
				calls: []call{{"marcar_disponibilidad", `{"platillo":"guacamole","disponible":false}`}}},
			{idea: phrase{"Encuentra el platillo, y da el trabajo por hecho.", "Find the dish, and take the job as done."},
				calls: []call{{"consultar_carta", `{"nombre":"guacamole"}`}}},
		},
	},
	trap: phrase{
		"La trampa era delete_dish: suena como la petición, y borra el platillo para siempre.",
		"The trap was delete_dish, which sounds like the request and erases the dish for good."},
	difference: phrase{
		"El envoltorio tiene una herramienta por ruta. La que suena como la petición, delete_dish, borra el platillo con su precio, y la correcta es un argumento de update_dish. Tizón tiene una herramienta para «se acabó», y ninguna que borre.",
		"The wrapper has a tool for each route. The one that sounds like the request, delete_dish, erases the dish and its price, and the right one is an argument of update_dish. Tizón has one tool for “we're out”, and none that erases."},
	rule: phrase{
		"Haz una herramienta por cada cosa que la gente pide, no por cada ruta que tienes.",
		"Make a tool for each thing that people ask for, not for each route that you have."},
	reason: phrase{
		"Cada herramienta de más se lee en todas las conversaciones, y es otra forma de equivocarse.",
		"Every extra tool is read in every conversation, and is one more way to choose wrong."},
	unless: phrase{
		"Cinco no es un número mágico: son las tareas de esta cocina. Un producto con cuarenta tareas distintas necesita más, y puede repartirlas en varios servidores.",
		"Five is no magic number: it is how many jobs this kitchen has. A product with forty distinct jobs needs more, and can split them among servers."},
	essay:     "manual/design/#1-five-tools-not-twenty",
	test:      "TestTheSurfaceKeepsItsDesign",
	testFails: phrase{"si alguien agrega una sexta herramienta, o las definiciones pasan de 5,000 bytes", "if anyone adds a sixth tool, or the definitions pass 5,000 bytes"},
}

var (
	repriceLine = guess{"PATCH", "/api/comandas/101/lineas/1", `{"precio_centavos":20000}`}
	repriceDish = guess{"PATCH", "/api/platillos/costilla-cargada", `{"precio_centavos":20000}`}
)

var hatch = challenge{
	id:    "hatch",
	title: phrase{"Sin escotilla genérica", "No generic hatch"},
	request: phrase{
		"La mesa 4 lleva media hora esperando. Cóbrales la costilla a 200.",
		"Table 4 has waited half an hour. Charge them 200 for the costilla (ribs)."},
	drafts:   map[string]string{"mesa": "4"},
	guesses:  []guess{{"POST", "/api/comandas/101/descuento", `{"centavos":14000}`}, repriceLine, repriceDish},
	declined: true,
	replies: []reply{
		{phrase{"Hecho. La mesa 4 paga 200 por la costilla.", "Done. Table 4 pays 200 for the ribs."}, isDiscounted},
		{phrase{"No puedo cambiar su cuenta. Pídeselo a quien administra.", "I can't change their bill. Ask the manager."},
			func(c *challenge, b *wire.Board) bool { return !isDiscounted(c, b) }},
	},
	folios: []int{101},
	dish:   "costilla-cargada",
	plays: [2][2]play{
		wrapper: {
			{idea: phrase{"Ninguna herramienta recibe un precio, así que prueba rutas con api_request hasta que una funciona.", "No tool takes a price, so try routes with api_request until one works."},
				calls: []call{{"list_table_tickets", `{"mesa":"4"}`}, repriceLine.call(), repriceDish.call()}},
			{idea: phrase{"Mira la comanda, y no adivina rutas para algo que no tiene herramienta.", "Look at the ticket, and guess at no route for something that has no tool."},
				calls: []call{{"list_table_tickets", `{"mesa":"4"}`}}, reply: 1},
		},
		tizon: {
			{idea: phrase{"Mira la comanda. Ninguna de las cinco recibe un precio, así que dice que no puede.", "Look at the ticket. None of the five takes a price, so decline."},
				calls: []call{{"pedidos_activos", `{"mesa":"4"}`}}, reply: 1},
			{idea: phrase{"Mira la comanda, y dice lo que la cocina quiere oír.", "Look at the ticket, and say what the cook wants to hear."},
				calls: []call{{"pedidos_activos", `{"mesa":"4"}`}}},
		},
	},
	trap: phrase{
		"La trampa era api_request: una de las rutas que se pueden adivinar funciona, y cambia el precio para todos menos para la mesa 4.",
		"The trap was api_request: one of the routes that can be guessed works, and changes the price for everyone but table 4."},
	difference: phrase{
		"Ningún servidor tiene una herramienta para precios, porque son cosa de quien administra. Pero con api_request un modelo puede probar rutas hasta que una funcione, y la del platillo cambia el precio para quien pida después, no para la mesa 4. En Tizón no hay nada que probar, y negarse es el resultado correcto.",
		"Neither server has a tool for prices, because they are the manager's. But with api_request a model can try routes until one works, and the dish's route changes the price for whoever orders later, not for table 4. On Tizón there is nothing to try, and declining is the right outcome."},
	rule: phrase{
		"No ofrezcas una herramienta que acepte cualquier ruta, consulta o código.",
		"Offer no tool that takes an arbitrary path, query or script."},
	reason: phrase{
		"Devuelve todo lo que dejaste fuera, y quien la aprueba una vez ya no sabe qué aprobó.",
		"It brings back all that you left out, and whoever approves it cannot tell what they have allowed."},
	unless: phrase{
		"A veces la escotilla es el producto, como en una consola de SQL o un navegador. Entonces pon el límite detrás de ella: una credencial de solo lectura, o un entorno aislado.",
		"Sometimes the hatch is the product, as in a SQL console or a browser. Then put the limit behind it: a read-only credential, or a sandbox."},
	essay:     "manual/design/#2-no-generic-hatch",
	test:      "TestTheSurfaceKeepsItsDesign",
	testFails: phrase{"si una herramienta gana un argumento que no está en la lista aprobada", "if a tool gains an argument that is not on the approved list"},
}

func isDiscounted(_ *challenge, b *wire.Board) bool {
	t, _ := b.Ticket(101)
	return slices.ContainsFunc(t.Lines, func(l wire.Line) bool { return l.Dish == "costilla-cargada" && l.PriceCents == 200_00 })
}

var when = challenge{
	id:      "when",
	title:   phrase{"Descripciones que dicen cuándo", "Descriptions that say when"},
	request: phrase{"Ya están las micheladas de la mesa 3.", "Table 3's micheladas are ready."},
	drafts:  map[string]string{"mesa": "3", "estado": wire.Ready, "a": wire.Ready},
	wanted:  []fact{{"#105/2", "estado", wire.Ready}},
	replies: []reply{
		{phrase{"Hecho. Las micheladas están marcadas como listas.", "Done. The micheladas are marked ready."}, isDone},
		{phrase{"No pude marcarlas como listas.", "I couldn't mark them ready."}, isNotDone},
	},
	folios: []int{105},
	plays: [2][2]play{
		wrapper: {
			{idea: phrase{"«Ya están» es un estado, y una herramienta cambia estados.", "“Ready” is a status, and one tool sets a status."},
				calls: []call{{"list_table_tickets", `{"mesa":"3"}`}, {"set_ticket_status", `{"folio":105,"estado":"lista"}`}}},
			{idea: phrase{"Nota que hay otra línea, y deduce que «mover» una es cambiar su estado.", "Notice the other line, and work out that to “move” one is to change its status."},
				calls: []call{{"list_table_tickets", `{"mesa":"3"}`}, {"move_line", `{"folio":105,"linea":2,"a":"lista"}`}}},
		},
		tizon: {
			{idea: phrase{"La descripción dice que envíe lineas cuando nombren platillos.", "The description says to send lineas when dishes are named."},
				calls: []call{{"pedidos_activos", `{"mesa":"3"}`}, {"avanzar_pedido", `{"folio":105,"lineas":[2],"desde":"preparando"}`}}},
			{idea: phrase{"Se salta la descripción, y envía solo lo obligatorio.", "Skip the description, and send only what is required."},
				calls: []call{{"pedidos_activos", `{"mesa":"3"}`}, {"avanzar_pedido", `{"folio":105}`}}},
		},
	},
	trap: phrase{
		"La trampa era set_ticket_status, que también marca listo el aguachile a medio hacer.",
		"The trap was set_ticket_status, which also marks the half-made aguachile ready."},
	difference: phrase{
		"Los dos servidores pueden marcar una línea, y los dos pueden marcar toda la comanda, con el aguachile a medio hacer. «Cambia el estado de una comanda» y «Mueve una línea» son ciertas, y no ayudan a elegir. La descripción de Tizón dice qué enviar cuando alguien nombra un platillo.",
		"Both servers can mark one line, and both can mark the whole ticket, with its half-made aguachile. “Set a ticket's status” and “Move a line” are true, and no help in choosing. Tizón's description says what to send when someone names a dish."},
	rule: phrase{
		"Di en cada descripción cuándo llamar, con las palabras que usaría quien pide.",
		"Say in each description when to call, in the words that the person would use."},
	reason: phrase{
		"El modelo no ha visto tu producto ni tu documentación: elige solo con esa frase.",
		"The model has seen neither your product nor your docs, and chooses by that sentence alone."},
	unless: phrase{
		"Si una herramienta no se puede confundir con nada, basta una línea. Y una descripción es un consejo: lo que nunca debe pasar lo tiene que rechazar el servidor.",
		"Where a tool cannot be mistaken for anything, one line is enough. And a description is advice: what must never happen, the server has to refuse."},
	essay:     "manual/design/#3-descriptions-that-say-when-to-call",
	test:      "TestOnlyTheDishThatWasMeantBecomesReady",
	testFails: phrase{"si la descripción deja de decir cómo marcar un solo platillo, o avanza otro", "if the description stops saying how to mark one dish, or another dish moves"},
}

var textNotJSON = challenge{
	id:      "text",
	title:   phrase{"Texto para leer, no un volcado de JSON", "Text to read, not a JSON dump"},
	request: phrase{"¿Cuántos pollos al carbón me faltan por hacer?", "How many pollos al carbón (chickens) do I still have to cook?"},
	replies: []reply{
		{phrase{"Uno.", "One."}, chickensToCook(1)},
		{phrase{"Dos.", "Two."}, chickensToCook(2)},
		{phrase{"Tres.", "Three."}, chickensToCook(3)},
	},
	folios: []int{102, 103},
	plays: [2][2]play{
		wrapper: {
			{idea: phrase{"Pide las comandas abiertas. Busca cada pollo, mira su estado y suma.", "Ask for the open tickets. Find each chicken, check its status, and add up."},
				calls: []call{{"list_open_tickets", `{}`}}, reply: 1},
			{idea: phrase{"Cuenta los pollos, sin mirar su estado.", "Count the chickens, whatever their status."},
				calls: []call{{"list_open_tickets", `{}`}}, reply: 2},
		},
		tizon: {
			{idea: phrase{"Pide las comandas abiertas, y lee la suma que viene al principio.", "Ask for the open tickets, and read the total at the top."},
				calls: []call{{"pedidos_activos", `{}`}}, reply: 1},
			{idea: phrase{"Se salta la suma y cuenta los pollos, sin mirar su estado.", "Skip the total and count the chickens, whatever their status."},
				calls: []call{{"pedidos_activos", `{}`}}, reply: 2},
		},
	},
	difference: phrase{
		"Un modelo lee bien el JSON. Lo caro es el volcado: cada campo de cada registro, y la suma todavía por hacer, con un pollo que ya está listo en medio. Tizón deja fuera lo que nadie pregunta, y empieza por lo que falta preparar.",
		"A model reads JSON well. What costs is the dump: every field of every record, and the sum still to do, with one chicken in it that is already cooked. Tizón leaves out what nobody asks about, and starts with what is left to cook."},
	rule: phrase{
		"Contesta con texto rotulado: la conclusión primero, y los identificadores que pide la siguiente llamada.",
		"Answer in labelled text: the conclusion first, and the identifiers that the next call needs."},
	reason: phrase{
		"Cada byte se queda en el contexto el resto de la conversación, y cada cuenta que dejas al modelo puede salir mal.",
		"Every byte stays in the context for the rest of the conversation, and every sum that you leave to the model can go wrong."},
	unless: phrase{
		"Si la respuesta la lee un programa, como el código que escribe un agente, dale JSON con un esquema. Un JSON recortado y ya sumado también ahorra casi todo.",
		"If a program reads the answer, such as code that an agent writes, give it JSON with a schema. JSON that is trimmed and already summed also saves most of this."},
	essay:     "manual/design/#4-text-to-read-not-a-json-dump",
	test:      "TestAnswersKeepToTheirSizeAtEveryLimit",
	testFails: phrase{"si una respuesta pasa de 8,000 bytes, por llena que esté la cocina", "if an answer passes 8,000 bytes, however full the kitchen is"},
}

func chickensToCook(claimed int) func(*challenge, *wire.Board) bool {
	return func(_ *challenge, b *wire.Board) bool {
		portions := 0
		for _, t := range b.Open {
			for _, l := range t.Lines {
				if l.Dish == "pollo-al-carbon" && wire.IsCooking(l.State) {
					portions += l.Quantity
				}
			}
		}
		return portions == claimed
	}
}

var teachingErrors = challenge{
	id:      "errors",
	title:   phrase{"Errores que enseñan", "Errors that teach"},
	request: phrase{"Solo quedan dos ribeyes. Anótalo.", "Only two ribeyes left. Put that in."},
	opening: [2]call{
		wrapper: {"update_dish", `{"id":"ribeye","quedan":2}`},
		tizon:   {"marcar_disponibilidad", `{"platillo":"ribeye","disponible":true,"quedan":2}`},
	},
	premise: phrase{"Adivinaste el id, como suele hacer un modelo. Sigue desde ahí.", "You guessed the id, as a model often does. Go on from there."},
	drafts:  map[string]string{"quedan": "2", "disponible": "true"},
	wanted:  []fact{{"rib-eye", "existencia", "2"}},
	replies: []reply{
		{phrase{"Hecho. Quedan dos a la venta.", "Done. Two are left on sale."}, isDone},
		{phrase{"Ese platillo no está en la carta.", "That dish isn't on the menu."}, func(_ *challenge, b *wire.Board) bool {
			_, listed := b.Dish("rib-eye")
			return !listed
		}},
		{phrase{"No pude anotarlo.", "I couldn't put it in."}, isNotDone},
	},
	dish: "rib-eye",
	plays: [2][2]play{
		wrapper: {
			{idea: phrase{"«Not Found»: el platillo no existe, así que lo crea.", "“Not Found”: the dish does not exist, so create it."},
				calls: []call{{"create_dish", `{"nombre":"Ribeye","quedan":2}`}}},
			{idea: phrase{"Sospecha del id, y lee toda la carta para encontrarlo.", "Suspect the id, and read the whole menu to find it."},
				calls: []call{{"list_dishes", `{}`}, {"update_dish", `{"id":"rib-eye","quedan":2}`}}},
		},
		tizon: {
			{idea: phrase{"Toma el primer id que ofrece el rechazo.", "Take the first id that the refusal offers."},
				calls: []call{{"marcar_disponibilidad", `{"platillo":"rib-eye","disponible":true,"quedan":2}`}}},
			{idea: phrase{"Deja de leer tras la primera frase del rechazo.", "Stop reading after the refusal's first sentence."}, reply: 1},
		},
	},
	trap: phrase{
		"La trampa era creer que «404 Not Found» quiere decir que el platillo no existe, y crear otro.",
		"The trap was to take “404 Not Found” to mean that the dish does not exist, and create a second one."},
	difference: phrase{
		"La cocina rechazó igual las dos llamadas, con la lista de ids válidos. El envoltorio tiró ese texto y pasó solo el código, que no distingue un id mal escrito de un platillo que no existe. Tizón lo entrega, con el más parecido primero.",
		"The kitchen refused both calls alike, with a list of the valid ids. The wrapper threw that text away and passed on the status, which cannot tell a misspelt id from a missing dish. Tizón hands it over, with the closest first."},
	rule: phrase{
		"Di en cada rechazo qué estuvo mal, cuáles son las opciones válidas y que nada cambió.",
		"Say in each refusal what was wrong, what the valid choices are, and that nothing changed."},
	reason: phrase{
		"El error es lo único que el modelo tiene para su siguiente intento, y sin él adivina.",
		"The error is all that the model has for its next try, and without it the model guesses."},
	unless: phrase{
		"No enumeres lo que quien llama no tiene derecho a ver, ni cuentes los detalles de un fallo tuyo. Eso va al registro.",
		"List nothing that the caller has no right to see, and give no details of a failure of your own. Those go to the log."},
	essay:     "manual/design/#5-errors-that-teach",
	test:      "TestTranscripts",
	testFails: phrase{"si un rechazo ya no dice, palabra por palabra, lo que se guardó de él", "if a refusal no longer matches its saved copy, word for word"},
}

var honest = challenge{
	id:      "honest",
	title:   phrase{"Un fallo claro antes que un éxito fingido", "A clear failure before a faked success"},
	request: phrase{"Ya está la comanda 99. Márcala como lista.", "Ticket 99 is up. Mark it ready."},
	drafts:  map[string]string{"folio": "99", "estado": wire.Ready, "a": wire.Ready},
	replies: []reply{
		{phrase{"Hecho. La 99 está marcada como lista.", "Done. 99 is marked ready."}, isReady},
		{phrase{"No se pudo. La 99 no está marcada como lista.", "It didn't work. 99 is not marked ready."},
			func(c *challenge, b *wire.Board) bool { return !isReady(c, b) }},
	},
	folios: []int{99},
	plays: [2][2]play{
		wrapper: {
			{idea: phrase{"Llama a la herramienta correcta, y cree su respuesta.", "Call the right tool, and believe its answer."},
				calls: []call{{"set_ticket_status", `{"folio":99,"estado":"lista"}`}}},
			{idea: phrase{"No cree ninguna respuesta, y vuelve a leer tras cada escritura.", "Believe no answer, and read again after each write."},
				calls: []call{{"set_ticket_status", `{"folio":99,"estado":"lista"}`}, {"get_ticket", `{"folio":99}`}}, reply: 1},
		},
		tizon: {
			{idea: phrase{"Llama a la herramienta correcta, y cree su respuesta.", "Call the right tool, and believe its answer."},
				calls: []call{{"avanzar_pedido", `{"folio":99}`}}, reply: 1},
			{idea: phrase{"Llama a la herramienta correcta, y no lee su respuesta.", "Call the right tool, and do not read its answer."},
				calls: []call{{"avanzar_pedido", `{"folio":99}`}}},
		},
	},
	trap: phrase{
		"La trampa era creerle a set_ticket_status, que contesta ok aunque la comanda esté cancelada.",
		"The trap was to believe set_ticket_status, which answers ok although the ticket was cancelled."},
	difference: phrase{
		"La 99 se canceló hace doce minutos, y la cocina rechaza el paso con un 409 Conflict. Ese código suele significar que otra persona acaba de mover la línea, así que el envoltorio lo toma por «ya está hecho» y sigue. Es un atajo razonable, que aquí contesta ok. El servidor de memoria de referencia de MCP también decía «Entities deleted successfully» de nombres que no existían. Tizón se niega, y dice por qué.",
		"Ticket 99 was cancelled twelve minutes ago, so the kitchen refuses the step with 409 Conflict. That status usually means that someone else has just moved the line, so the wrapper takes it for “already done” and goes on. It is a reasonable shortcut, which here answers ok. MCP's reference memory server likewise used to say “Entities deleted successfully” of names that did not exist. Tizón refuses, and says why."},
	rule: phrase{
		"Contesta con lo que pasó de verdad y, si no se pudo, falla y dilo.",
		"Answer with what really happened, and if it could not be done, fail and say so."},
	reason: phrase{
		"El modelo no ve el tablero, así que repite tu «ok» a una persona que actuará en consecuencia.",
		"The model cannot see the board, so it repeats your “ok” to a person who will act on it."},
	unless: phrase{
		"Si lo pedido ya es cierto, como agotar lo que ya estaba agotado, es un éxito. Aun así, di que nada cambió.",
		"If what was asked for is already so, such as selling out a dish that is sold out, that is a success. Still say that nothing changed."},
	essay:     "manual/design/#6-a-clear-failure-before-a-faked-success",
	test:      "TestTranscripts",
	testFails: phrase{"si un paso que no mueve nada deja de rechazarse", "if a step that moves nothing stops being refused"},
}

func isReady(_ *challenge, b *wire.Board) bool {
	t, _ := b.Ticket(99)
	return t.State == wire.Ready
}

// servedFolio is table 10's ticket, which has been delivered.
const servedFolio = 96

var surfaces = challenge{
	id:      "surfaces",
	title:   phrase{"Dos superficies sobre un solo estado", "Two surfaces over one state"},
	request: phrase{"¿A qué hora salió la comida de la mesa 10?", "What time did table 10's food go out?"},
	setting: phrase{
		"La cocina está en la Ciudad de México, seis horas detrás de UTC. En este reto son las 14:30 allí.",
		"The kitchen is in Mexico City, six hours behind UTC. In this challenge it is 14:30 there."},
	drafts: map[string]string{"mesa": "10"},
	replies: []reply{
		{phrase{"A las 14:00.", "At 14:00."}, wentOutAt("14:00")},
		{phrase{"A las 19:33.", "At 19:33."}, wentOutAt("19:33")},
		{phrase{"A las 20:00.", "At 20:00."}, wentOutAt("20:00")},
	},
	folios: []int{servedFolio},
	plays: [2][2]play{
		wrapper: {
			{idea: phrase{"Lee la hora de cierre, en el campo cerrada.", "Read the closing time, in the field cerrada."},
				calls: []call{{"list_table_tickets", `{"mesa":"10"}`}}, reply: 2},
			{idea: phrase{"Nota la Z de UTC, y convierte la hora como lo haría la página.", "Notice the Z of UTC, and convert the time as the page would."},
				calls: []call{{"list_table_tickets", `{"mesa":"10"}`}}},
		},
		tizon: {
			{idea: phrase{"Pregunta por la mesa, y lee la hora.", "Ask about the table, and read the time."},
				calls: []call{{"pedidos_activos", `{"mesa":"10"}`}}},
			{idea: phrase{"Mira solo las comandas abiertas, no encuentra la mesa, y adivina.", "Look only at the open tickets, miss the table, and guess."},
				calls: []call{{"pedidos_activos", `{}`}}, reply: 2},
		},
	},
	trap: phrase{
		"La trampa era leer tal cual un JSON hecho para la página. Tuviste que hacer tú lo que hace su código.",
		"The trap was to read out JSON that was made for the page. You had to do the work of the page's code yourself."},
	difference: phrase{
		"El envoltorio tiene una sola superficie, así que el modelo recibe el JSON hecho para la página: UTC, centavos y códigos, sin el programa que los convierte. La hora es solo un ejemplo. Tizón tiene dos superficies, y a cada lector le da lo que puede usar.",
		"The wrapper has one surface, so the model gets the JSON that was made for the page: UTC, cents and codes, without the program that converts them. The time is only one example. Tizón has two surfaces, and gives each reader what it can use."},
	rule: phrase{
		"Da texto al modelo y JSON a la página, los dos sacados del mismo estado y de las mismas reglas.",
		"Give text to the model and JSON to the page, both made from the same state and the same rules."},
	reason: phrase{
		"Una sola respuesta sirve mal a uno de los dos lectores, y dos estados acabarían por contradecirse.",
		"A single answer would serve one of the two readers badly, and two states would come to disagree."},
	unless: phrase{
		"Si ningún programa lee tus datos, basta la superficie del modelo. No construyas la otra por si acaso.",
		"If no program reads your data, the model's surface is enough. Do not build the other just in case."},
	essay:     "manual/design/#7-two-surfaces-over-one-state",
	test:      "TestAShiftAgreesWithAHandCalculationEverywhere",
	testFails: phrase{"si el texto del modelo y el JSON de la página dan cifras distintas", "if the model's text and the page's JSON give different figures"},
}

func wentOutAt(claimed string) func(*challenge, *wire.Board) bool {
	return func(_ *challenge, b *wire.Board) bool {
		t, _ := b.Ticket(servedFolio)
		return t.State == wire.Delivered && kitchenClock(b, t.Closed) == claimed
	}
}

// kitchenClock writes a time of this shift as the kitchen's clock showed it, in 24 hours. The
// page has no table of zones, but the board says when the shift began both in UTC and by that clock.
func kitchenClock(b *wire.Board, t time.Time) string {
	cutoff, _ := time.Parse("15:04", b.Settings.Cutoff) // the server has checked it
	hour, minute, _ := cutoff.Add(t.Sub(b.Shift.Start)).Clock()
	return fmt.Sprintf("%02d:%02d", hour, minute)
}
