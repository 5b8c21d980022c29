package stdio

// Every subscription shares stdout with the replies. What a call changed is
// announced right after its reply; what anyone else changed, between replies.
// The conversation's busy channel is a lock, and guards the streams.

import (
	"context"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/rpc"
)

// updateStreams acts on a reply that has been written.
func (c *conversation) updateStreams(ctx context.Context, reply rpc.Reply) error {
	switch {
	case reply.Stream != nil && reply.Stream.IsEmpty():
		return c.write(reply.Stream.End())
	case reply.Stream != nil:
		c.streams = append(c.streams, reply.Stream)
	case reply.Cancelled != nil:
		c.dropStreams(func(s *rpc.Stream) bool { return s.HasID(reply.Cancelled) })
	}
	if len(c.streams) > 0 && c.stopFollowing == nil {
		following, stop := context.WithCancel(ctx)
		c.stopFollowing = stop
		go c.holder.Follow(following, time.Hour, func() error {
			c.busy <- struct{}{}
			defer func() { <-c.busy }()
			return c.announce(ctx)
		})
	}
	// If the store fails, the follower tries again. If stdout does, so will the next reply.
	_ = c.announce(ctx)
	return nil
}

// announce writes the notifications that are due.
func (c *conversation) announce(ctx context.Context) error {
	for _, stream := range c.streams {
		due, err := stream.Due(ctx)
		if err != nil {
			return err
		}
		for _, notification := range due {
			if err := c.write(notification); err != nil {
				return err
			}
		}
	}
	return nil
}

// dropStreams forgets some streams. With none left, the store is not polled.
func (c *conversation) dropStreams(chosen func(*rpc.Stream) bool) {
	before := len(c.streams)
	c.streams = slices.DeleteFunc(c.streams, chosen)
	for range before - len(c.streams) {
		c.holder.Release()
	}
	if len(c.streams) == 0 && c.stopFollowing != nil {
		c.stopFollowing()
		c.stopFollowing = nil
	}
}

// endStreams answers every open subscription, which tells the client that the
// end is meant.
func (c *conversation) endStreams() {
	for _, stream := range c.streams {
		_ = c.write(stream.End()) // a client that left needs no answer
	}
	c.dropStreams(func(*rpc.Stream) bool { return true })
}
