package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// startsPerRound makes up for how short and how noisy one start is.
const startsPerRound = 7

func measureStdio(l *lab) error {
	s, err := l.script()
	if err != nil {
		return err
	}
	sdk, err := l.buildPeer("gosdk.exe")
	if err != nil {
		return err
	}
	released, err := l.releasedBinary()
	if err != nil {
		return err
	}
	tizon := &stdioRival{name: "Tizón", command: func() *exec.Cmd { return l.tizon("stdio") }, check: s.checkTools}
	node := &stdioRival{name: "TypeScript SDK", command: func() *exec.Cmd { return l.command("node", peersDir+"sdk-stdio.js", s.path) }, check: s.checkTools}
	before := &stdioRival{name: "Tizón at " + releasedCommit, command: func() *exec.Cmd { return l.command(released, "stdio") }, check: checkFiveTools}
	rivals := []*stdioRival{tizon, {name: "Go SDK", command: func() *exec.Cmd { return l.command(sdk, s.path, "stdio") }, check: s.checkTools}}
	if released != "" {
		rivals = append(rivals, before)
	}
	rivals = append(rivals, node)
	err = l.takeTurns(l.rounds*startsPerRound, len(rivals), func(i int) error {
		if err := rivals[i].measure(l); err != nil {
			return fmt.Errorf("%s: %w", rivals[i].name, err)
		}
		return nil
	})
	if err != nil {
		return err
	}

	rows := [][]string{{"exec to tools/list", "Time", "CPU", "Resident", "Node's time against it"}}
	for _, r := range rivals {
		rows = append(rows, []string{r.name, r.took.in("ms"), r.cpu.in("ms"), r.resident.in("MB"), node.took.over(r.took).times()})
	}
	l.table(rows)
	const againstReleased = "stdio: start to the first tools/list against the released binary"
	if released == "" {
		l.unmeasured(againstReleased, "git has no commit "+releasedCommit+"; give --released", "at most 1×")
	} else {
		l.within(againstReleased, tizon.took.over(before.took), 1)
	}
	l.atMost("stdio: resident memory", tizon.resident.median(), 25, "MB")
	return nil
}

// checkFiveTools is for the released binary, whose tools have fewer arguments.
func checkFiveTools(reply []byte) error {
	listed, err := readResult(reply)
	if err != nil {
		return err
	}
	var tools []struct{}
	if json.Unmarshal(listed.Tools, &tools) != nil || len(tools) != 5 {
		return fmt.Errorf("not five tools: %.300s", reply)
	}
	return nil
}

type stdioRival struct {
	name    string
	command func() *exec.Cmd
	check   func(reply []byte) error

	took, cpu, resident series
}

// measure starts a server whose stdin already holds a tools/list.
func (r *stdioRival) measure(l *lab) error {
	cmd := r.command()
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
	r.took.add(millis(time.Since(started)))
	used, err := server.usage()
	if err != nil {
		return err
	}
	r.cpu.add(millis(used.CPU))
	r.resident.add(megabytes(used.Resident))
	return r.check(reply)
}
