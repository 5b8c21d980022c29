// Package stdio carries MCP over a pair of streams, one message to a line.
//
// It stands in for mcp-go's stdio server, which answers pipelined calls out of
// order, drops them under load and reads lines of any length. Here a line is
// read only once the one before it is answered, which gives order and
// back-pressure with no queue.
package stdio

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/native/hold"
)

// stopGrace is how long a stop waits for a reply that a client is not reading.
const stopGrace = 5 * time.Second

// Serve answers every line of in, in order, and returns nil when in ends. When
// ctx ends it finishes the message at hand and returns nil too. Either way it
// ends the open subscriptions, which wait for changes in holder.
func Serve(ctx context.Context, in io.Reader, out io.Writer, endpoint rpc.Endpoint, holder *hold.Holder) (err error) {
	endpoint.Subscriptions = holder.Subscriptions
	c := &conversation{in: bufio.NewReaderSize(in, 32<<10), out: out, server: rpc.Conversation{Endpoint: endpoint}, holder: holder, busy: make(chan struct{}, 1)}
	ended := make(chan error, 1)
	go func() { ended <- c.run(context.WithoutCancel(ctx)) }()
	select {
	case err = <-ended:
	case <-ctx.Done():
	}

	stopped := make(chan struct{})
	go func() {
		c.busy <- struct{}{} // never released, so nothing is written after this
		c.endStreams()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(stopGrace):
	}
	return err
}

type conversation struct {
	in     *bufio.Reader
	out    io.Writer
	server rpc.Conversation
	holder *hold.Holder
	busy   chan struct{} // full while a message is being answered, or a change announced
	line   []byte

	streams       []*rpc.Stream
	stopFollowing context.CancelFunc // not nil while there are streams
}

func (c *conversation) run(ctx context.Context) error {
	for {
		message, oversized, err := c.read()
		if err != nil && !errors.Is(err, io.EOF) {
			return fmt.Errorf("reading stdin: %w", err)
		}
		if err := c.reply(ctx, message, oversized); err != nil {
			return fmt.Errorf("writing stdout: %w", err)
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
	}
}

// reply answers a message, or refuses one that was too large to keep.
func (c *conversation) reply(ctx context.Context, message []byte, oversized *rpc.Envelope) error {
	if len(message) == 0 && oversized == nil {
		return nil
	}
	c.busy <- struct{}{}
	defer func() { <-c.busy }()
	if len(message) == 0 {
		return c.write(c.server.RefuseTooLarge(oversized))
	}
	reply := c.server.Next(ctx, message)
	if err := c.write(reply.Message); err != nil {
		return err
	}
	return c.updateStreams(ctx, reply)
}

func (c *conversation) write(message []byte) error {
	if message == nil {
		return nil
	}
	_, err := c.out.Write(append(message, '\n'))
	return err
}

// read returns the next line without its BOM and outer space. For a line past
// the limit it returns only its envelope, having held only its start.
func (c *conversation) read() (message []byte, oversized *rpc.Envelope, err error) {
	const room = rpc.MaxMessageBytes + len("\uFEFF\r\n")
	c.line = c.line[:0]
	for {
		var piece []byte
		piece, err = c.in.ReadSlice('\n')
		if oversized != nil {
			oversized.Scan(piece)
		} else {
			c.line = append(c.line, piece...)
		}
		if oversized == nil && len(c.line) > room {
			oversized = new(rpc.Envelope)
			oversized.Scan(c.line)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			break
		}
	}
	if oversized != nil {
		return nil, oversized, err
	}
	return bytes.TrimSpace(bytes.TrimPrefix(c.line, []byte("\uFEFF"))), nil, err
}
