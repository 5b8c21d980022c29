package check

import (
	"fmt"
	"os/exec"
	"path/filepath"

	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

// workflows lints the GitHub workflows. It names the files, so that it also works outside a git clone.
func (c *checker) workflows() error {
	if _, err := exec.LookPath("actionlint"); err != nil {
		return fmt.Errorf("install actionlint: %w", err)
	}
	files, err := filepath.Glob(c.root.Path(".github/workflows/*.yml"))
	if err != nil {
		return err
	}
	return repo.Run(c.root.Command("actionlint", files...))
}
