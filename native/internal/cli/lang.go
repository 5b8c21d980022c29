package cli

import (
	"errors"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
)

// langFlag chooses the language of what the server says to its callers, of menu reports, and
// of what the kitchen refuses, such as an unknown --tz. Help and other errors are always in English.
type langFlag struct {
	Lang string `enum:"es,en" default:"es" help:"The language of the server's sentences and of menu reports: ${enum}."`
}

func (f langFlag) language() lang.Language {
	if f.Lang == "en" {
		return lang.English
	}
	return lang.Spanish
}

// inLanguage returns a refusal as an error whose text is in l, and any other error as it is.
func inLanguage(err error, l lang.Language) error {
	if refusal, ok := errors.AsType[*teach.Refusal](err); ok {
		return errors.New(refusal.Detail.In(l))
	}
	return err
}
