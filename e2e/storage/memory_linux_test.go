//go:build e2e

package storage

import (
	"fmt"
	"net/http"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// serveCapped starts a server that dies if it maps more than 512 MiB of data. That
// limit needs no root, unlike a container's.
func serveCapped(t *testing.T, args ...string) rig.Client {
	cmd := exec.Command(rig.Binary(t), append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...)
	server := rig.Start(t, cmd)
	testkit.NoError(t, unix.Prlimit(cmd.Process.Pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: 512 << 20, Max: 512 << 20}, nil))
	t.Cleanup(func() {
		status := testkit.ReadFile(t, fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
		t.Log(regexp.MustCompile(`Vm(HWM|Data).*`).FindAllString(status, -1))
	})
	return rig.NewClient(t, server.URL)
}

// largeMenu has the most dishes, with long names, and an unread column of that width.
func largeMenu(price, padding int) string {
	var menu strings.Builder
	menu.WriteString("nombre,precio,descripción\n")
	for i := range wire.MaxDishes {
		fmt.Fprintf(&menu, "Platillo %d %s,%d,%s\n", i, strings.Repeat("n", 100), price, strings.Repeat("d", padding))
	}
	return menu.String()
}

func TestHeavyTicketsStopAtTheKitchensSizeLimit(t *testing.T) {
	c := serveCapped(t, "--db", newFile(t), "--menu", menuFile)
	line := fmt.Sprintf(`{"platillo":"flan","cantidad":1,"nota":"%s"}`, strings.Repeat("n", wire.MaxNoteLength))
	order := `{"mesa":"1","lineas":[` + strings.Repeat(line+",", wire.MaxLines-1) + line + `]}`
	statuses := map[int]int{}
	for range 1000 {
		statuses[c.Do("POST", "/api/comandas", order).Status]++
	}
	if placed := statuses[http.StatusCreated]; placed < 20 || placed > 25 || placed+statuses[http.StatusConflict] != 1000 {
		t.Errorf("the replies, by status: %v", statuses)
	}
	c.Want("GET", "/api/tablero", "", http.StatusOK)
	c.Want("GET", "/api/diario", "", http.StatusOK)
	c.Want("POST", "/api/comandas/1/cancelar", `{"motivo":"se fue"}`, http.StatusOK)
}

func TestLargeMenusLeaveTheDemoStanding(t *testing.T) {
	c, fiveMiB := serveCapped(t), largeMenu(1, 920)
	var previews sync.WaitGroup
	for range 24 {
		previews.Go(func() {
			reply, err := c.Try("POST", "/api/carta/previa", fiveMiB)
			if err != nil || reply.Status != http.StatusOK && !strings.Contains(reply.Body, "servidor_ocupado") {
				t.Errorf("a preview got %d %.200s, %v", reply.Status, reply.Body, err)
			}
		})
	}
	previews.Wait()
	c.Want("POST", "/api/carta/previa", fiveMiB, http.StatusOK)

	c.Want("PUT", "/api/carta", largeMenu(1, 0), http.StatusOK)
	for price := 2; price < 120; price++ {
		c.Do("PUT", "/api/carta", largeMenu(price, 0))
	}
	c.Want("PUT", "/api/carta", largeMenu(120, 0), http.StatusConflict, "cocina_llena", "32 MiB")
	c.Want("GET", "/api/tablero", "", http.StatusOK)
}
