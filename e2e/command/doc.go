// Package command tests the tizon command line, and the repository's import
// rules, from outside.
package command
