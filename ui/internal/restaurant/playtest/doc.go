// Package playtest tests Tizón's playground as a whole, without a browser. Its tests read
// the rendered page and press its buttons, and the real handler answers.
package playtest
