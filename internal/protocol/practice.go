package protocol

// The practice kitchen is a second one in the tab's server, behind a token, on which
// the playground teaches OAuth.
const (
	// PracticeURL is the address that it gives as its own. No request ever goes there.
	PracticeURL = "https://practica.example"
	// PracticePath is where it is among the routes of the tab's server. A POST to that
	// path itself starts it afresh.
	PracticePath = "tab/practica"
	// PracticeToken is its owner's token, which is public.
	PracticeToken = "token-publico-de-la-cocina-de-practica" //nolint:gosec // it guards nothing
)
