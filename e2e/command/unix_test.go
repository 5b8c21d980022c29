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
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestTheClaudeCodeLineSurvivesAShell(t *testing.T) {
	line := run(t, folderWithMenu(t), "", rig.Binary(t), "config", "claude-code", "--menu", "carta.csv").Stdout
	command, found := strings.CutPrefix(line, "claude mcp add --transport stdio tizon -- ")
	if !found {
		t.Fatal(line)
	}
	testkit.Says(t, run(t, t.TempDir(), testkit.ToolCall("consultar_carta", "{}"), "/bin/sh", "-c", command).Stdout, "- sope, ")
}

func TestAClosedStderrLosesNoReply(t *testing.T) {
	reader, writer, err := os.Pipe()
	testkit.NoError(t, errors.Join(err, reader.Close()))
	defer writer.Close()
	cmd := exec.Command(rig.Binary(t), "--log-level", "debug")
	cmd.Stdin, cmd.Stderr = strings.NewReader(testkit.ToolCall("resumen_del_turno", "{}")), writer
	testkit.Says(t, string(testkit.Must(cmd.Output())), "Entregadas")
}

func TestAStopLetsARequestUnderWayFinish(t *testing.T) {
	const body = `{"motivo":"cierre"}`
	cmd := exec.Command(rig.Binary(t), "serve", "--addr", "0")
	server := rig.Start(t, cmd)
	conn := testkit.Must(net.Dial("tcp", server.Addr()))
	defer conn.Close()
	replies := bufio.NewReader(conn)
	testkit.Must(io.WriteString(conn, "POST /api/comandas/104/cancelar HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: 19\r\n\r\n"))
	testkit.Says(t, testkit.Must(replies.ReadString('\n')), "100 Continue")

	testkit.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
	testkit.WaitUntil(t, "it has stopped listening", func() bool {
		probe, err := net.Dial("tcp", server.Addr())
		if err == nil {
			probe.Close()
		}
		return err != nil
	})
	testkit.Must(io.WriteString(conn, body))
	testkit.Says(t, string(testkit.Must(io.ReadAll(replies))), "200 OK", `"estado":"cancelada"`)
	if code := server.ExitCode(); code != 0 {
		t.Errorf("exit status %d", code)
	}
}
