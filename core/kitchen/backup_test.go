package kitchen_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func export(k *kitchen.Kitchen) string {
	var out strings.Builder
	if err := k.Journal.Export(context.Background(), &out, 0, math.MaxInt64); err != nil {
		panic(err)
	}
	return out.String()
}

func emptyKitchen() *kitchen.Kitchen {
	return testkit.Must(kitchen.Open(context.Background(), journal.NewMemory(), kitchen.Options{}))
}

// restoreWhole restores a backup that must be complete, and returns its number of records.
func restoreWhole(k *kitchen.Kitchen, file io.Reader) (int, error) {
	restored, err := k.Journal.Restore(context.Background(), file, journal.RestoreOptions{Ending: journal.RefuseCut})
	return restored.Records, err
}

// restoreNext restores the part that follows the kitchen's last record.
func restoreNext(k *kitchen.Kitchen, lines ...string) (journal.Restored, error) {
	return k.Journal.Restore(context.Background(), strings.NewReader(strings.Join(lines, "")), journal.RestoreOptions{Mode: journal.RestoreNext})
}

// resume restores whichever of these lines the kitchen lacks.
func resume(k *kitchen.Kitchen, lines ...string) (journal.Restored, error) {
	return k.Journal.Restore(context.Background(), strings.NewReader(strings.Join(lines, "")), journal.RestoreOptions{Mode: journal.RestoreMissing})
}

// sampleBackup has a record of every kind.
func sampleBackup() string {
	ctx, k := context.Background(), emptyKitchen()
	testkit.Must(k.ImportMenu(ctx, grill, kitchen.ImportOptions{}))
	testkit.Must(k.Place(ctx, kitchen.Order{Table: "<7>", Key: "k", Items: []kitchen.Item{{Dish: "agua", Quantity: 2, Note: "¡ojo! 🥜\n"}}}))
	testkit.Must(k.Advance(ctx, kitchen.Selection{Folio: 1}))
	testkit.Must(k.Cancel(ctx, 1, "se fue"))
	testkit.Must(k.SetAvailability(ctx, "agua", false))
	testkit.Must(k.EditCategory(ctx, "Postres", new("fría"), new(4)))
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
		same(t, name+": records", testkit.Must(restoreWhole(k, strings.NewReader(saved))), 7)
		same(t, name, export(k), backup)
	}
}

func TestABadBackupRestoresNothing(t *testing.T) {
	backup := testkit.WithoutChecksums(sampleBackup())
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
		if _, err := restoreWhole(k, strings.NewReader(bad)); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want a refusal that says %q", err, words)
		}
		same(t, words+": stored", export(k), "")
	}
}

func TestABackupRestoresInParts(t *testing.T) {
	backup := sampleBackup()
	for _, saved := range []string{backup, testkit.WithoutChecksums(backup)} {
		lines, k := strings.SplitAfter(saved, "\n"), emptyKitchen()
		testkit.Must(restoreNext(k, lines[:2]...))
		refusal, _ := errors.AsType[*teach.Refusal](failure(restoreWhole(k, strings.NewReader(strings.Join(lines[2:], "")))))
		same(t, "restoring over records", refusal.Code, journal.CodeNotEmpty)
		testkit.Must(restoreNext(k, lines[2:]...))
		same(t, "backup", export(k), backup)
	}

	k := emptyKitchen()
	testkit.Must(restoreWhole(k, strings.NewReader(backup)))
	var page bytes.Buffer
	lines := strings.SplitAfter(backup, "\n")
	same(t, "error", k.Journal.Export(t.Context(), &page, 2, 2), nil)
	same(t, "page", page.String(), lines[2]+lines[3])
}

// jq sorts keys when asked, and writes < as it is.
func TestABackupRestoresAfterAToolRespellsIt(t *testing.T) {
	var respelt bytes.Buffer
	encoder := json.NewEncoder(&respelt)
	encoder.SetEscapeHTML(false)
	for line := range strings.Lines(sampleBackup()) {
		testkit.NoError(t, encoder.Encode(testkit.Decode[map[string]any](t, line)))
	}
	testkit.Says(t, respelt.String(), `"table":"<7>"`)
	same(t, "records", testkit.Must(restoreWhole(emptyKitchen(), &respelt)), 7)
}

func TestAChangedBackupIsRefusedByItsLine(t *testing.T) {
	backup, k := sampleBackup(), emptyKitchen()
	testkit.WantError(t, failure(restoreWhole(k, strings.NewReader(strings.Replace(backup, `"note"`, `"nove"`, 1)))), "línea 2 ", "cambió")
	for at := range len(backup) {
		// Every byte has one bit flipped, and all eight bits get their turn.
		flipped := []byte(backup)
		flipped[at] ^= 1 << (at % 8)
		if strings.Contains(backup[max(at-5, 0):at], `\u00`) && strings.EqualFold(string(flipped), backup) {
			continue // an escape means the same in either case
		}
		line := fmt.Sprintf("línea %d ", 1+strings.Count(backup[:at], "\n"))
		if _, err := restoreWhole(k, bytes.NewReader(flipped)); err == nil || !strings.Contains(err.Error(), line) {
			t.Fatalf("a flip in byte %d gave %v, want a refusal of %s", at, err, line)
		}
	}
}

func TestABackupCutAtALinesEndIsRefusedUnlessItIsAccepted(t *testing.T) {
	lines := strings.SplitAfter(sampleBackup(), "\n")
	for kept := 1; kept < 7; kept++ {
		k, cut := emptyKitchen(), strings.Join(lines[:kept], "")
		same[error](t, "refusal", failure(restoreWhole(k, strings.NewReader(cut))), journal.CutError{Records: int64(kept), Total: 7})
		same(t, "records after the refusal", k.Journal.Version(), 0)
		restored := testkit.Must(k.Journal.Restore(t.Context(), strings.NewReader(cut), journal.RestoreOptions{Ending: journal.AcceptCut}))
		same(t, "restored", restored, journal.Restored{Records: kept, Missing: int64(7 - kept)})
		testkit.Must(k.Place(t.Context(), order("arrachera")))
	}
}

func TestABackupCutInsideALineIsRefusedUnlessItIsAccepted(t *testing.T) {
	lines, accept := strings.SplitAfter(sampleBackup(), "\n"), journal.RestoreOptions{Ending: journal.AcceptCut}
	for end := 1; end < len(lines[1])-1; end++ {
		k, cut := emptyKitchen(), lines[0]+lines[1][:end]
		testkit.WantError(t, failure(restoreNext(k, cut)), "línea 2 ", "--partial")
		same(t, "restored", testkit.Must(k.Journal.Restore(t.Context(), strings.NewReader(cut), accept)), journal.Restored{Records: 1, Missing: 6})
	}
	tornInTheMiddle := lines[0] + lines[1][:30] + "\n" + lines[2]
	testkit.WantError(t, failure(emptyKitchen().Journal.Restore(t.Context(), strings.NewReader(tornInTheMiddle), accept)), "línea 2 ")
}

func TestAKitchenWithOnlySettingsTakesABackup(t *testing.T) {
	ctx, lines, k := t.Context(), strings.SplitAfter(sampleBackup(), "\n"), emptyKitchen()
	testkit.Must(k.Configure(ctx, kitchen.Settings{Zone: "Asia/Tokyo", Currency: "JPY"}))
	same(t, "first part", testkit.Must(restoreNext(k, lines[:2]...)).Records, 2)
	same(t, "settings", testkit.Must(k.View(ctx)).Settings, testkit.Must(emptyKitchen().View(ctx)).Settings)
	testkit.WantError(t, failure(restoreNext(k, lines[4:]...)), "Toca el registro 3 y el respaldo trae el 5")
	same(t, "second part", testkit.Must(restoreNext(k, lines[2:]...)).Records, 5)
	same(t, "zone", testkit.Must(k.View(ctx)).Settings.Zone, "Europe/Madrid")

	// Its own backup has the settings too, and restores in parts under its own numbers.
	again, inParts := export(k), emptyKitchen()
	for line := range strings.Lines(again) {
		testkit.Must(restoreNext(inParts, line))
	}
	same(t, "resuming what is whole", testkit.Must(resume(inParts, again)), journal.Restored{})
	same(t, "its backup", export(inParts), again)
}

func TestARestoreResumesOnlyOverItsOwnRecords(t *testing.T) {
	ctx, backup := t.Context(), sampleBackup()
	lines := strings.SplitAfter(backup, "\n")
	for _, settings := range []kitchen.Settings{{}, {Zone: "Asia/Tokyo"}} {
		k := emptyKitchen()
		testkit.Must(k.Configure(ctx, settings))
		for _, step := range []struct{ lines, stored int }{{3, 3}, {2, 0}, {7, 4}, {7, 0}, {2, 0}} {
			same(t, "stored", testkit.Must(resume(k, lines[:step.lines]...)).Records, step.stored)
		}
		same(t, "restoring", testkit.Must(k.View(ctx)).Recovery.IsRestoring(), false)
	}
	used := emptyKitchen()
	testkit.Must(used.Journal.Restore(ctx, strings.NewReader(lines[0]), journal.RestoreOptions{Ending: journal.AcceptCut}))
	testkit.Must(used.Place(ctx, order("arrachera")))
	testkit.WantError(t, failure(resume(used, backup)), "ya tiene 2 registros")
	// The start of the backup matches, and still must not stop a kitchen that is in service.
	testkit.Must(resume(used, lines[0]))
	testkit.Must(used.Place(ctx, order("arrachera")))
}

// spoiltStore shows one record as a move of a ticket that never was.
type spoiltStore struct {
	journal.Store
	seq int64
}

func (j *spoiltStore) Read(ctx context.Context, after int64, limit int) ([]journal.Record, error) {
	records, err := j.Store.Read(ctx, after, limit)
	for i, r := range records {
		if r.Seq == j.seq {
			records[i].Kind, records[i].Data = "ticket_moved", []byte(`{"folio":99,"to":"ready"}`)
		}
	}
	return records, err
}

func TestExportFailsAtARecordThatCannotBeReplayed(t *testing.T) {
	ctx, store := t.Context(), &spoiltStore{Store: journal.NewMemory()}
	k := testkit.Must(kitchen.Open(ctx, store, kitchen.Options{}))
	testkit.Must(restoreWhole(k, strings.NewReader(sampleBackup())))
	store.seq = 3
	testkit.WantError(t, k.Journal.Export(ctx, io.Discard, 0, math.MaxInt64), "record 3", "no ticket 99")
	testkit.WantError(t, k.Journal.Export(ctx, io.Discard, 2, 2), "record 3")
	testkit.NoError(t, k.Journal.Export(ctx, io.Discard, 0, 2))
	testkit.WantError(t, k.Journal.Export(ctx, io.Discard, 2, 2), "record 3")
}

// Whatever Restore accepts must open again, and take every command.
func FuzzRestore(f *testing.F) {
	f.Add(sampleBackup())
	f.Add(testkit.WithoutChecksums(sampleBackup()))
	f.Add("\xff\xfe{\x00\x00\xd8")
	f.Add(`{"seq":1,"at":0,"kind":"ticket_placed","version":1,"data":{"folio":9223372036854775807,"lines":[{"minutes":-9}]}}`)
	f.Fuzz(func(t *testing.T, backup string) {
		ctx, store := t.Context(), journal.NewMemory()
		k := testkit.Must(kitchen.Open(ctx, store, kitchen.Options{}))
		if _, err := restoreWhole(k, strings.NewReader(backup)); err != nil {
			if _, refused := errors.AsType[*teach.Refusal](err); !refused && !strings.Contains(err.Error(), "reading the backup") || k.Journal.Version() != 0 {
				t.Fatalf("%v, at version %d", err, k.Journal.Version())
			}
			return
		}
		v := testkit.Must(k.View(ctx))
		for _, ticket := range append(v.Open, v.Recent...) {
			onlyRefusals(t, failure(k.Advance(ctx, kitchen.Selection{Folio: ticket.Folio})), failure(k.Recall(ctx, kitchen.Selection{Folio: ticket.Folio})), failure(k.Cancel(ctx, ticket.Folio, "x")))
		}
		onlyRefusals(t, failure(k.ImportMenu(ctx, grill, kitchen.ImportOptions{})), failure(k.Place(ctx, order("arrachera"))))
		same(t, "backup after reopening", export(testkit.Must(kitchen.Open(ctx, store, kitchen.Options{}))), export(k))
	})
}

func onlyRefusals(t interface{ Fatal(...any) }, errs ...error) {
	for _, err := range errs {
		refusal, refused := errors.AsType[*teach.Refusal](err)
		if err != nil && !refused {
			t.Fatal(err)
		}
		if refused && !isTranslated(refusal.Detail) {
			t.Fatal("not in both languages: ", refusal.Detail)
		}
	}
}
