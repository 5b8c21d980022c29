package kitchen

// A request that adds or removes portions may carry an idempotency key. Sent
// again, it changes nothing, and is answered with the ticket as it then stands.

import (
	"context"
	"encoding/json"
	"hash/crc32"
	"slices"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// A keyedRequest is what a ticket remembers of a request with a key. Later edits
// leave it alone, so a repeat is compared with what was first asked.
type keyedRequest struct {
	Key       string `json:"key"`
	Digest    uint32 `json:"digest"`               // of what was asked, but for the dishes
	FirstLine int    `json:"first_line,omitempty"` // of those that it added
}

// newRequest returns the zero request when there is no key.
func newRequest(key string, asked ...any) keyedRequest {
	if key == "" {
		return keyedRequest{}
	}
	encoded, _ := json.Marshal(asked) // texts and numbers always encode
	return keyedRequest{Key: key, Digest: crc32.ChecksumIEEE(encoded)}
}

// orderRequest leaves the dishes out of the digest, because a repeat may spell
// them another way. The table is empty for lines that are added later.
func orderRequest(key, table string, items []Item) keyedRequest {
	asked := []any{table}
	for _, item := range items {
		asked = append(asked, item.Quantity, item.Note, item.Allergy, item.Held)
	}
	return newRequest(key, asked...)
}

func checkKey(key string) error {
	if key != tidy(key) {
		return teach.Refuse(teach.CodeInvalid, "La clave de idempotencia debe ser texto UTF-8, sin espacios en los extremos.",
			"The idempotency key must be UTF-8 text, with no spaces at either end.")
	}
	return checkLength(lang.T("La clave de idempotencia", "The idempotency key"), key, wire.MaxKeyLength)
}

// changeOnce is changeTicket for a request that may have a key. Items are the
// lines that it asks for, if any.
func (k *Kitchen) changeOnce(ctx context.Context, folio int, request keyedRequest, items []Item, decide ticketDecision) (Outcome, error) {
	if err := checkKey(request.Key); err != nil {
		return Outcome{}, err
	}
	return k.changeTicket(ctx, folio, func(s *state, t *Ticket, out *Outcome) (event, error) {
		usedOn, used := s.requests[request.Key]
		switch {
		case !used:
			return decide(s, t, out)
		case usedOn != folio:
			return nil, keyReused(usedOn)
		}
		out.Repeated = true
		return nil, s.checkRepeat(t, request, items)
	})
}

// checkRepeat refuses a request that differs from the one that used its key on t.
func (s *state) checkRepeat(t *Ticket, repeat keyedRequest, items []Item) error {
	first := t.Requests[slices.IndexFunc(t.Requests, func(r keyedRequest) bool { return r.Key == repeat.Key })]
	if first.Digest != repeat.Digest {
		return keyReused(t.Folio)
	}
	for l := range t.everyLine {
		if i := l.Number - first.FirstLine; i >= 0 && i < len(items) && !s.means(items[i].Dish, l) {
			return keyReused(t.Folio)
		}
	}
	return nil
}

// means reports whether a dish, as a caller wrote it, is the dish of a line.
func (s *state) means(dish string, l Line) bool {
	id := prose.Slug(dish)
	if id == l.Dish {
		return true
	}
	if _, isID := s.dishAt[id]; !isID {
		return id == prose.Slug(l.Name)
	}
	// A renamed dish keeps its id, which may by now be another dish's name.
	d, err := s.dish(dish)
	return err == nil && d.ID == l.Dish
}

func keyReused(folio int) error {
	return teach.Refuse(CodeKeyReused, "Esa clave de idempotencia ya se usó en la comanda #%d, con otro contenido. Usa una clave nueva para cada envío.",
		"That idempotency key was already used on ticket #%d, with other content. Use a new key for each request.", folio)
}
