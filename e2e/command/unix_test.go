//go:build unix

package command

import (
	"bufio"
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

func TestTheClaudeCodeLineSurvivesAShell(t *testing.T) {
	line := run(t, folderWithMenu(t), "", rig.Binary(t), "config", "claude-code", "--menu", "carta.csv").stdout
	command, found := strings.CutPrefix(line, "claude mcp add --transport stdio tizon -- ")
	if !found {
		t.Fatal(line)
	}
	says(t, run(t, t.TempDir(), call("consultar_carta", "{}"), "/bin/sh", "-c", command).stdout, "- sope, ")
}

func TestAClosedStderrLosesNoReply(t *testing.T) {
	reader, writer, err := os.Pipe()
	must(0, errors.Join(err, reader.Close()))
	defer writer.Close()
	cmd := exec.Command(rig.Binary(t), "--log-level", "debug")
	cmd.Stdin, cmd.Stderr = strings.NewReader(call("resumen_del_turno", "{}")), writer
	says(t, string(must(cmd.Output())), "Entregadas")
}

func TestAStopLetsARequestUnderWayFinish(t *testing.T) {
	const body = `{"motivo":"cierre"}`
	cmd := exec.Command(rig.Binary(t), "serve", "--addr", "0")
	server := rig.Start(t, cmd)
	conn := must(net.Dial("tcp", server.Addr()))
	defer conn.Close()
	replies := bufio.NewReader(conn)
	must(io.WriteString(conn, "POST /api/comandas/104/cancelar HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: 19\r\n\r\n"))
	says(t, must(replies.ReadString('\n')), "100 Continue")

	must(0, cmd.Process.Signal(syscall.SIGTERM))
	for { // until it has stopped listening
		probe, err := net.Dial("tcp", server.Addr())
		if err != nil {
			break
		}
		probe.Close()
	}
	must(io.WriteString(conn, body))
	says(t, string(must(io.ReadAll(replies))), "200 OK", `"estado":"cancelada"`)
	if code := server.ExitCode(); code != 0 {
		t.Errorf("exit status %d", code)
	}
}
