// Package testkit holds the helpers that tests in several packages share. It
// imports only the standard library, so tests compiled to WebAssembly can use it.
package testkit

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

// Patience is how long anything may take before a test gives up. It allows for
// a slow and busy machine; a passing test never waits it out.
const Patience = 2 * time.Minute

// Must returns the value of a call that sets a test up, and panics if it failed.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// NoError ends the test if err is not nil.
func NoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// WantError ends the test unless err is an error that holds each of the phrases.
func WantError(t testing.TB, err error, phrases ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want one that says %q", phrases)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Fatalf("got error %v, want one that says %q", err, phrase)
		}
	}
}

// Says fails the test unless text holds each of the phrases.
func Says(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("missing %q in:\n%.2000s", phrase, text)
		}
	}
}

// Eventually calls try until it succeeds. After Patience, it ends the test with the last error.
func Eventually(t testing.TB, try func() error) {
	t.Helper()
	deadline := time.Now().Add(Patience)
	for {
		err := try()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("gave up after %s: %v", Patience, err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// WaitUntil is Eventually for a condition, which what describes.
func WaitUntil(t testing.TB, what string, holds func() bool) {
	t.Helper()
	Eventually(t, func() error {
		if holds() {
			return nil
		}
		return fmt.Errorf("still waiting until %s", what)
	})
}

// ReadFile returns a file's text, or ends the test.
func ReadFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	NoError(t, err)
	return string(data)
}

// Decode returns the value of a JSON text, or ends the test.
func Decode[T any](t testing.TB, text string) T {
	t.Helper()
	var value T
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %.400s", err, text)
	}
	return value
}

// ToolCall returns a tools/call request as clients before 2026-07-28 write it.
// The arguments are JSON.
func ToolCall(name, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, name, arguments)
}

// ModernMeta is the member of params that makes a request one of 2026-07-28.
const ModernMeta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",` +
	`"io.modelcontextprotocol/clientCapabilities":{},"io.modelcontextprotocol/clientInfo":{"name":"test","version":"1"}}`

// ModernToolCall is ToolCall for 2026-07-28.
func ModernToolCall(name, arguments string) string {
	return ToolCall(name, arguments+","+ModernMeta)
}

// Listen returns a subscriptions/listen request for some resources, with the id "oigo".
func Listen(uris ...string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":"oigo","method":"subscriptions/listen","params":{%s,"notifications":{"resourceSubscriptions":%s}}}`,
		ModernMeta, Must(json.Marshal(uris)))
}

// Padded adds spaces to a text until it has that many bytes.
func Padded(text string, size int) string { return text + strings.Repeat(" ", size-len(text)) }
