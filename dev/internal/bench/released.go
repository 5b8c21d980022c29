package main

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tizon-mcp/tizon/dev/internal/build"
	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

const releasedCommit = "7198596"

// releasedBinary returns the one that --released names, or else builds one as
// that commit did. Its downloads are compressed lightly, since stdio reads none.
// The path is empty when git has no such commit, as in a shallow clone.
func (l *lab) releasedBinary() (string, error) {
	if l.released != "" {
		return filepath.Abs(l.released)
	}
	if l.command("git", "cat-file", "-e", releasedCommit+"^{commit}").Run() != nil {
		return "", nil
	}
	dir := filepath.Join(l.dir, "released")
	if err := repo.Run(l.command("git", "archive", "--output", dir+".zip", releasedCommit)); err != nil {
		return "", err
	}
	sources, err := zip.OpenReader(dir + ".zip")
	if err != nil {
		return "", err
	}
	defer sources.Close()
	if err := os.CopyFS(dir, sources); err != nil {
		return "", err
	}
	if _, err := repo.Output(repo.Root(dir).Go("run", "./dev", "build", "--quick", "native")); err != nil {
		return "", fmt.Errorf("building commit %s: %w", releasedCommit, err)
	}
	return filepath.Join(dir, "dist", build.Platform{}.Executable()), nil
}
