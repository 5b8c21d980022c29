package review

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"

	rules "github.com/tizon-mcp/tizon/internal/review"
)

const (
	maxOutputBytes = 4 * rules.MaxBytes
	maxOutputLines = 50_000
	// grace is how long a process has to end after each request to.
	grace = 500 * time.Millisecond
)

var errTooLarge = fmt.Errorf("the server sent a message of more than %d MiB", rules.MaxBytes>>20)

// A process is a link to a program on stdio. mcp-go would start it too, but would read
// a line of any length, skip what is not a message in silence, and leave its children running.
type process struct {
	cmd        *exec.Cmd
	connection *transport.Stdio
	pipes      []io.Closer
	exited     chan struct{}

	mu       sync.Mutex
	stderr   []byte // its end
	stray    string // the first line of stdout that was not a message
	overflow error  // why stdout is no longer read
}

func connectToCommand(ctx context.Context, command []string) (*server, error) {
	var failure error
	// Some older servers exit when their first request is not initialize, so they get a second start.
	for _, options := range [][]client.ClientOption{nil, {client.WithProtocolVersion("2025-11-25")}} {
		p, err := start(command)
		if err != nil {
			return nil, err
		}
		s, err := greet(ctx, p, options...)
		if _, died := errors.AsType[exitError](err); !died {
			return s, err
		}
		failure = err
	}
	return nil, failure
}

func start(command []string) (*process, error) {
	p := &process{cmd: exec.Command(command[0], command[1:]...), exited: make(chan struct{})}
	p.cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
		return name == "TIZON_TOKEN" || name == TokenVariable
	})
	stdout, stdoutWriter := io.Pipe()
	messages, messageWriter := io.Pipe()
	p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = stdoutWriter, p, grace
	inOwnGroup(p.cmd)
	stdin, err := p.cmd.StdinPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start the server: %w", err)
	}
	p.pipes = []io.Closer{stdout, messageWriter}
	p.connection = transport.NewIO(messages, stdin, nil)
	go func() {
		_ = p.cmd.Wait() // explain reports its status
		close(p.exited)
		stdoutWriter.Close()
	}()
	go func() {
		err := p.sift(stdout, messageWriter)
		p.mu.Lock()
		p.overflow = err
		p.mu.Unlock()
		messageWriter.Close()
	}()
	return p, nil
}

// sift passes on the lines of stdout that are messages, and notes the first that is not.
func (p *process) sift(stdout io.Reader, messages io.Writer) error {
	lines := bufio.NewScanner(stdout)
	lines.Buffer(nil, rules.MaxBytes)
	for count, size := 0, 0; lines.Scan(); count++ {
		line := bytes.TrimSpace(lines.Bytes())
		if size += len(line); size > maxOutputBytes || count > maxOutputLines {
			return errors.New("the server floods its stdout")
		}
		var message struct{ JSONRPC string }
		if json.Unmarshal(line, &message) == nil && message.JSONRPC != "" {
			_, _ = fmt.Fprintf(messages, "%s\n", line) // it fails only once the link is closed
		} else if p.strayOutput() == "" {
			p.mu.Lock()
			p.stray = string(line)
			p.mu.Unlock()
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errTooLarge
	}
	return nil
}

// Write keeps the end of the process's stderr.
func (p *process) Write(text []byte) (int, error) {
	const kept = 2048
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stderr = append(p.stderr, text...)
	p.stderr = p.stderr[max(0, len(p.stderr)-kept):]
	return len(text), nil
}

// An exitError says that the process ended before it answered.
type exitError struct{ error }

func (p *process) explain(err error) error {
	_, lost := errors.AsType[*transport.Error](err)
	if lost || errors.Is(err, transport.ErrTransportClosed) {
		p.waitForExit(2 * grace) // a broken pipe is noticed before the exit that broke it
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	var clues strings.Builder
	if p.stray != "" {
		clues.WriteString("\nOn stdout, which is only for messages, it wrote " + rules.Excerpt(p.stray))
	}
	if lines := strings.Split(strings.TrimSpace(string(p.stderr)), "\n"); lines[0] != "" {
		clues.WriteString("\nIts stderr ends with:")
		for _, line := range lines[max(0, len(lines)-12):] {
			clues.WriteString("\n  " + rules.Printable(strings.TrimSpace(line), 200))
		}
	}
	switch {
	case p.overflow != nil:
		return fmt.Errorf("%w%s", p.overflow, &clues)
	case p.hasExited():
		return exitError{fmt.Errorf("the server ended before it answered (%s)%s", p.cmd.ProcessState, &clues)}
	}
	return errors.New(printable(err) + clues.String())
}

func (p *process) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

func (p *process) waitForExit(patience time.Duration) {
	select {
	case <-p.exited:
	case <-time.After(patience):
	}
}

func (p *process) close() {
	for _, pipe := range p.pipes {
		pipe.Close()
	}
	p.end()
	p.waitForExit(2 * grace)
}

func (p *process) transport() transport.Interface { return p.connection }

func (p *process) strayOutput() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.stray
}
