package postgres

import (
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// findBinaries returns the folder of the server's programs: by PATH, by pg_config, or where Debian keeps them.
func findBinaries() (string, error) {
	var folders []string
	if initdb, err := exec.LookPath("initdb"); err == nil {
		if target, err := filepath.EvalSymlinks(initdb); err == nil {
			folders = append(folders, filepath.Dir(target))
		}
	}
	if output, err := exec.Command("pg_config", "--bindir").Output(); err == nil {
		folders = append(folders, strings.TrimSpace(string(output)))
	}
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin")
	slices.Reverse(debian)
	for _, folder := range append(folders, debian...) {
		if _, err := exec.LookPath(filepath.Join(folder, "postgres")); err == nil {
			return folder, nil
		}
	}
	return "", errors.New("the Postgres server is not installed: install it (Debian: apt-get install postgresql), or put initdb on PATH")
}
