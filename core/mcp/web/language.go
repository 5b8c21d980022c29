package web

import (
	"net/http"
	"strings"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// InLanguage returns the request with its language in its context: the one that ?idioma=
// names, or else the one given. A Router does this by itself, and refuses a bad value.
// Use it for a request that is answered before it reaches one.
func InLanguage(r *http.Request, otherwise lang.Language) *http.Request {
	language, _ := languageOf(r, otherwise)
	return r.WithContext(lang.With(r.Context(), language))
}

// Language returns the language in which a request is to be answered.
func Language(r *http.Request) lang.Language { return lang.Of(r.Context(), lang.English) }

// languageOf ignores Accept-Language, which many HTTP libraries send unasked. A program
// must get the same bytes whichever library it uses.
func languageOf(r *http.Request, otherwise lang.Language) (lang.Language, *Problem) {
	if r.URL.RawQuery == "" {
		return otherwise, nil
	}
	tags := r.URL.Query()[protocol.LanguageParameter]
	if len(tags) == 0 {
		return otherwise, nil
	}
	for _, tag := range tags {
		if _, ok := lang.Parse(tag); !ok {
			return otherwise, Errorf(http.StatusBadRequest, teach.CodeInvalid,
				"No existe el idioma %s. Usa ?idioma=es (español) o ?idioma=en (English).",
				"There is no language %s. Use ?idioma=en (English) or ?idioma=es (español).", prose.Echo(tag))
		}
	}
	language, _ := lang.Parse(tags[len(tags)-1]) // a page may add its own to an address that has one
	return language, nil
}

// BrowserLanguage returns the first language in Accept-Language that the server speaks.
// It is only for pages that people read.
func BrowserLanguage(r *http.Request) (lang.Language, bool) {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Language"), ",") {
		tag, isWanted := readOffer(offer)
		if language, ok := lang.Parse(tag); ok && isWanted {
			return language, true
		}
	}
	return lang.English, false
}
