package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// startsPerRound makes up for how short and how noisy one start is.
const startsPerRound = 3

func measureStdio(l *lab) error {
	s, err := l.script()
	if err != nil {
		return err
	}
	sdk, err := l.buildPeer("gosdk.exe")
	if err != nil {
		return err
	}
	rivals := []struct {
		name    string
		command func() *exec.Cmd
		startFigures
	}{
		{name: "Tizón", command: func() *exec.Cmd { return l.tizon("stdio") }},
		{name: "Go SDK", command: func() *exec.Cmd { return l.command(sdk, s.path, "stdio") }},
		{name: "TypeScript SDK", command: func() *exec.Cmd { return l.command("node", peersDir+"sdk-stdio.js", s.path) }},
	}
	err = l.takeTurns(l.rounds*startsPerRound, len(rivals), func(i int) error {
		if err := rivals[i].measure(l, s, rivals[i].command()); err != nil {
			return fmt.Errorf("%s: %w", rivals[i].name, err)
		}
		return nil
	})
	if err != nil {
		return err
	}

	tizon, node := rivals[0], rivals[2]
	rows := [][]string{{"exec to tools/list", "Time", "CPU", "Resident", "Node's time against it"}}
	for _, r := range rivals {
		rows = append(rows, []string{r.name, r.took.in("ms"), r.cpu.in("ms"), r.resident.in("MB"), node.took.over(r.took).times()})
	}
	l.table(rows)
	faster := node.took.over(tizon.took)
	l.judge("stdio: faster than Node to the first tools/list", faster.times(), "at least 20×", faster.median() >= 20)
	l.atMost("stdio: resident memory", tizon.resident.median(), 25, "MB")
	return nil
}

type startFigures struct{ took, cpu, resident series }

// measure starts a server whose stdin already holds a tools/list.
func (f *startFigures) measure(l *lab, s *script, cmd *exec.Cmd) error {
	in, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	cmd.Stderr = os.Stderr
	request, _ := modern.message("tools/list", nil)
	if _, err := in.Write(append(request, '\n')); err != nil {
		return err
	}

	started := time.Now()
	server, err := l.start(cmd)
	if err != nil {
		return err
	}
	defer server.stop()
	defer time.AfterFunc(patience, server.stop).Stop()
	reply, err := bufio.NewReader(out).ReadBytes('\n')
	if err != nil {
		return fmt.Errorf("reading the reply: %w", err)
	}
	f.took.add(millis(time.Since(started)))
	used, err := server.usage()
	if err != nil {
		return err
	}
	f.cpu.add(millis(used.CPU))
	f.resident.add(megabytes(used.Resident))
	return s.checkTools(reply)
}
