//go:build unix

package store

import (
	"os"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// Windows refuses to move an open file.
func TestSQLiteRefusesToWriteToAMovedFile(t *testing.T) {
	path := newFile(t)
	s := mustOpen(t, path)
	testkit.NoError(t, os.Rename(path, path+".old"))
	testkit.WantError(t, s.Append(t.Context(), numbered(1, 1)), "moved, replaced or deleted")
	testkit.NoError(t, os.Rename(path+".old", path))
	testkit.NoError(t, s.Append(t.Context(), numbered(1, 1)))
}
