// Package teach holds the error that a caller can learn from. A refusal says what was
// wrong and what would work, and promises that nothing changed. Any other error is the
// server's own failure: its details go to the log, and never to the caller.
package teach

import (
	"errors"

	"github.com/tizon-mcp/tizon/internal/lang"
)

// A Code names a kind of refusal. Codes are stable: programs switch on them.
type Code string

// The kinds of refusal that any server has.
const (
	CodeInvalid Code = "dato_invalido"
	CodeLimit   Code = "limite_excedido"
)

// A Refusal is the caller's mistake, or a rule's answer. Nothing has changed.
type Refusal struct {
	Code Code

	// Detail is one line for the caller: what is wrong, and the valid choices where there are any.
	Detail lang.Text
}

// Error returns the detail in Spanish. Whoever answers a caller uses Detail.
func (r *Refusal) Error() string { return r.Detail.ES }

// Refuse returns a refusal whose detail is a format in each language, as in lang.F.
func Refuse(code Code, es, en string, args ...any) error {
	return &Refusal{Code: code, Detail: lang.F(es, en, args...)}
}

// CodeOf returns the code of a refusal, and "" for any other error.
func CodeOf(err error) Code {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Code
	}
	return ""
}
