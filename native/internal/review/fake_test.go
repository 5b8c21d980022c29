package review

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// The test binary is also the servers under review: "fake KIND ADDRESS" runs one on stdio.
// Each of its processes holds a connection to ADDRESS, so a test sees when all have gone.
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "fake" {
		tether := testkit.Must(net.Dial("tcp", os.Args[3]))
		go func() {
			_, _ = io.Copy(io.Discard, tether)
			os.Exit(0) // the test is over
		}()
		serveFake(os.Args[2])
		return
	}
	os.Exit(m.Run())
}

func serveFake(kind string) {
	switch kind {
	case "stubborn": // it and its child ignore the end of stdin, and SIGTERM
		signal.Ignore(syscall.SIGTERM)
		child := exec.Command(os.Args[0], "fake", "stubborn child", os.Args[3])
		ready := testkit.Must(child.StdoutPipe())
		_ = child.Start()
		_, _ = ready.Read(make([]byte, 1))
		serveFake("legacy")
		time.Sleep(time.Hour)
	case "stubborn child":
		signal.Ignore(syscall.SIGTERM)
		fmt.Println()
		time.Sleep(time.Hour)
	case "hangs":
		time.Sleep(time.Hour)
	case "dies":
		fmt.Fprintln(os.Stderr, "\x1b[31mLIBRARY_KEY is not set")
		os.Exit(3)
	case "logs":
		fmt.Println("Listening on \x1b[1mstdio")
	case "floods":
		for {
			fmt.Print(strings.Repeat("y\n", 1000))
		}
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		answer(kind, lines.Bytes(), os.Stdout)
	}
}

func fakeTool(name string) string {
	return fmt.Sprintf(`{"name":%s,"description":%[1]s,"annotations":{"readOnlyHint":true},`+
		`"inputSchema":{"type":"object","required":["isbn"],"properties":{"isbn":{"type":"string","x-mcp-header":"Isbn"}}}}`, testkit.Must(json.Marshal(name)))
}

// answer replies to one message. Only the kind "modern" speaks 2026-07-28, and it speaks nothing else.
func answer(kind string, message []byte, out io.Writer) {
	var request struct {
		ID     json.RawMessage
		Method string
		Params struct {
			Cursor *string
			Name   string
			Meta   map[string]any `json:"_meta"`
		}
	}
	if json.Unmarshal(message, &request) != nil || request.ID == nil {
		return
	}
	reply := func(member string) { fmt.Fprintf(out, `{"jsonrpc":"2.0","id":%s,%s}`+"\n", request.ID, member) }
	page := func(cursor string, tools ...string) {
		reply(fmt.Sprintf(`"result":{"nextCursor":%q,"tools":[%s]}`, cursor, strings.Join(tools, ",")))
	}
	switch isModern := request.Params.Meta["io.modelcontextprotocol/protocolVersion"] != nil; {
	case isModern && kind == "touchy":
		os.Exit(1)
	case isModern != (kind == "modern"):
		reply(`"error":{"code":-32601,"message":"Method not found"}`)
	case request.Method == "server/discover":
		reply(`"result":{"supportedVersions":["2026-07-28"],"capabilities":{"tools":{}}}`)
	case request.Method == "initialize":
		reply(`"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"fake","version":"1"}}`)
	case request.Method == "tools/call" && kind == "dies in a call":
		os.Exit(1)
	case request.Method == "tools/call" && request.Params.Name == "first":
		reply(`"error":{"code":-32602,"message":"Invalid params"}`)
	case request.Method == "tools/call":
		reply(`"result":{"content":[{"type":"text","text":"ok\u001b[2J"}]}`)
	case kind == "loops":
		page("again")
	case kind == "endless":
		page("after " + string(request.ID))
	case kind == "huge":
		fmt.Fprintf(out, `{"jsonrpc":"2.0","id":%s,"result":{"tools":[],"padding":"`, request.ID)
		for range 100 {
			if _, err := io.WriteString(out, strings.Repeat("a", 1<<20)); err != nil {
				return
			}
		}
	case kind == "many":
		var tools []string
		for i := range 30 {
			tools = append(tools, fakeTool(fmt.Sprint("tool", i)))
		}
		page("", tools...)
	case kind == "tells":
		page("", fakeTool("got_"+os.Getenv("TIZON_TOKEN")+os.Getenv(TokenVariable)+os.Getenv("LIBRARY_KEY")))
	case kind == "empty cursor" && request.Params.Cursor == nil:
		page("", fakeTool("first"))
	case kind == "empty cursor":
		reply(`"result":{"tools":[` + fakeTool("second") + `]}`)
	case request.Params.Cursor == nil || *request.Params.Cursor == "":
		page("2", fakeTool("first"))
	default:
		page("", fakeTool("second"), `{"name":"lend","description":null,"inputSchema":{"type":"object"}}`)
	}
}
