package protocol

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func listRequests(n int) (requests string) {
	for id := range n {
		requests += fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"resumen_del_turno"}}`+"\n", id)
	}
	return requests
}

func checkRepliesInOrder(t *testing.T, stdout string, n int) {
	t.Helper()
	replies := lines(stdout)
	if len(replies) != n {
		t.Fatalf("%d replies, want %d:\n%.2000s", len(replies), n, stdout)
	}
	for id, reply := range replies {
		if !strings.HasPrefix(reply, fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"result":`, id)) || !json.Valid([]byte(reply)) {
			t.Fatalf("reply %d is %s", id, reply)
		}
	}
}

func TestClosingStdinAtOnceLosesNoReply(t *testing.T) {
	for range 50 {
		stdout, _ := pipe(t, listRequests(3))
		checkRepliesInOrder(t, stdout, 3)
	}
}

func TestPipelinedCallsAreAllAnsweredInOrder(t *testing.T) {
	stdout, _ := pipe(t, listRequests(2000), "stdio")
	checkRepliesInOrder(t, stdout, 2000)
}

func TestLinesAreReadAsToolsWriteThem(t *testing.T) {
	stdout, _ := pipe(t, "\uFEFF"+strings.TrimSpace(strings.ReplaceAll(listRequests(3), "\n", "\r\n\r\n \n")))
	checkRepliesInOrder(t, stdout, 3)
}

func TestAMenuWarningStaysOffStdout(t *testing.T) {
	menu := filepath.Join(t.TempDir(), "carta.csv")
	if err := os.WriteFile(menu, []byte("nombre,precio\nTaco,25\nTaco,25\nPesca del día,variable\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	stdout, stderr := pipe(t, listRequests(2), "--menu", menu, "--log-level", "debug")
	checkRepliesInOrder(t, stdout, 2)
	testkit.Says(t, stderr, "level=WARN", "menu rows")
}

func TestATakenWatchPortLeavesTheConversationAlone(t *testing.T) {
	taken := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	defer taken.Close()
	stdout, stderr := pipe(t, listRequests(3), "stdio", "--watch", taken.Addr().String())
	checkRepliesInOrder(t, stdout, 3)
	testkit.Says(t, stderr, "already in use", "--watch")
}

func TestWatchShowsTheConversationAndSharesItsKitchen(t *testing.T) {
	cmd := exec.Command(rig.Binary(t), "stdio", "--watch", "127.0.0.1:0")
	cmd.Env = append(os.Environ(), "TIZON_TOKEN=brasa-secreta")
	stdin, stdout := testkit.Must(cmd.StdinPipe()), bufio.NewReader(testkit.Must(cmd.StdoutPipe()))
	server := rig.Start(t, cmd)
	converse := func(message string) string {
		testkit.Must(io.WriteString(stdin, message+"\n"))
		return testkit.Must(stdout.ReadString('\n'))
	}
	stranger := rig.NewClient(t, server.URL)
	owner := stranger.WithToken("brasa-secreta")

	// A page that asks for the feed and never reads it.
	deaf := testkit.Must(net.Dial("tcp", server.Addr()))
	defer deaf.Close()
	testkit.Must(io.WriteString(deaf, strings.Repeat("GET /api/trafico HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer brasa-secreta\r\n\r\n", 200)))

	converse(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"anfitrión","version":"1"}}}`)
	for range 300 {
		converse(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`)
	}
	converse(`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"consultar_carta","arguments":{"nombre":"brasa-secreta"}}}`)
	testkit.Says(t, converse(`{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"avanzar_pedido","arguments":{"folio":104}}}`), "→ lista")

	feed := owner.Succeed("GET", "/api/trafico?tras=0", "")
	testkit.Says(t, feed, `"ultimo":303,"perdidos":103`, `"n":303,"transporte":"stdio","cliente":"anfitrión"`, "→ lista", "[oculto]")
	owner.Want("GET", "/api/tablero", "", http.StatusOK, `"folio":104,"mesa":"7","estado":"lista"`)
	stranger.Want("GET", "/api/trafico", "", http.StatusUnauthorized)
	if strings.Contains(feed+server.Stderr(), "brasa-secreta") {
		t.Error("the token is in the feed or the log")
	}

	_, _ = deaf.Close(), stdin.Close()
	if code := server.ExitCode(); code != 0 {
		t.Errorf("exit status %d", code)
	}
}
