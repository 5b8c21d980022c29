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

	"github.com/tizon-mcp/tizon/core/rpc"
)

// stopGrace is how long a stop waits for a reply that a client is not reading.
const stopGrace = 5 * time.Second

// Serve answers every line of in, in order, and returns nil when in ends. When
// ctx ends it finishes the message at hand and returns nil too.
func Serve(ctx context.Context, in io.Reader, out io.Writer, endpoint rpc.Endpoint) error {
	c := &conversation{in: bufio.NewReaderSize(in, 32<<10), out: out, server: rpc.Conversation{Endpoint: endpoint}, busy: make(chan struct{}, 1)}
	ended := make(chan error, 1)
	go func() { ended <- c.run(context.WithoutCancel(ctx)) }()

	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
	}
	select {
	case c.busy <- struct{}{}:
	case <-time.After(stopGrace):
	}
	return nil
}

type conversation struct {
	in     *bufio.Reader
	out    io.Writer
	server rpc.Conversation
	busy   chan struct{} // full while a message is being answered
	line   []byte
}

func (c *conversation) run(ctx context.Context) error {
	for {
		message, refusal, err := c.read()
		if err != nil && !errors.Is(err, io.EOF) {
			return fmt.Errorf("reading stdin: %w", err)
		}
		if err := c.reply(ctx, message, refusal); err != nil {
			return fmt.Errorf("writing stdout: %w", err)
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
	}
}

// reply answers a message, or sends the refusal that stands in its place.
func (c *conversation) reply(ctx context.Context, message, refusal []byte) error {
	c.busy <- struct{}{}
	defer func() { <-c.busy }()
	if len(message) == 0 {
		return c.write(refusal)
	}
	reply := c.server.Next(ctx, message)
	if err := c.write(reply.Message); err != nil || reply.Stream == nil {
		return err
	}
	return c.write(reply.Stream.End())
}

func (c *conversation) write(message []byte) error {
	if message == nil {
		return nil
	}
	_, err := c.out.Write(append(message, '\n'))
	return err
}

// read returns the next line without its BOM and outer space. For a line past
// the limit it returns the reply that refuses it, having held only its start.
func (c *conversation) read() (message, refusal []byte, err error) {
	const room = rpc.MaxMessageBytes + len("\uFEFF\r\n")
	var oversized *rpc.Envelope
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
		return nil, oversized.TooLarge(), err
	}
	return bytes.TrimSpace(bytes.TrimPrefix(c.line, []byte("\uFEFF"))), nil, err
}
