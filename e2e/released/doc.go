// Package released holds today's build to the results that commit 7198596
// gave: its requests keep their results, and its stores open to the same board.
//
// Each testdata/*.txt is a script, one step to a line:
//
//	METHOD PATH [Header: value]... BODY   an HTTP request
//	call TOOL ARGUMENTS                   a tool call, made in each era and on each transport
//	tizon [NAME=value]... ARGS [< FILE]   a command, run to its end
//	start [NAME=value]... ARGS            a server, for the steps that follow
//
// A body of @FILE is that file, and one of *N is N bytes. $ETAG is the last
// board's ETag, and $META is the _meta of a 2026-07-28 request.
//
// A step may end in " ~ " and the facts that its text must state, with " | "
// between them. "A < B" is A before B, and "!A" is the absence of A.
//
// The line after a step starts with "= " and is the released binary's result.
// The one after that, if it starts with "+ ", is what the step changed on the
// board. A step without such a line must change nothing.
package released
