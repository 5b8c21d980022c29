// Package protocol is what a server and the page agree on, whatever the server is about:
// its errors, its roles and keys, its traffic feed, and their limits. Package wire holds
// what they agree on about a kitchen.
//
// Programs are written against these JSON names: add to them, and rename nothing.
package protocol

// A Problem is an error as RFC 9457 writes it. Code is stable, and Detail
// says what to do.
type Problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Code   string `json:"code"`
	Detail string `json:"detail"`

	Role Role `json:"rol,omitempty"` // the one that was needed

	// Body is for the page: the JSON that it received, with any members beyond these.
	Body []byte `json:"-"`
}

func (p *Problem) Error() string { return p.Detail }
