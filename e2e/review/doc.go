// Package review tests tizon review, the page's review and WebMCP against the real
// artefacts, and the estimate of tokens against a real tokenizer.
package review
