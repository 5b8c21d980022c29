// Package protocol tests MCP as clients speak it, against the real artefacts.
//
// Conversations are written once, in testdata/transcripts, and every host must
// give the same bytes. The folder en holds the same conversations in English.
// After an intended change, rewrite the replies in both languages with
//
//	go test ./e2e/protocol -run 'TestTranscripts$|TestToolReference' -update
package protocol
