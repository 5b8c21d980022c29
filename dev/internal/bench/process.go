package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"regexp"
	"sync"
	"time"

	"github.com/tizon-mcp/tizon/dev/internal/bench/usage"
)

// A process is a server that the benchmark started.
type process struct {
	url   string // such as http://127.0.0.1:41234
	token string // that it needs, if any

	cmd    *exec.Cmd
	exited chan struct{}
}

// start runs cmd until stop is called, or else until the section ends.
func (l *lab) start(cmd *exec.Cmd) (*process, error) {
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &process{cmd: cmd, exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // an early exit shows as a failed call
		close(p.exited)
	}()
	l.afterSection(p.stop)
	return p, nil
}

// listen starts cmd, and returns once it has written its address.
func (l *lab) listen(cmd *exec.Cmd) (*process, error) {
	log := &addressLog{found: make(chan string, 1)}
	cmd.Stdout, cmd.Stderr = log, log
	p, err := l.start(cmd)
	if err != nil {
		return nil, err
	}
	select {
	case p.url = <-log.found:
		return p, nil
	case <-p.exited:
	case <-time.After(patience):
		p.stop()
	}
	return nil, fmt.Errorf("%s did not start:\n%s", cmd.Path, log.text.Bytes())
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill() // it fails only when the process has already ended
	<-p.exited
}

func (p *process) usage() (usage.Usage, error) { return usage.Of(p.cmd.Process.Pid) }

// announcement matches Tizón's and the peers' log line, the Inspector's and workerd's.
var announcement = regexp.MustCompile(`(?:(?:url="?|running at:\s+)http://127\.0\.0\.1:|"port":)(\d+)\D`)

// An addressLog keeps a server's output until it names its port.
type addressLog struct {
	text  bytes.Buffer
	found chan string
	once  sync.Once
}

func (a *addressLog) Write(p []byte) (int, error) {
	if a.text.Len() < 64<<10 {
		a.text.Write(p)
		if match := announcement.FindSubmatch(a.text.Bytes()); match != nil {
			a.once.Do(func() { a.found <- "http://127.0.0.1:" + string(match[1]) })
		}
	}
	return len(p), nil
}
