package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/core/mcp/tool"
)

// A shelf is the server's whole state, and it is only in memory. It is lost when the process ends,
// when the tab is reloaded, and whenever Cloudflare replaces the Worker's isolate.
type shelf struct {
	mu      sync.Mutex        // over HTTP, calls run at the same time
	holders map[string]string // by item: who has it, or "" while it is free
}

func newShelf() *shelf {
	return &shelf{holders: map[string]string{"camera": "Marketing", "ladder": "", "laptop": "", "projector": ""}}
}

func (s *shelf) items() []string { return slices.Sorted(maps.Keys(s.holders)) }

func (s *shelf) list(_ context.Context, call *tool.Call) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var lines []string
	for _, item := range s.items() {
		if holder := s.holders[item]; holder == "" {
			lines = append(lines, item+": free")
		} else if !call.Bool("only_free") {
			// What people typed is quoted, so that a model does not take it for the server's words.
			lines = append(lines, fmt.Sprintf("%s: lent to %q", item, holder))
		}
	}
	if len(lines) == 0 {
		return "Every item is lent. Call list_items without only_free to see who has them.", nil
	}
	return strings.Join(lines, "\n"), nil
}

func (s *shelf) lend(_ context.Context, call *tool.Call) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	item, person := call.Text("item"), call.Text("person")
	// A refusal comes before any change. It says what is wrong, and what would work.
	switch holder, exists := s.holders[item]; {
	case !exists:
		return "", tool.Unknown("item", item, s.items())
	case utf8.RuneCountInString(person) > 60:
		return "", tool.Refuse("person is over 60 characters long. Send only a name.")
	case holder == person:
		return fmt.Sprintf("%s was already lent to %q.", item, person), nil
	case holder != "":
		return "", tool.Refuse("%s is lent to %q. If it is back, call return_item first.", item, holder)
	}
	s.holders[item] = person
	return fmt.Sprintf("%s is now lent to %q.", item, person), nil
}

func (s *shelf) takeBack(_ context.Context, call *tool.Call) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	item := call.Text("item")
	holder, exists := s.holders[item]
	if !exists {
		return "", tool.Unknown("item", item, s.items())
	}
	if holder == "" {
		return item + " was already free.", nil
	}
	s.holders[item] = ""
	return fmt.Sprintf("%s is back from %q, and is free.", item, holder), nil
}
