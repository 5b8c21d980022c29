package api

import (
	"encoding/json"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/present"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// A boardCache lets a change be encoded once in each form, however many screens it
// wakes. A board is good for the rest of its second, since it tells the time.
//
// It names the menu and each closed ticket by a digest of its content, which therefore
// means the same on every replica, and after a restart or a rollback.
type boardCache struct {
	options *Options
	gzip    func([]byte) []byte // the host's, or nil

	mu            sync.Mutex
	view          *kitchen.View
	etag          string
	menuDigest    string
	recentDigests []string
	bodies        map[boardForm][]byte
}

// A boardForm is one way to send a board.
type boardForm struct {
	withoutMenu bool
	newRecent   int // how many closed tickets are sent, from the newest
	gzipped     bool
}

// get returns a view's board without what the known digests name, and the digests of
// the whole board.
func (c *boardCache) get(v *kitchen.View, known string, gzipped bool) (body []byte, digests string, err error) {
	tag := etag(v)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.etag != tag || c.view.Now.Unix() != v.Now.Unix() {
		if err := c.reset(v, tag); err != nil {
			return nil, "", err
		}
	}
	has := strings.Fields(known)
	form := boardForm{withoutMenu: slices.Contains(has, c.menuDigest), gzipped: gzipped}
	for i, digest := range c.recentDigests {
		if !slices.Contains(has, digest) {
			form.newRecent = i + 1
		}
	}
	if c.bodies[form] == nil {
		c.bodies[form], err = c.encode(form)
		if err != nil {
			return nil, "", err
		}
	}
	return c.bodies[form], strings.Join(append([]string{c.menuDigest}, c.recentDigests...), " "), nil
}

func (c *boardCache) reset(v *kitchen.View, tag string) (err error) {
	menu, recent := c.menuDigest, make([]string, len(v.Recent))
	if c.view == nil || !shareMenu(c.view, v) {
		menu, err = menuDigest(v)
		if err != nil {
			return err
		}
	}
	for i, t := range v.Recent {
		recent[i], err = digestOf(present.Ticket(t, v.Now))
		if err != nil {
			return err
		}
	}
	c.view, c.etag, c.menuDigest, c.recentDigests, c.bodies = v, tag, menu, recent, map[boardForm][]byte{}
	return nil
}

func (c *boardCache) encode(form boardForm) ([]byte, error) {
	board := present.Board(c.view)
	board.Demo, board.Temporary, board.Frozen = c.options.Demo, c.options.Temporary, c.options.Frozen
	board.LeaveOutRecent(form.newRecent)
	if form.withoutMenu {
		board.LeaveOutMenu()
	}
	body, err := json.Marshal(board)
	if err != nil {
		return nil, err
	}
	body = append(body, '\n')
	if form.gzipped {
		return c.gzip(body), nil
	}
	return body, nil
}

// shareMenu compares no dishes: a view's never change, and views share them for as
// long as the menu stays as it is.
func shareMenu(a, b *kitchen.View) bool {
	return len(a.Dishes) > 0 && len(a.Dishes) == len(b.Dishes) && &a.Dishes[0] == &b.Dishes[0] && slices.Equal(a.Categories, b.Categories)
}

// menuDigest ignores the stock, which orders change.
func menuDigest(v *kitchen.View) (string, error) {
	dishes := present.Each(v.Dishes, func(d kitchen.Dish) wire.Dish {
		d.Available, d.Counted = true, false
		return present.Dish(d)
	})
	return digestOf([]any{dishes, present.Each(v.Categories, present.Category)})
}

func digestOf(value any) (string, error) {
	hash := fnv.New64a()
	if err := json.NewEncoder(hash).Encode(value); err != nil {
		return "", err
	}
	return strconv.FormatUint(hash.Sum64(), 36), nil
}
