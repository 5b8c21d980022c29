// Package stored opens what the release at commit c675f0b stored. The files in
// testdata were recorded with that build. They stand for users' data, so they are
// never rewritten.
//
// Every store holds the same kitchen, two shifts long, with a checkpoint and
// records after it:
//
//	#1       delivered, and a dish remade in the next shift
//	#2, #13  cancelled after their drinks were delivered
//	#3, #6   delivered, the second one in the next shift
//	#4, #15  a line that is held, and one that was fired
//	#5       a portion voided with a key that was later revoked, and the rest cancelled
//	#7, #9   a line that went from recibida to lista in one step
//	#8, #14  recalled whole, from mixed states and from entregada
//	#10, #11 voided after the dish's count was set again
//	#12      every line in another state; its notes, allergy and table changed
//	#16      ordered with an idempotency key
//
// Its menu was imported twice and edited in between, and its currency changed.
// board.json and tickets.jsonl are what the release answered for it. Each store's
// keys file has the secrets that it issued, and its list of keys.
//
// link.txt and log.jsonl are one session of the playground, which ended as
// link-end.json says. browser.json is a browser's localStorage, with its two
// loopback origins renamed to kitchen.example and demo.example.
package stored
