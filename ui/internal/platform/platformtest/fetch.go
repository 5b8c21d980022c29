package platformtest

import (
	"bytes"
	"context"
	"io"
	"strings"

	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

// Fetch asks Serve. As in a browser, a request whose context has ended fails.
func (b *Browser) Fetch(ctx context.Context, url string, r frames.Request) (frames.Response, io.Reader, error) {
	if ctx.Err() != nil {
		return frames.Response{}, nil, ctx.Err()
	}
	response, err := b.Serve(ctx, url, r)
	if err != nil {
		return frames.Response{}, nil, err
	}
	var body io.Reader = strings.NewReader(response.Body)
	if stream := b.streams[ctx]; stream != nil {
		body = stream
		delete(b.streams, ctx)
	}
	response.Body = ""
	return response, body, nil
}

// EventStream is a response for Serve to return, given the request's context. It runs
// write as work of its own: the page reads what that writes whenever it sleeps or
// waits, and the stream ends when it returns.
func (b *Browser) EventStream(ctx context.Context, write func(w io.Writer)) frames.Response {
	p := &pipe{browser: b, request: ctx, wake: func() {}}
	b.streams[ctx] = p
	b.Go(func() {
		write(p)
		p.ended = true
		p.wake()
	})
	return frames.Response{Status: 200, Headers: frames.Headers{{Name: "Content-Type", Value: "text/event-stream"}}}
}

// pipe is a body whose reader lets other work run while there is nothing to read.
type pipe struct {
	browser *Browser
	request context.Context
	unread  bytes.Buffer
	ended   bool
	wake    func()
}

func (p *pipe) Write(data []byte) (int, error) {
	p.wake()
	return p.unread.Write(data)
}

func (p *pipe) Read(data []byte) (int, error) {
	for p.unread.Len() == 0 && !p.ended && p.request.Err() == nil {
		waiting, wake := context.WithCancel(p.request)
		p.wake = wake
		p.browser.Wait(waiting.Done())
		wake()
	}
	if p.request.Err() != nil {
		return 0, p.request.Err()
	}
	return p.unread.Read(data)
}
