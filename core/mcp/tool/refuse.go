package tool

import (
	"errors"
	"fmt"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// Refuse returns an error whose text the caller reads, followed by "Nothing changed." So
// return it before changing anything. Write whole sentences: what is wrong, and what would work.
func Refuse(format string, args ...any) error {
	return &teach.Refusal{Code: teach.CodeInvalid, Detail: lang.Same(fmt.Sprintf(format, args...))}
}

// Unknown refuses a name that does not exist. It lists up to 20 valid ones, the most alike first:
//
//	There is no book "dun". Valid choices: dune, emma.
func Unknown(noun, given string, choices []string) error {
	if len(choices) == 0 {
		return Refuse("There is no %s %s, nor any other.", noun, prose.Echo(given))
	}
	return Refuse("There is no %s %s. Valid choices: %s.", noun, prose.Echo(given), prose.Some(prose.Closest(given, choices), len(choices)).EN)
}

// ErrPanic is the error of a call that panicked.
var ErrPanic = errors.New("panic")

// explain returns what a caller is told about an error. A failure may have come halfway
// through a change, so only a refusal says that nothing changed.
func (h handler) explain(err error) string {
	if h.Explain != nil {
		return h.bound(h.Explain(err), "")
	}
	if refusal, ok := errors.AsType[*teach.Refusal](err); ok {
		return h.bound(refusal.Detail.In(h.Language), h.Language.T(" Nada cambió.", " Nothing changed."))
	}
	return h.Language.T(
		"El servidor tuvo un fallo interno. Consulta el estado antes de reintentar y avisa a quien lo administra.",
		"The server had an internal failure. Check the current state before you retry, and tell whoever runs it.")
}
