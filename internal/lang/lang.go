// Package lang holds sentences in Spanish and in English. Both are always written in
// one call, side by side, so that neither can be missing.
package lang

import (
	"context"
	"fmt"
	"strings"
)

// A Language is Spanish or English. The zero value is English.
type Language int

// The languages.
const (
	English Language = iota
	Spanish
)

// Parse reads a tag such as "es" or "en-US".
func Parse(tag string) (l Language, ok bool) {
	base, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(tag)), "-")
	if base == "es" {
		return Spanish, true
	}
	return English, base == "en"
}

// String returns the language's tag.
func (l Language) String() string { return l.T("es", "en") }

// T returns the one of two texts that is in this language.
func (l Language) T(es, en string) string {
	if l == Spanish {
		return es
	}
	return en
}

// F is T for two formats that take the same arguments. An argument that is a Text
// is written in this language too.
func (l Language) F(es, en string, args ...any) string {
	chosen := make([]any, len(args))
	for i, arg := range args {
		if text, ok := arg.(Text); ok {
			arg = text.In(l)
		}
		chosen[i] = arg
	}
	return fmt.Sprintf(l.T(es, en), chosen...)
}

// A Text is a sentence whose reader is not known yet, such as a rule's refusal.
type Text struct{ ES, EN string }

// T returns a text in both languages.
func T(es, en string) Text { return Text{es, en} }

// F is T for two formats, as in Language.F.
func F(es, en string, args ...any) Text {
	return Text{Spanish.F(es, en, args...), English.F(es, en, args...)}
}

// Same returns a text that is not translated, such as a name.
func Same(text string) Text { return Text{text, text} }

// In returns the text in one language.
func (t Text) In(l Language) string { return l.T(t.ES, t.EN) }

// Join puts a separator between texts.
func Join(texts []Text, separator string) Text {
	es, en := make([]string, len(texts)), make([]string, len(texts))
	for i, t := range texts {
		es[i], en[i] = t.ES, t.EN
	}
	return Text{strings.Join(es, separator), strings.Join(en, separator)}
}

// Then returns t followed by more.
func (t Text) Then(more Text) Text { return Text{t.ES + more.ES, t.EN + more.EN} }

type contextKey struct{}

// With returns a context for a request that is to be answered in l.
func With(ctx context.Context, l Language) context.Context {
	return context.WithValue(ctx, contextKey{}, l)
}

// Of returns the language that With gave a context, or else the one given.
func Of(ctx context.Context, otherwise Language) Language {
	if l, ok := ctx.Value(contextKey{}).(Language); ok {
		return l
	}
	return otherwise
}
