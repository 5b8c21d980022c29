package kitchen_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"math"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func export(k *kitchen.Kitchen) string {
	var out strings.Builder
	if err := k.Export(context.Background(), &out, 0, math.MaxInt64); err != nil {
		panic(err)
	}
	return out.String()
}

func emptyKitchen() *kitchen.Kitchen {
	return testkit.Must(kitchen.Open(context.Background(), kitchen.NewMemoryJournal(), kitchen.Options{}))
}

// sampleBackup has a record of every kind.
func sampleBackup() string {
	ctx, k := context.Background(), emptyKitchen()
	testkit.Must(k.ImportMenu(ctx, grill))
	testkit.Must(k.Place(ctx, kitchen.Order{Table: "<7>", Key: "k", Items: []kitchen.Item{{Dish: "agua", Quantity: 2, Note: "¡ojo! 🥜\n"}}}))
	testkit.Must(k.Advance(ctx, 1, ""))
	testkit.Must(k.Cancel(ctx, 1, "se fue"))
	testkit.Must(k.SetAvailability(ctx, "agua", false))
	testkit.Must(k.SetCategory(ctx, "Postres", "fría", 4))
	testkit.Must(k.Configure(ctx, kitchen.Settings{Zone: "Europe/Madrid"}))
	return export(k)
}

func TestABackupRestoresHoweverItWasSaved(t *testing.T) {
	backup := sampleBackup()
	wide := func(order binary.ByteOrder) string {
		return string(testkit.Must(binary.Append(nil, order, utf16.Encode([]rune("\uFEFF"+backup)))))
	}
	for name, saved := range map[string]string{
		"as written": backup, "BOM": "\uFEFF" + backup, "no final newline": strings.TrimSpace(backup),
		"CRLF and blank lines": strings.ReplaceAll(backup, "\n", "\r\n\r\n"), "spaced": strings.ReplaceAll(backup, `":`, `": `),
		"UTF-16LE": wide(binary.LittleEndian), "UTF-16BE": wide(binary.BigEndian),
	} {
		k := emptyKitchen()
		same(t, name+": records", testkit.Must(k.Restore(t.Context(), strings.NewReader(saved))), 7)
		same(t, name, export(k), backup)
	}
}

func TestABadBackupRestoresNothing(t *testing.T) {
	backup := sampleBackup()
	lines := strings.SplitAfter(backup, "\n")
	for words, bad := range map[string]string{
		"vacío":              "\n",
		"línea 7":            backup[:len(backup)-9],
		"línea 1":            "nombre,precio\n",
		"le falta":           `{"version":42}`,
		"le falta seq, at":   strings.Replace(backup, `"at":`, `"when":`, 1),
		"no es UTF-8":        strings.Replace(backup, "ñ", "\xf1", 1),
		"Toca el registro 2": lines[0] + lines[2],
		"más nuevo":          strings.Replace(backup, "category_set", "tip_added", 1),
	} {
		k := emptyKitchen()
		if _, err := k.Restore(t.Context(), strings.NewReader(bad)); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want a refusal that says %q", err, words)
		}
		same(t, words+": stored", export(k), "")
	}
}

func TestABackupRestoresInParts(t *testing.T) {
	backup := sampleBackup()
	lines, k := strings.SplitAfter(backup, "\n"), emptyKitchen()
	rest := strings.Join(lines[2:], "")
	testkit.Must(k.Restore(t.Context(), strings.NewReader(lines[0]+lines[1])))
	refusal, _ := errors.AsType[*kitchen.Refusal](failure(k.Restore(t.Context(), strings.NewReader(rest))))
	same(t, "restoring over records", refusal.Code, kitchen.CodeNotEmpty)
	testkit.Must(k.RestoreMore(t.Context(), strings.NewReader(rest)))
	same(t, "backup", export(k), backup)

	var page bytes.Buffer
	same(t, "error", k.Export(t.Context(), &page, 2, 2), nil)
	same(t, "page", page.String(), lines[2]+lines[3])
}

// Whatever Restore accepts must open again, and take every command.
func FuzzRestore(f *testing.F) {
	f.Add(sampleBackup())
	f.Add("\xff\xfe{\x00\x00\xd8")
	f.Add(`{"seq":1,"at":0,"kind":"ticket_placed","version":1,"data":{"folio":9223372036854775807,"lines":[{"minutes":-9}]}}`)
	f.Fuzz(func(t *testing.T, backup string) {
		ctx, journal := t.Context(), kitchen.NewMemoryJournal()
		k := testkit.Must(kitchen.Open(ctx, journal, kitchen.Options{}))
		if _, err := k.Restore(ctx, strings.NewReader(backup)); err != nil {
			if _, refused := errors.AsType[*kitchen.Refusal](err); !refused && !strings.Contains(err.Error(), "reading the backup") || k.Version() != 0 {
				t.Fatalf("%v, at version %d", err, k.Version())
			}
			return
		}
		v := testkit.Must(k.View(ctx))
		for _, ticket := range append(v.Open, v.Recent...) {
			onlyRefusals(t, failure(k.Advance(ctx, ticket.Folio, "")), failure(k.Recall(ctx, ticket.Folio, "")), failure(k.Cancel(ctx, ticket.Folio, "x")))
		}
		onlyRefusals(t, failure(k.ImportMenu(ctx, grill)), failure(k.Place(ctx, order("arrachera"))))
		same(t, "backup after reopening", export(testkit.Must(kitchen.Open(ctx, journal, kitchen.Options{}))), export(k))
	})
}

func onlyRefusals(t interface{ Fatal(...any) }, errs ...error) {
	for _, err := range errs {
		if _, refused := errors.AsType[*kitchen.Refusal](err); err != nil && !refused {
			t.Fatal(err)
		}
	}
}
