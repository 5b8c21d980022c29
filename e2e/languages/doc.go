// Package languages reads the server's source, and fails on a sentence that has only one language.
//
// A sentence for a caller is written as the two arguments named es and en of a function such as
// lang.T or teach.Refuse. Any function with parameters of those names counts.
package languages
