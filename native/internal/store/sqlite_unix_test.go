//go:build unix

package store

import (
	"os"
	"testing"
)

// Windows refuses to move an open file.
func TestSQLiteRefusesToWriteToAMovedFile(t *testing.T) {
	path := newFile(t)
	s := mustOpen(t, path)
	must(t, os.Rename(path, path+".old"))
	wantError(t, s.Append(t.Context(), numbered(1, 1)), "moved, replaced or deleted")
	must(t, os.Rename(path+".old", path))
	must(t, s.Append(t.Context(), numbered(1, 1)))
}
