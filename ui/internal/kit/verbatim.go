package kit

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// Verbatim is an attribute that keeps a browser's translator out of an element. It is
// for what people typed, which others must read as it was written, and for frames and code.
func Verbatim() g.Node { return g.Attr("translate", "no") }

// Typed is a [Verbatim] run of text, for the middle of a sentence.
func Typed(words string) g.Node { return h.Span(Verbatim(), g.Text(words)) }
