// Package protocol tests MCP as clients speak it, against the real artefacts.
//
// Conversations are written once, in testdata/transcripts, and every host must
// give the same bytes. After an intended change, rewrite their replies with
//
//	go test ./e2e/protocol -run 'TestTranscripts$|TestToolReference' -update
package protocol
