package lessons

import "github.com/tizon-mcp/tizon/ui/internal/course"

var oauthWords = course.Words{
	Title:    phrase{"Pedir permiso con OAuth", "Asking for access with OAuth"},
	Question: phrase{"¿Cómo entra un asistente que solo sabe la dirección?", "How does an assistant get in, knowing only the address?"},
	Lead: phrase{
		"Cada respuesta le dice el paso siguiente. Probamos con una cocina de práctica, que pide token y vive en esta pestaña: nada sale a la red, y sus credenciales pueden verse.",
		"Each answer tells it the next step. We try a practice kitchen, which wants a token and lives in this tab: nothing goes to the network, and its credentials can be shown."},
	Captions: map[string]phrase{
		"stranger": {
			"Sin token, 401. La cabecera WWW-Authenticate dice dónde informarse, y qué alcances pedir: los dos, porque muchos clientes no vuelven a pedir más.",
			"With no token, 401. The WWW-Authenticate header says where to learn more, and which scopes to ask for: both, since many clients never ask for more."},
		"resource": {
			"Ahí, los metadatos del recurso nombran a su servidor de autorización: aquí, la misma cocina.",
			"There, the resource's metadata names its authorization server: here, the kitchen itself."},
		"server": {
			"Los de ese servidor dicen dónde registrarse, pedir permiso y obtener tokens.",
			"That server's metadata says where to register, ask for consent and get tokens."},
		"register": {
			"El cliente se registra y recibe un client_id. La especificación prefiere que el id sea la URL de un documento del cliente, pero leerlo requiere red.",
			"The client registers, and gets a client_id. The specification prefers an id that is the URL of the client's own document, but reading one takes a network."},
		"consent": {
			"Manda al dueño a la página de permiso, con el hash de un verificador que se guarda: eso es PKCE. La página dice:",
			"It sends the owner to the consent page, with the hash of a verifier that it keeps: that is PKCE. The page says:"},
		"allow": {
			"Con guion: la lección hace de dueño, lo reduce a Solo leer, escribe su token y pulsa Permitir. La redirección lleva un código al cliente, que comprueba state e iss.",
			"Scripted: the lesson plays the owner, narrows it to Only read, types their token and presses Allow. The redirect takes a code to the client, which checks state and iss."},
		"token": {
			"El código y el verificador se cambian por un token de 15 minutos, que solo lee, y otro para renovarlo.",
			"The code and the verifier are traded for a read-only token that lasts 15 minutes, and another to refresh it."},
		"read": {
			"Con el token en Authorization, pedidos_activos responde.",
			"With the token in Authorization, pedidos_activos answers."},
		"refused": {
			"Un cocinero dice que esa comanda está lista, pero avanzar_pedido se rechaza: 403, insufficient_scope. La cabecera nombra los alcances que hacen falta.",
			"A cook says that this ticket is ready, but avanzar_pedido is refused: 403, insufficient_scope. The header names the scopes that it takes."},
		"consent again": {
			"El cliente vuelve a pedir esos alcances. Eso es un step-up.",
			"The client asks for those scopes again. That is a step-up."},
		"allow again": {"Con guion: esta vez el dueño permite los dos.", "Scripted: this time the owner allows both."},
		"token again": {"El token nuevo incluye cocina:operar, y su permiso reemplaza al anterior.", "The new token includes cocina:operar, and its grant replaces the earlier one."},
		"written":     {"La misma llamada avanza ahora la comanda.", "The same call now bumps the ticket."},
		"refresh": {
			"Renovar no requiere al dueño. El token de renovación se gasta, y llega otro.",
			"Refreshing needs no owner. The refresh token is used up, and another comes."},
		"revoke": {
			"Con guion: el dueño revoca ese permiso, como haría en Ajustes.",
			"Scripted: the owner revokes that grant, as they would in Settings."},
		"revoked": {
			"El token no ha vencido, pero ya no abre: 401, invalid_token.",
			"The token has not expired, but no longer works: 401, invalid_token."},
	},
	Moral: phrase{
		"El asistente nunca recibe el token del dueño. Recibe uno propio: para una sola cocina, con lo que se le permitió, y revocable.",
		"The assistant never gets the owner's token. It gets its own: for one kitchen, for what it was allowed, and revocable."},
	Spec:      course.Link{Title: "Authorization", URL: spec + "basic/authorization"},
	OnlyInTab: true,
}
