package store

import (
	"bytes"
	"database/sql"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

func newFile(t testing.TB) string { return filepath.Join(t.TempDir(), "kitchen.db") }

func connectSQLite(t testing.TB, path string) *sql.DB {
	t.Helper()
	db, err := sqliteFile{path: path}.open("mode=rwc")
	testkit.NoError(t, err)
	t.Cleanup(func() { testkit.NoError(t, db.Close()) })
	return db
}

func execSQLite(t testing.TB, path, statements string) {
	t.Helper()
	db := connectSQLite(t, path)
	_, err := db.Exec(statements)
	testkit.NoError(t, err)
	testkit.NoError(t, db.Close())
}

// folderOf returns the files beside path, without SQLite's shared memory, which holds no data.
func folderOf(t testing.TB, path string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	testkit.NoError(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), "-shm") {
			data, err := os.ReadFile(filepath.Join(filepath.Dir(path), entry.Name()))
			testkit.NoError(t, err)
			files[entry.Name()] = string(data)
		}
	}
	return files
}

// crashCopy returns a copy of an open database, as a crash would leave it.
func crashCopy(t testing.TB, path string) string {
	t.Helper()
	copied := newFile(t)
	for name, data := range folderOf(t, path) {
		testkit.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(copied), name), []byte(data), 0o600))
	}
	if fileSize(copied+"-wal") == 0 {
		t.Fatal("the copy has no log")
	}
	return copied
}

func wantRefusedUntouched(t *testing.T, path string, parts ...string) {
	t.Helper()
	before := folderOf(t, path)
	testkit.WantError(t, readAll(t, path), append(parts, path)...)
	if after := folderOf(t, path); !maps.Equal(before, after) {
		t.Errorf("the refusal changed the files: had %v, has %v", slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after)))
	}
}

func TestSQLite(t *testing.T) { testEngine(t, newFile, execSQLite) }

func BenchmarkSQLite(b *testing.B) { benchmarkEngine(b, newFile) }

func TestSQLiteCommitsWaitForTheDisk(t *testing.T) {
	writer := mustOpen(t, newFile(t)).engine.(*sqliteEngine).writer
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "fullfsync": "1"} {
		var got string
		testkit.NoError(t, writer.QueryRow("PRAGMA "+pragma).Scan(&got))
		if got != want {
			t.Errorf("%s is %s, want %s", pragma, got, want)
		}
	}
}

func TestSQLiteRefusesChangedTablesUntouched(t *testing.T) {
	cases := append(slices.Clone(damages), []struct{ name, statements, want string }{
		{"a newer format", `PRAGMA user_version = 2`, "upgrade tizon"},
		{"no version", `PRAGMA user_version = 0`, "damaged"},
		{"another application", `PRAGMA application_id = 7`, "another program's"},
		{"text for a number", `UPDATE tizon_records SET at = 'noon' WHERE seq = 2`, "after 1 cannot be read"},
	}...)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			path := newFile(t)
			fill(t, path)
			db := connectSQLite(t, path)
			_, err := db.Exec(c.statements)
			testkit.NoError(t, err)
			wantRefusedUntouched(t, crashCopy(t, path), c.want, "left as it is")
			testkit.NoError(t, db.Close())
			wantRefusedUntouched(t, path, c.want, "left as it is")
		})
	}
}

func TestSQLiteRefusesOtherFilesUntouched(t *testing.T) {
	whole, foreign := newFile(t), newFile(t)
	fill(t, whole)
	execSQLite(t, foreign, `CREATE TABLE recipes (name TEXT); INSERT INTO recipes VALUES ('mole')`)
	good := []byte(folderOf(t, whole)["kitchen.db"])
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"one byte":        {[]byte("\n"), "not a Tizón database"},
		"a menu":          {bytes.Repeat([]byte("Arrachera,385\n"), 500), "not a Tizón database"},
		"another program": {[]byte(folderOf(t, foreign)["kitchen.db"]), "another program's"},
		"cut short":       {good[:2*defaultPage], "damaged"},
		"zeroed pages":    {slices.Concat(good[:defaultPage], make([]byte, len(good)-defaultPage)), "damaged"},
		"a flipped digit": {bytes.Replace(good, []byte("número 5"), []byte("número 4"), 1), "record 5 fails its checksum"},
	} {
		t.Run(name, func(t *testing.T) {
			path := newFile(t)
			testkit.NoError(t, os.WriteFile(path, c.data, 0o600))
			wantRefusedUntouched(t, path, c.want, "left as it is")
		})
	}
}

func TestSQLiteKeepsALogThatLostItsFile(t *testing.T) {
	path := newFile(t)
	testkit.NoError(t, mustOpen(t, path).Append(t.Context(), numbered(1, 3)))
	orphan := crashCopy(t, path)
	testkit.NoError(t, os.Remove(orphan))
	wantRefusedUntouched(t, orphan, "put the file back")
}

func TestSQLiteLeavesOneWholeFileAfterACrashAndACleanStop(t *testing.T) {
	path := newFile(t)
	testkit.NoError(t, mustOpen(t, path).Append(t.Context(), numbered(1, 3)))
	crashed := crashCopy(t, path)
	testkit.NoError(t, readAll(t, crashed))
	if files := folderOf(t, crashed); len(files) != 1 {
		t.Errorf("found %v, want only the database", slices.Sorted(maps.Keys(files)))
	}
	wantLength(t, mustOpen(t, crashed), 3)
}

func TestSQLiteUsesTheFileThatWasNamed(t *testing.T) {
	names := []string{"cocina del año.db", "n#1.db", "100%25.db", "a&b=c+d.db", "o'clock.db"}
	if runtime.GOOS != "windows" {
		names = append(names, "qué?mode=memory", "file:x.db", `C:\cocina\hoy.db`)
	}
	for _, name := range names {
		folder := filepath.Join(t.TempDir(), "Menú #2")
		testkit.NoError(t, os.Mkdir(folder, 0o700))
		t.Chdir(folder)
		fill(t, name)
		path := filepath.Join(folder, name)
		if files := folderOf(t, path); len(files) != 1 || files[name] == "" {
			t.Errorf("--db %s made %v", name, slices.Sorted(maps.Keys(files)))
		}
		wantLength(t, mustOpen(t, path), 5)
	}
}

func TestSQLiteURIKeepsWindowsPathsWhole(t *testing.T) {
	for _, path := range []string{`C:\Users\José Ñ\cocina #1.db`, `\\caja\datos\cocina.db`, `\\?\C:\largo\cocina.db`} {
		u, err := url.Parse(sqliteFile{path: path}.uri("mode=ro"))
		testkit.NoError(t, err)
		got, err := url.PathUnescape(u.Opaque)
		testkit.NoError(t, err)
		if got != path || u.Host != "" || u.RawQuery != "mode=ro" {
			t.Errorf("%s became %s", path, u)
		}
	}
}

func TestSQLiteNamesABadPath(t *testing.T) {
	folder := t.TempDir()
	_, err := Open(t.Context(), filepath.Join(folder, "absent", "kitchen.db"), "principal")
	testkit.WantError(t, err, "there is no folder", "absent")
	_, err = Open(t.Context(), folder, "principal")
	testkit.WantError(t, err, "it is a folder")
}

func TestOpenExistingCreatesNoFileOrTable(t *testing.T) {
	path := newFile(t)
	_, err := OpenExisting(t.Context(), path, "principal")
	testkit.WantError(t, err, "no such file")
	if files := folderOf(t, path); len(files) != 0 {
		t.Fatalf("it made %v", slices.Sorted(maps.Keys(files)))
	}
	testkit.NoError(t, os.WriteFile(path, nil, 0o600))
	_, err = OpenExisting(t.Context(), path, "principal")
	testkit.WantError(t, err, "holds no kitchen")
	if fileSize(path) != 0 {
		t.Fatal("it wrote to the empty file")
	}
	fill(t, path)
}

func TestSQLiteReadsWhileLockedAndWritesAfterwards(t *testing.T) {
	path := newFile(t)
	fill(t, path)
	s, other := mustOpenWithin(t, path, 200*time.Millisecond), connectSQLite(t, path)
	_, err := other.Exec(`BEGIN IMMEDIATE`)
	testkit.NoError(t, err)
	testkit.WantError(t, s.Append(t.Context(), numbered(6, 6)), "no answer within 200ms", "write lock")
	testkit.WantError(t, s.Ping(t.Context()), "cannot write")
	wantLength(t, s, 5)

	testkit.NoError(t, other.Close())
	s.writes.timeout = time.Minute
	testkit.Eventually(t, func() error { return s.Ping(t.Context()) })
	testkit.NoError(t, s.Append(t.Context(), numbered(6, 6)))
}

func TestPingFailsWhileOnlyASmallerWriteWouldFit(t *testing.T) {
	s := mustOpen(t, newFile(t))
	writer := s.engine.(*sqliteEngine).writer
	_, err := writer.Exec(`PRAGMA max_page_count = 12`)
	testkit.NoError(t, err)
	large := numbered(1, 1)
	large[0].Data = bytes.Repeat([]byte{' '}, 100<<10)
	testkit.WantError(t, s.Append(t.Context(), large), "full", "free some space")
	testkit.NoError(t, s.engine.probeWrite(t.Context(), numbered(1, 1)))
	s.health.lastWrite.Store(nil)
	testkit.WantError(t, s.Ping(t.Context()), "full")

	_, err = writer.Exec(`PRAGMA max_page_count = 1000`)
	testkit.NoError(t, err)
	testkit.Eventually(t, func() error { return s.Ping(t.Context()) })
	testkit.NoError(t, s.Append(t.Context(), large))
}

func TestSQLiteTellsItsOwnLogFromAnotherFiles(t *testing.T) {
	path, other := newFile(t), newFile(t)
	fill(t, path)
	fill(t, other)
	older := folderOf(t, path)["kitchen.db"]
	s := mustOpen(t, path)
	testkit.NoError(t, s.Append(t.Context(), numbered(6, 6)))
	// The log starts again, without the write that raised the stamp.
	testkit.NoError(t, copyLogIntoFile(s.engine.(*sqliteEngine).writer))
	testkit.NoError(t, s.Append(t.Context(), numbered(7, 7)))

	for _, replacement := range []string{older, folderOf(t, other)["kitchen.db"]} {
		crashed := crashCopy(t, path)
		testkit.NoError(t, os.WriteFile(crashed, []byte(replacement), 0o600))
		wantRefusedUntouched(t, crashed, "left by another file", crashed+"-wal")
	}

	execSQLite(t, path, `CREATE INDEX by_kind ON tizon_records (kind); VACUUM`)
	testkit.NoError(t, s.Append(t.Context(), numbered(8, 8)))
	wantLength(t, mustOpen(t, crashCopy(t, path)), 8)
}
