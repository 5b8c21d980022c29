//go:build e2e

package main

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// settleTime lets every board ask again. It is no multiple of the server's
// polling period, so changes fall at different points of that.
const settleTime = 330 * time.Millisecond

func TestBoards(t *testing.T) {
	heading("A change reaches the last of 500 boards", "Median", "Slowest")
	for _, e := range append([]engine{{name: "Memory"}}, engines(t)...) {
		t.Run(e.name, func(t *testing.T) {
			args := []string{"--demo"}
			if e.create != nil {
				args = append(args, "--db", e.create(t))
			}
			_, kitchen := serve(t, args...)
			cook := kitchen
			if e.create != nil {
				_, cook = serve(t, args...) // Through a second process is the slow way.
			}
			seen := make(chan error, size(500))
			for range cap(seen) {
				go follow(kitchen, seen)
			}
			awaitAll(t, seen)

			var delays series
			for _, change := range slices.Repeat(toggle(availableDishes(cook)[0]), *rounds) {
				time.Sleep(settleTime)
				sent := time.Now()
				change.ask(cook)
				awaitAll(t, seen)
				delays.add(millisSince(sent))
			}
			row(e.name, delays.in("ms"), figure(slices.Max(delays))+" ms")
		})
	}
}

// follow keeps a request for the board waiting. It sends nil for each new version
// that it gets, and at last the error that ends it.
func follow(kitchen rig.Client, seen chan<- error) {
	kitchen = kitchen.With("Prefer", "wait=25")
	var version string
	for {
		reply, err := kitchen.Try("GET", "/api/tablero", "")
		if err != nil || reply.Status >= http.StatusBadRequest {
			seen <- errors.Join(err, fmt.Errorf("a board failed, with status %d", reply.Status))
			return
		}
		kitchen = kitchen.With("If-None-Match", reply.Header.Get("ETag"))
		// The version is the board's first member. The clock alone changes others.
		if latest, _, _ := strings.Cut(reply.Body, ","); reply.Status == http.StatusOK && latest != version {
			version = latest
			seen <- nil
		}
	}
}

func awaitAll(t *testing.T, seen <-chan error) {
	giveUp := time.After(rig.Patience)
	for n := range cap(seen) {
		select {
		case err := <-seen:
			testkit.NoError(t, err)
		case <-giveUp:
			t.Fatalf("only %d boards saw the change", n)
		}
	}
}
