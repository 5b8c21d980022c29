//go:build e2e

package browsers

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

type object = map[string]any

// session is a browser, driven through the W3C WebDriver protocol.
type session struct {
	t   *testing.T
	url string
}

func webKit(t *testing.T) session {
	t.Helper()
	// WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number.
	screen := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1400x1100x24", "-nolisten", "tcp")
	printed, err := screen.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	run(t, screen)
	display, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb gave no display: %v", err)
	}
	return drive(t, "WebKitWebDriver", object{}, "DISPLAY=:"+strings.TrimSpace(display), "GDK_BACKEND=x11")
}

func firefox(t *testing.T) session {
	t.Helper()
	return drive(t, "geckodriver", object{"moz:firefoxOptions": object{"args": []string{"-headless"}}})
}

// run starts a program, and ends it with the test.
func run(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatalf("%v; .ci/run shows what to install", err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt) // These fail only if it has ended already.
		defer time.AfterFunc(5*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait()
	})
}

// drive starts a driver on a free port, and through it a browser.
func drive(t *testing.T, driver string, capabilities object, environment ...string) session {
	t.Helper()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := free.Addr().String()
	_, port, _ := net.SplitHostPort(address)
	_ = free.Close()

	cmd := exec.Command(driver, "--host=127.0.0.1", "--port="+port)
	cmd.Env = append(os.Environ(), environment...)
	run(t, cmd)
	s := session{t, "http://" + address}
	testkit.WaitUntil(t, driver+" to listen", func() bool { return s.try("GET", "/status", nil, nil) == nil })

	var created struct{ SessionID string }
	s.do("POST", "/session", object{"capabilities": object{"alwaysMatch": capabilities}}, &created)
	s.url += "/session/" + created.SessionID
	t.Cleanup(func() { s.do("DELETE", "", nil, nil) })
	return s
}

// try sends a command, and decodes its value into result unless that is nil. It does not
// use rig.Client, whose requests end before a test's cleanup can close the browser.
func (s session) try(method, path string, parameters object, result any) error {
	var body []byte
	if parameters != nil {
		body, _ = json.Marshal(parameters) // They are plain values.
	}
	request, err := http.NewRequest(method, s.url+path, strings.NewReader(string(body)))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: 2 * rig.Patience}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s %s: %.500s", method, path, reply.Value)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(reply.Value, result)
}

func (s session) do(method, path string, parameters object, result any) {
	s.t.Helper()
	if err := s.try(method, path, parameters, result); err != nil {
		s.t.Fatal(err)
	}
}

func (s session) open(url string) {
	s.t.Helper()
	s.do("POST", "/url", object{"url": url}, nil)
}

// eval returns the value of a JavaScript expression.
func eval[T any](s session, expression string) (value T) {
	s.t.Helper()
	s.do("POST", "/execute/sync", object{"script": "return " + expression, "args": []any{}}, &value)
	return value
}

func (s session) wait(condition string) {
	s.t.Helper()
	testkit.WaitUntil(s.t, condition, func() bool { return eval[bool](s, "Boolean("+condition+")") })
}

func query(selector string) string { return "document.querySelector(" + rig.Quote(selector) + ")" }

// element waits for a match of selector, and returns the path of its commands.
func (s session) element(selector string) string {
	s.t.Helper()
	s.wait(query(selector))
	return "/element/" + eval[map[string]string](s, query(selector))["element-6066-11e4-a52e-4f735466cecf"]
}

// click uses the browser's own pointer, once the page will take the tap.
func (s session) click(selector string) {
	s.t.Helper()
	testkit.WaitUntil(s.t, "a click on "+selector, func() bool {
		s.wait(rig.Aim + "(" + rig.Quote(selector) + ")")
		s.do("POST", s.element(selector)+"/click", object{}, nil)
		return !eval[bool](s, rig.Missed)
	})
}

func (s session) typeInto(selector, text string) {
	s.t.Helper()
	s.do("POST", s.element(selector)+"/value", object{"text": text}, nil)
}

// resize gives the page, and not its window, a size. A browser may keep to a minimum.
func (s session) resize(width, height int) {
	s.t.Helper()
	frame := eval[[2]int](s, "[outerWidth - innerWidth, outerHeight - innerHeight]")
	before := eval[int](s, "innerWidth")
	s.do("POST", "/window/rect", object{"width": width + frame[0], "height": height + frame[1]}, nil)
	s.wait(fmt.Sprintf("innerWidth !== %d || innerWidth === %d", before, width))
}
