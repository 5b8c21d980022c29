package settings

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/screentest"
)

// backupOf has lines of which two fill a part.
func backupOf(lines, total int) string {
	var backup strings.Builder
	for seq := 1; seq <= lines; seq++ {
		fmt.Fprintf(&backup, `{"seq":%d,"at":0,"kind":"ñ","version":1,"data":{"note":"%s"},"total":%d}`+"\n", seq, strings.Repeat("x", partBytes*2/5), total)
	}
	return backup.String()
}

func choose(k *screentest.Kitchen, content string) *restorer {
	r := screentest.Open(k, func(a *restaurant.App) *restorer { return &restorer{app: a} })
	r.open(dom.File{Name: "respaldo.jsonl", Read: func() ([]byte, error) { return []byte(content), nil }})
	k.Until("the file", func() bool { return r.file != nil || r.err != nil })
	return r
}

func TestARestoreThatStopsSaysSoAndGoesOn(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		backup, stored := backupOf(5, 5), screentest.Reply(200, wire.Restored{})
		r := choose(k, testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(backup)))
		k.Answers = []frames.Response{stored}
		r.start()
		k.Until("the lost answer", func() bool { return r.err != nil })
		testkit.Says(t, screentest.Markup(r.view()), "no terminó", "línea 3 de 5", "Continuar")

		k.Answers = []frames.Response{stored, stored}
		r.start()
		k.Until("the end", func() bool { return r.file == nil })
		if w := k.Writes; len(w) != 4 || w[1].Body != w[2].Body || w[0].Body+w[2].Body+w[3].Body != backup || r.err != nil {
			t.Errorf("%d writes are not the backup's three parts, with the second repeated: %v", len(w), r.err)
		}
	})
}

func TestACutBackupAndAnotherFileAreNamedBeforeAnythingIsSent(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		testkit.Says(t, screentest.Markup(choose(k, backupOf(1, 4)).view()), "está cortado", "final: 3.")
		testkit.WantError(t, choose(k, `{"carta":[]}`).err, "no es un respaldo")
		if len(k.Writes) > 0 {
			t.Error("choosing a file sent it")
		}
	})
}

func TestARefusedRestoreIsNotCalledUnfinished(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		r := choose(k, backupOf(1, 1))
		k.Answers = []frames.Response{screentest.Reply(409, protocol.Problem{Status: 409, Detail: "La cocina ya tiene 9 registros."})}
		r.start()
		k.Until("the refusal", func() bool { return r.err != nil })
		if page := screentest.Markup(r.view()); !strings.Contains(page, "9 registros") || strings.Contains(page, "no terminó") {
			t.Error(page)
		}
	})
}

func TestEachPartSaysTheTotalAndOnlyTheLastOfACutBackupDoesWithoutTheRest(t *testing.T) {
	noTotal := backupOf(4, 0)
	for want, backup := range map[string]string{
		"total=3 total=3":           backupOf(3, 0),
		"total=9 total=9&parcial=1": backupOf(3, 9),
		"total=4 total=4&parcial=1": noTotal[:len(noTotal)-9],
	} {
		screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
			r, stored := choose(k, backup), screentest.Reply(200, wire.Restored{})
			if offered := strings.Contains(screentest.Markup(r.view()), "Restaurar sin el final"); offered != strings.Contains(want, "parcial") {
				t.Errorf("for %s, the button says that the end is missing: %t", want, offered)
			}
			k.Answers = []frames.Response{stored, stored}
			r.start()
			k.Until("the end", func() bool { return r.file == nil })
			got := strings.ReplaceAll(k.Writes[0].Path+" "+k.Writes[1].Path, "api/diario?reanudar=1&", "")
			if lines := strings.Count(k.Writes[1].Body, `"seq"`); got != want || lines != 1 {
				t.Errorf("it sent %s, ending with %d lines; want %s, ending with 1", got, lines, want)
			}
		})
	}
}

func TestAHalfRestoreHasTwoWaysOutAfterAReload(t *testing.T) {
	screentest.Run(t, func(t *testing.T, k *screentest.Kitchen) {
		k.Board.Restoring = &wire.Restoring{Records: 20, Total: 59}
		r := choose(k, backupOf(1, 0))
		testkit.Says(t, screentest.Markup(r.view()), "20 de los 59", "mismo respaldo", "Ya no tengo el resto")

		k.Answers = []frames.Response{screentest.Reply(200, wire.Restored{}), screentest.Reply(200, wire.Restored{})}
		r.start()
		k.Until("the end of a file that is too short", func() bool { return r.file == nil })
		testkit.WantError(t, r.err, "no trae el final")

		r.endAsked = true
		testkit.Says(t, screentest.Markup(r.view()), "faltan (39)")
		r.end()
		k.Until("the answer", func() bool { return r.err == nil })
		if w := k.Writes[1]; w.Method+" "+w.Path != "PUT api/diario?parcial=1" || w.Body != "" {
			t.Errorf("it sent %+v", w)
		}
	})
}
